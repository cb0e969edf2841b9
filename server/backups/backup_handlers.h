#ifndef SNAPGRAPH_SERVER_BACKUPS_BACKUP_HANDLERS_H_
#define SNAPGRAPH_SERVER_BACKUPS_BACKUP_HANDLERS_H_

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/backups.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> CreateBackup(Engine& engine, const v1::CreateBackupRequest& request,
                                  v1::Backup& reply);
absl::StatusOr<Work> ListBackups(Engine& engine, const v1::ListBackupsRequest& request,
                                 v1::ListBackupsResponse& reply);
absl::StatusOr<Work> VerifyBackup(Engine& engine, const v1::VerifyBackupRequest& request,
                                  v1::Backup& reply);
absl::StatusOr<Work> DeleteBackup(Engine& engine, const v1::DeleteBackupRequest& request);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_BACKUPS_BACKUP_HANDLERS_H_
