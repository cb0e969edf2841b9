#ifndef SNAPGRAPH_SERVER_PURGE_PURGE_HANDLERS_H_
#define SNAPGRAPH_SERVER_PURGE_PURGE_HANDLERS_H_

#include "server/api/work.h"
#include "snapgraph/v1/writes.pb.h"

namespace snapgraph::handlers {

Work PurgeGraph(Engine& engine, const v1::PurgeGraphRequest& request,
                v1::PurgeGraphResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_PURGE_PURGE_HANDLERS_H_
