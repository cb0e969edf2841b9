#include "server/backups/backup_manager.h"

#include <string>

#include "base/log.h"
#include "server/models/models.h"

namespace snapgraph {

absl::StatusOr<BackupManager> BackupManager::Of(Engine& engine) {
  if (engine.backups() != nullptr) return BackupManager(engine);
  return absl::FailedPreconditionError(
      "the server has no directory for backups; start it with --backups DIRECTORY");
}

absl::StatusOr<Backup> BackupManager::Create(std::optional<uint32_t> keep,
                                             const Cancellation& cancellation) const {
  if (cluster_ != nullptr) SG_RETURN_IF_ERROR(cluster_->SaveCheckpoint());
  SG_ASSIGN_OR_RETURN(Backup backup, backups_->Create(store_->database(), keep,
                                                      ModelView::CheckColumn, cancellation));
  Log(Severity::kInfo, "backed_up",
      {{"backup", std::to_string(backup.id)}, {"bytes", std::to_string(backup.bytes)}});
  if (cluster_ == nullptr) return backup;
  if (const absl::StatusOr<uint64_t> start = cluster_->Trim(backup.position); start.ok()) {
    Log(Severity::kInfo, "log_trimmed", {{"start", std::to_string(*start)}});
  } else {
    Log(Severity::kError, "trim_failed",
        {{"error", start.status().ToString()}});  // The next backup tries again.
  }
  return backup;
}

absl::StatusOr<std::vector<Backup>> BackupManager::List(uint64_t before, size_t limit) const {
  SG_ASSIGN_OR_RETURN(std::vector<Backup> backups, backups_->List());
  std::erase_if(backups, [&](const Backup& backup) { return backup.id >= before; });
  if (backups.size() > limit) backups.resize(limit);
  return backups;
}

absl::StatusOr<Backup> BackupManager::Verify(std::optional<uint64_t> id) const {
  return backups_->Verify(id, ModelView::CheckColumn);
}

absl::Status BackupManager::Delete(uint64_t id) const {
  SG_RETURN_IF_ERROR(backups_->Delete(id));
  Log(Severity::kInfo, "backup_deleted", {{"backup", std::to_string(id)}});
  return absl::OkStatus();
}

}  // namespace snapgraph
