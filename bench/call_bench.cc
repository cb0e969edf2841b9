// call_bench ADDRESS STORE_DIRECTORY < KEYS
//
// Times default embeddings of the graph g: as single calls to a running server, as the same work in
// this process on the server's store, and as one batch. A health check stands for an empty call.
// Prints the medians as JSON.

#include "bench/timing.h"
#include "client/cpp/client.h"
#include "server/embed/embedder.h"

namespace snapgraph {
namespace {

absl::Status Run(const std::string& address, const std::string& directory) {
  const std::vector<std::string> keys = ReadKeys();
  const Client client({address});
  SG_ASSIGN_OR_RETURN(const auto store, Store::Open({.directory = directory, .read_only = true}));
  const auto kernel = [&](const std::string& key) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const Embedder embedder, Embedder::Prepare(*store, "g", {}, std::nullopt));
    return embedder.EmbedSeeds({{key}, {1}}, Cancellation()).status();
  };
  const auto call = [&](const std::string& key) {
    v1::EmbedRequest request;
    request.set_graph("g");
    request.set_node(key);
    return client.Embed(request).status();
  };
  v1::BatchEmbedRequest batch;
  batch.set_graph("g");
  for (int copy = 0; copy < 2; ++copy) batch.mutable_nodes()->Add(keys.begin(), keys.end());
  const auto ignore = [](const v1::Embeddings&) { return absl::OkStatus(); };

  SG_RETURN_IF_ERROR(client.BatchEmbed(batch, ignore));  // Both caches are warmed first.
  for (const std::string& key : keys) SG_RETURN_IF_ERROR(kernel(key));
  std::vector<double> kernels;
  std::vector<double> calls;
  std::vector<double> empties;
  constexpr size_t kTurn = 500;
  for (size_t first = 0; first + kTurn <= keys.size(); first += kTurn) {
    const auto turn = std::span(keys).subspan(first, kTurn);
    for (const auto& key : turn) SG_RETURN_IF_ERROR(Time([&] { return kernel(key); }, kernels));
    for (const auto& key : turn) SG_RETURN_IF_ERROR(Time([&] { return call(key); }, calls));
    for (size_t i = 0; i < kTurn; ++i)
      SG_RETURN_IF_ERROR(Time([&] { return client.IsReady().status(); }, empties));
  }
  std::vector<double> batches;
  for (int round = 0; round < 3; ++round)
    SG_RETURN_IF_ERROR(Time([&] { return client.BatchEmbed(batch, ignore); }, batches));
  absl::PrintF(R"({"kernel_us": %f, "call_us": %f, "empty_us": %f, "batch_per_s": %f})"
               "\n",
               Median(kernels), Median(calls), Median(empties),
               1e6 * batch.nodes_size() / Median(batches));
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
