// isolation_bench ADDRESS GRAPH
//
// Times single Embed calls to a running server, in turn while it is idle and while a job describes
// the same graph. Prints the two medians, in microseconds.

#include "bench/timing.h"
#include "client/cpp/client.h"

namespace snapgraph {
namespace {

absl::StatusOr<std::vector<std::string>> SomeKeys(const Client& client, const std::string& graph) {
  v1::EmbedAllRequest request;
  request.set_graph(graph);
  request.mutable_options()->set_dim(1);
  request.mutable_options()->set_epsilon(1);
  std::vector<std::string> keys;
  uint64_t seen = 0;
  SG_RETURN_IF_ERROR(client.EmbedAll(request, [&](const v1::Embeddings& part) {
    for (const v1::Embedding& embedding : part.embeddings()) {
      if (seen++ % (part.total() / 2000 + 1) == 0) keys.push_back(embedding.node());
    }
    return absl::OkStatus();
  }));
  return keys;
}

absl::Status Run(const std::string& address, const std::string& graph) {
  const Client client({address});
  SG_ASSIGN_OR_RETURN(const std::vector<std::string> keys, SomeKeys(client, graph));
  const auto embed_all = [&](std::vector<double>& times) {
    v1::EmbedRequest request;
    request.set_graph(graph);
    for (const std::string& key : keys) {
      request.set_node(key);
      SG_RETURN_IF_ERROR(Time([&] { return client.Embed(request).status(); }, times));
    }
    return absl::OkStatus();
  };
  v1::StartJobRequest work;
  work.mutable_describe_graph()->set_graph(graph);
  work.mutable_describe_graph()->mutable_options()->set_probes(4096);

  std::vector<double> idle;
  std::vector<double> busy;
  SG_RETURN_IF_ERROR(embed_all(idle));
  idle.clear();
  for (int round = 0; round < 3; ++round) {
    SG_RETURN_IF_ERROR(embed_all(idle));
    SG_ASSIGN_OR_RETURN(v1::Job job, client.StartJob(work));
    // By then the probes are running, on every core.
    const auto until_sampling = [](const v1::Job& state) {
      return state.progress() > 0.28 ? absl::AbortedError("") : absl::OkStatus();
    };
    client.AwaitJob(job.id(), until_sampling).IgnoreError();
    SG_RETURN_IF_ERROR(embed_all(busy));
    SG_RETURN_IF_ERROR(client.CancelJob(job.id()).status());
    SG_ASSIGN_OR_RETURN(job,
                        client.AwaitJob(job.id(), [](const v1::Job&) { return absl::OkStatus(); }));
    if (job.state() != v1::Job::STATE_CANCELLED)
      return absl::InternalError("the job ended before the reads did");
  }
  absl::PrintF("%f %f\n", Median(idle), Median(busy));
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
