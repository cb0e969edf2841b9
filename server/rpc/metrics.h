#ifndef SNAPGRAPH_SERVER_RPC_METRICS_H_
#define SNAPGRAPH_SERVER_RPC_METRICS_H_

#include <memory>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// The server's Prometheus metrics. Their only labels are the method and the status code, so their
// number is bounded. Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // Starts serving /metrics at HOST:PORT. Returns the port, which matters if 0 was asked for.
  absl::StatusOr<int> Expose(const std::string& address);

  // `method` is the short name of one of the service's methods.
  void RecordCall(std::string_view method, absl::StatusCode code, double seconds);

 private:
  struct State;
  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_METRICS_H_
