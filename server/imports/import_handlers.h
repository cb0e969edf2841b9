#ifndef SNAPGRAPH_SERVER_IMPORTS_IMPORT_HANDLERS_H_
#define SNAPGRAPH_SERVER_IMPORTS_IMPORT_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/graphs.pb.h"

namespace snapgraph::handlers {

Consumer<v1::ImportGraphRequest> ImportGraph(Engine& engine, v1::ImportGraphResponse& reply);
Work CreateGraph(Engine& engine, const v1::CreateGraphRequest& request, v1::Graph& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_IMPORTS_IMPORT_HANDLERS_H_
