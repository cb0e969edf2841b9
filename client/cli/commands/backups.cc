#include <memory>
#include <span>

#include "absl/strings/str_cat.h"
#include "client/cli/command.h"
#include "client/cli/output/signatures.h"

namespace snapgraph::cli {
namespace {

std::string TimeOf(const v1::Backup& backup) {
  return backup.has_create_time() ? FormatTime(backup.create_time()) : "damaged";
}

Json BackupJson(const v1::Backup& backup) {
  return {{"backup", backup.id()}, {"taken", TimeOf(backup)}, {"bytes", backup.bytes()}};
}

absl::Status PrintVerified(const absl::StatusOr<v1::Backup>& backup, bool json) {
  SG_RETURN_IF_ERROR(backup.status());
  Json object = BackupJson(*backup);
  Json& revisions = object["revisions"] = Json::object();
  std::vector<std::vector<std::string>> table = {{"graph", "revision", "nodes", "edges"}};
  for (const v1::Graph& graph : backup->graphs()) {
    revisions[graph.name()] = graph.revision();
    table.push_back({graph.name(), absl::StrCat(graph.revision()), absl::StrCat(graph.nodes()),
                     absl::StrCat(graph.edges())});
  }
  if (json) {
    PrintLine(object.dump());
  } else {
    absl::PrintF("Backup %d of %s is sound: %s\n", backup->id(), TimeOf(*backup),
                 Count(backup->bytes(), "byte"));
    PrintTable(table);
  }
  return absl::OkStatus();
}

}  // namespace

Action DeclareBackup(CLI::App& command) {
  const auto request = std::make_shared<v1::CreateBackupRequest>();
  AddField(command, "--keep", *request, &v1::CreateBackupRequest::set_keep,
           "Then delete the oldest backups until this many are left [all]");
  return [request](const Session& session) {
    return PrintVerified(session.client.CreateBackup(*request), session.json);
  };
}

Action DeclareVerifyBackup(CLI::App& command) {
  const auto request = std::make_shared<v1::VerifyBackupRequest>();
  AddField(command, "BACKUP", *request, &v1::VerifyBackupRequest::set_id,
           "The backup's number [the newest]");
  return [request](const Session& session) {
    return PrintVerified(session.client.VerifyBackup(*request), session.json);
  };
}

Action DeclareBackups(CLI::App& /*command*/) {
  return [](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<v1::Backup> backups, session.client.ListBackups());
    std::vector<std::vector<std::string>> table = {{"backup", "taken", "bytes"}};
    for (const v1::Backup& backup : backups) {
      if (session.json) PrintLine(BackupJson(backup).dump());
      table.push_back({absl::StrCat(backup.id()), TimeOf(backup), absl::StrCat(backup.bytes())});
    }
    if (!session.json) PrintTable(table);
    return absl::OkStatus();
  };
}

Action DeclareDeleteBackup(CLI::App& command) {
  const auto request = std::make_shared<v1::DeleteBackupRequest>();
  AddField(command, "BACKUP", *request, &v1::DeleteBackupRequest::set_id, "The backup's number")
      ->required();
  return [request](const Session& session) -> absl::Status {
    SG_RETURN_IF_ERROR(session.client.DeleteBackup(request->id()));
    PrintLine(session.json ? Json{{"backup", request->id()}, {"deleted", true}}.dump()
                           : absl::StrCat("Deleted backup ", request->id()));
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
