#ifndef SNAPGRAPH_SERVER_METRICS_METRICS_H_
#define SNAPGRAPH_SERVER_METRICS_METRICS_H_

#include <memory>
#include <string>

#include "base/status.h"

namespace snapgraph {

class Admission;
class Engine;
class Watchdog;
struct Method;

// The server's Prometheus metrics. Their labels come from the method table and other fixed lists,
// and never from a request. Thread-safe.
class Metrics {
 public:
  // All three must outlive it.
  Metrics(Engine& engine, const Admission& admission, const Watchdog& watchdog);
  ~Metrics();

  // In Prometheus's text format.
  std::string Scrape();

  void RecordCall(const Method& method, absl::StatusCode code, double seconds);

  // For a call that was turned away before it began. A null `method` counts as "other".
  void RecordRefusal(const Method* method, absl::StatusCode code);

 private:
  struct State;
  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_METRICS_METRICS_H_
