#ifndef SNAPGRAPH_SERVER_METRICS_ENGINE_METRICS_H_
#define SNAPGRAPH_SERVER_METRICS_ENGINE_METRICS_H_

#include <memory>

#include "server/api/admission.h"
#include "server/api/watchdog.h"
#include "server/runtime/engine.h"

namespace prometheus {
class Collectable;
}  // namespace prometheus

namespace snapgraph {

// The metrics that are read off the engine at each scrape, so that nothing below the transport
// knows of Prometheus. The arguments must outlive it.
std::shared_ptr<prometheus::Collectable> NewEngineMetrics(Engine& engine,
                                                          const Admission& admission,
                                                          const Watchdog& watchdog);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_METRICS_ENGINE_METRICS_H_
