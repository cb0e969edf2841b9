#include "server/backups/backup_handlers.h"

#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "server/api/messages.h"
#include "server/backups/backup_manager.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {
namespace {

void FillBackup(const Backup& backup, v1::Backup& message) {
  message.set_id(backup.id);
  if (backup.time != 0) message.mutable_create_time()->set_seconds(backup.time);
  message.set_bytes(backup.bytes);
  message.set_position(backup.position);
  for (const GraphRecord& record : backup.graphs | std::views::take(10'000)) {
    v1::Graph& graph = *message.add_graphs();
    FillGraph(record, graph);
    graph.clear_kinds();
  }
}

}  // namespace

absl::StatusOr<Work> CreateBackup(Engine& engine, const v1::CreateBackupRequest& request,
                                  v1::Backup& reply) {
  SG_ASSIGN_OR_RETURN(const BackupManager backups, BackupManager::Of(engine));
  std::optional<uint32_t> keep;
  if (request.has_keep()) {
    SG_RETURN_IF_ERROR(CheckRange("keep", request.keep(), 1, 1'000'000));
    keep = static_cast<uint32_t>(request.keep());
  }
  return [&reply, backups, keep](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const Backup backup, backups.Create(keep, cancellation));
    FillBackup(backup, reply);
    return absl::OkStatus();
  };
}

absl::StatusOr<Work> ListBackups(Engine& engine, const v1::ListBackupsRequest& request,
                                 v1::ListBackupsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const BackupManager backups, BackupManager::Of(engine));
  SG_ASSIGN_OR_RETURN(const size_t size, ConvertPageSize(request.page_size(), 1000, 1000));
  SG_ASSIGN_OR_RETURN(const uint64_t before, ConvertPageToken(request.page_token()));
  return [&reply, backups, size, before](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(std::vector<Backup> page, backups.List(before, size + 1));
    if (page.size() > size) {
      page.resize(size);
      reply.set_next_page_token(std::to_string(page.back().id));
    }
    for (const Backup& backup : page) FillBackup(backup, *reply.add_backups());
    return absl::OkStatus();
  };
}

absl::StatusOr<Work> VerifyBackup(Engine& engine, const v1::VerifyBackupRequest& request,
                                  v1::Backup& reply) {
  SG_ASSIGN_OR_RETURN(const BackupManager backups, BackupManager::Of(engine));
  return [&request, &reply, backups](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(
        const Backup backup,
        backups.Verify(request.has_id() ? std::optional(request.id()) : std::nullopt));
    FillBackup(backup, reply);
    return absl::OkStatus();
  };
}

absl::StatusOr<Work> DeleteBackup(Engine& engine, const v1::DeleteBackupRequest& request) {
  SG_ASSIGN_OR_RETURN(const BackupManager backups, BackupManager::Of(engine));
  return [&request, backups](const Cancellation&) { return backups.Delete(request.id()); };
}

}  // namespace snapgraph::handlers
