// cluster_bench latency "ALONE FIRST SECOND" < KEYS
// cluster_bench session|strong ADDRESS < KEYS
//
// The first form times recommendations for KEYS in the graph g: on a server that runs alone, and on
// a cluster's FIRST with each kind of read. It then times how soon a write to FIRST shows on
// SECOND. It prints the medians as JSON. The second form only makes such calls, from 16 threads.

#include <future>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "bench/timing.h"
#include "client/cpp/client.h"

namespace snapgraph {
namespace {

using Timings = std::map<std::string, std::vector<double>>;

absl::Status RecommendFor(const Client& client, const std::string& key) {
  v1::RecommendRequest request;
  request.set_graph("g");
  request.mutable_query()->add_seeds()->set_node(key);
  return client.Recommend(request).status();
}

absl::Status TimeReads(const std::vector<std::string>& addresses, std::span<const std::string> keys,
                       Timings& timings) {
  const std::map<std::string, Client> clients = {
      {"alone_us", Client({addresses[0]})},
      {"position_us", Client({.address = addresses[1], .session = true})},
      {"max_lag_us", Client({.address = addresses[1], .max_lag = std::chrono::seconds(1)})},
      {"strong_us", Client({addresses[1]})}};
  for (const std::string& key : keys) {  // Warms both caches.
    for (const char* name : {"alone_us", "position_us"})
      SG_RETURN_IF_ERROR(RecommendFor(clients.at(name), key));
  }
  constexpr size_t kTurn = 100;
  for (size_t first = 0; first + kTurn <= keys.size(); first += kTurn) {
    for (const auto& [name, client] : clients) {
      for (const std::string& key : keys.subspan(first, kTurn))
        SG_RETURN_IF_ERROR(Time([&] { return RecommendFor(client, key); }, timings[name]));
    }
  }
  return absl::OkStatus();
}

absl::Status TimeWrites(const std::vector<std::string>& addresses,
                        std::span<const std::string> keys, Timings& timings) {
  const Client alone({addresses[0]});
  const Client writer({addresses[1]});
  const Client reader({.address = addresses[2], .max_lag = std::chrono::hours(1)});
  v1::WriteRequest request;
  request.set_graph("g");
  v1::Mutation::Edge& edge = *request.add_mutations()->mutable_add_to_edge();
  edge.set_target("item:0");
  for (const std::string& key : keys.first(1000)) {
    edge.set_source(key);
    SG_RETURN_IF_ERROR(
        Time([&] { return alone.Write(request).status(); }, timings["write_alone_us"]));
    const auto write_and_see = [&]() -> absl::Status {
      absl::StatusOr<v1::WriteResponse> written;
      SG_RETURN_IF_ERROR(
          Time([&] { return (written = writer.Write(request)).status(); }, timings["write_us"]));
      while (true) {
        SG_ASSIGN_OR_RETURN(const v1::Graph graph, reader.GetGraph("g"));
        if (graph.revision() >= written->revision()) return absl::OkStatus();
      }
    };
    SG_RETURN_IF_ERROR(Time(write_and_see, timings["shown_us"]));
  }
  return absl::OkStatus();
}

absl::Status CallFromThreads(const ClientOptions& options, std::span<const std::string> keys) {
  constexpr size_t kThreads = 16;
  const Client client(options);
  std::vector<std::future<absl::Status>> shares(kThreads);
  for (size_t first = 0; first < kThreads; ++first) {
    shares[first] = std::async(std::launch::async, [&, first]() -> absl::Status {
      for (size_t i = first; i < keys.size(); i += kThreads)
        SG_RETURN_IF_ERROR(RecommendFor(client, keys[i]));
      return absl::OkStatus();
    });
  }
  absl::Status status;
  for (std::future<absl::Status>& share : shares) status.Update(share.get());
  return status;
}

absl::Status Run(const std::string& mode, const std::string& servers) {
  const std::vector<std::string> keys = ReadKeys();
  if (mode != "latency")
    return CallFromThreads({.address = servers, .session = mode == "session"}, keys);
  const std::vector<std::string> addresses = absl::StrSplit(servers, ' ');
  if (addresses.size() != 3 || keys.size() < 1000)
    return InvalidArgument("give three addresses and 1,000 keys");
  Timings timings;
  SG_RETURN_IF_ERROR(TimeReads(addresses, keys, timings));
  SG_RETURN_IF_ERROR(TimeWrites(addresses, keys, timings));
  absl::PrintF("{%s}\n", absl::StrJoin(timings, ", ", [](std::string* out, const auto& timing) {
                 absl::StrAppendFormat(out, R"("%s": %f)", timing.first, Median(timing.second));
               }));
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
