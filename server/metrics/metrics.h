#ifndef SNAPGRAPH_SERVER_METRICS_METRICS_H_
#define SNAPGRAPH_SERVER_METRICS_METRICS_H_

#include <memory>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

class Admission;
class Engine;

// The server's Prometheus metrics. Their labels come from fixed lists, and never from a request.
// Thread-safe.
class Metrics {
 public:
  // Both must outlive it.
  Metrics(Engine& engine, const Admission& admission);
  ~Metrics();

  // Starts serving /metrics at HOST:PORT. Returns the port, which matters if 0 was asked for.
  absl::StatusOr<int> Expose(const std::string& address);

  // `method` is the short name of one of the service's methods.
  void RecordCall(std::string_view method, absl::StatusCode code, double seconds);

  // For a call that the authorizer turned away. Any other `method` counts as "other".
  void RecordRefusal(std::string_view method, absl::StatusCode code);

 private:
  struct State;
  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_METRICS_METRICS_H_
