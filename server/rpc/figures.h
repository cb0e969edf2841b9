#ifndef SNAPGRAPH_SERVER_RPC_FIGURES_H_
#define SNAPGRAPH_SERVER_RPC_FIGURES_H_

#include <memory>

#include "server/engine/engine.h"
#include "server/rpc/admission.h"

namespace prometheus {
class Collectable;
}  // namespace prometheus

namespace snapgraph {

// The metrics that are read off the engine at each scrape, so that nothing below the transport
// knows of Prometheus. Both arguments must outlive it.
std::shared_ptr<prometheus::Collectable> NewFigures(Engine& engine, const Admission& admission);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RPC_FIGURES_H_
