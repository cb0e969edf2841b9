#include "server/purge/purge.h"

#include <algorithm>
#include <future>
#include <memory>
#include <string>

#include "base/log.h"
#include "base/status.h"
#include "server/backups/backup_manager.h"
#include "server/cluster/pins.h"

namespace snapgraph {
namespace {

absl::StatusOr<Backup> BackUpOnItsPool(Engine& engine, const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(const BackupManager backups, BackupManager::Of(engine));
  const auto done = std::make_shared<std::promise<absl::StatusOr<Backup>>>();
  engine.backup_pool().Continue(
      [&, done] { done->set_value(backups.Create(std::nullopt, cancellation)); });
  return done->get_future().get();
}

}  // namespace

absl::StatusOr<PurgeReport> PurgeErasedData(Engine& engine, std::string_view graph, bool unpin,
                                            const Cancellation& cancellation) {
  SG_RETURN_IF_ERROR(engine.store().CheckNameWasUsed(graph));
  if (unpin) {
    for (const HeldRevision& held : PinnedRevisions(engine))
      SG_RETURN_IF_ERROR(UnpinRevision(engine, held.id));
  }
  PurgeReport report;
  Cluster* const cluster = engine.cluster();
  if (cluster == nullptr) {
    SG_RETURN_IF_ERROR(engine.store().Purge(graph, cancellation));
    Log(Severity::kInfo, "purged", {{"graph", std::string(graph)}});
    return report;
  }

  SG_ASSIGN_OR_RETURN(report.servers, cluster->Purge(graph, cancellation));
  if (engine.backups() != nullptr) {
    const absl::StatusOr<Backup> backup = BackUpOnItsPool(engine, cancellation);
    if (!backup.ok()) {
      return Error(backup.status().code(),
                   "the servers have purged, but the log still holds the data: %s",
                   backup.status().message());
    }
    report.backup = backup->id;
  }
  if (const uint64_t start = cluster->info().log_start; start < report.servers.position)
    report.log_start = std::max<uint64_t>(start, 1);
  return report;
}

}  // namespace snapgraph
