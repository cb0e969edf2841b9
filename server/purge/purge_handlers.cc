#include "server/purge/purge_handlers.h"

#include "server/purge/purge.h"

namespace snapgraph::handlers {

Work PurgeGraph(Engine& engine, const v1::PurgeGraphRequest& request,
                v1::PurgeGraphResponse& reply) {
  return [&engine, &request, &reply](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const PurgeReport report,
                        PurgeErasedData(engine, request.graph(), request.unpin(), cancellation));
    reply.mutable_purged_servers()->Assign(report.servers.purged.begin(),
                                           report.servers.purged.end());
    reply.mutable_pending_servers()->Assign(report.servers.pending.begin(),
                                            report.servers.pending.end());
    reply.set_log_start(report.log_start);
    if (report.log_start != 0) reply.set_log_end(report.servers.position);
    reply.set_backup(report.backup);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
