// write_bench ADDRESS CLIENTS < KEYS
//
// Adds 1 to the edge between each two of KEYS in the graph g, with a call for each edge. Each
// client has its own connection, and waits for a reply before its next call. Prints the edges a
// second.

#include <future>

#include "absl/strings/numbers.h"
#include "bench/timing.h"
#include "client/cpp/client.h"

namespace snapgraph {
namespace {

absl::Status Run(const std::string& address, const std::string& count) {
  const std::vector<std::string> keys = ReadKeys();
  size_t clients = 0;
  if (!absl::SimpleAtoi(count, &clients) || clients == 0)
    return InvalidArgument("give a number of clients");
  const auto write_share = [&](size_t number) {
    const Client client({address});
    v1::WriteRequest request;
    request.set_graph("g");
    v1::Mutation::Edge& edge = *request.add_mutations()->mutable_add_to_edge();
    for (size_t i = 2 * number; i + 1 < keys.size(); i += 2 * clients) {
      edge.set_source(keys[i]);
      edge.set_target(keys[i + 1]);
      SG_RETURN_IF_ERROR(client.Write(request).status());
    }
    return absl::OkStatus();
  };
  const auto write_all = [&] {
    std::vector<std::future<absl::Status>> shares(clients);
    for (size_t i = 0; i < clients; ++i) shares[i] = std::async(std::launch::async, write_share, i);
    absl::Status status;
    for (std::future<absl::Status>& share : shares) status.Update(share.get());
    return status;
  };
  std::vector<double> microseconds;
  SG_RETURN_IF_ERROR(Time(write_all, microseconds));
  absl::PrintF("%f\n", 1e6 * static_cast<double>(keys.size()) / 2 / microseconds[0]);
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
