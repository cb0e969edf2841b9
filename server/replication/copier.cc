#include "server/replication/copier.h"

#include <chrono>
#include <vector>

#include "absl/strings/match.h"
#include "base/log.h"
#include "base/status.h"
#include "client/cpp/client.h"
#include "server/models/models.h"
#include "storage/backups/backups.h"

namespace snapgraph {
namespace {

constexpr const char* kNeedsCopy = "it needs a copy of the cluster's store";

}  // namespace

absl::Status Copier::Accept(StoreCopy& copy, uint64_t cluster) const {
  SG_ASSIGN_OR_RETURN(const records::Membership checkpoint, copy.Finish());
  if (checkpoint.cluster() != cluster) return absl::OutOfRangeError("it is not of this cluster");
  SG_ASSIGN_OR_RETURN(const bool continues, topic_.Continues(checkpoint));
  if (!continues) return absl::OutOfRangeError("it is older than the log's start");
  Log(Severity::kInfo, "copied", {{"position", std::to_string(checkpoint.position())}});
  return absl::OkStatus();
}

absl::Status Copier::FromPeer(uint64_t cluster, const std::stop_token& stop) {
  ClientOptions options = ClientOptions::FromEnvironment();
  options.address = *sources_.peer;
  options.patience = std::chrono::seconds(1);  // An address may stand for this server too.
  StoreCopy copy(database_);
  uint64_t bytes = 0;
  std::chrono::steady_clock::time_point logged;
  SG_RETURN_IF_ERROR(Client(options).CopyStore([&](const v1::CopyStoreResponse& piece) {
    if (stop.stop_requested()) return absl::CancelledError();
    bytes += piece.data().size();
    progress_ = static_cast<double>(bytes) / static_cast<double>(piece.total_bytes());
    if (const auto now = std::chrono::steady_clock::now(); now - logged > std::chrono::seconds(5)) {
      logged = now;
      Log(Severity::kInfo, "copying",
          {{"peer", options.address},
           {"bytes", std::to_string(bytes)},
           {"total", std::to_string(piece.total_bytes())}});
    }
    return copy.Add(piece.file(), piece.data());
  }));
  return Accept(copy, cluster);
}

absl::Status Copier::FromBackup(uint64_t cluster) {
  Backups backups(*sources_.backups);
  SG_ASSIGN_OR_RETURN(const std::vector<Backup> listed, backups.List());
  if (listed.empty() || listed[0].id == useless_backup_)
    return absl::NotFoundError("there is none from which the log goes on");
  const Backup& newest = listed[0];
  Log(Severity::kInfo, "copying",
      {{"backup", std::to_string(newest.id)}, {"total", std::to_string(newest.bytes)}});
  StoreCopy copy(database_);
  absl::Status status = backups.Restore(newest.id, copy.folder(), ModelView::CheckColumn).status();
  if (status.ok()) status = Accept(copy, cluster);
  if (absl::IsOutOfRange(status) || absl::IsDataLoss(status)) useless_backup_ = newest.id;
  return status;
}

absl::Status Copier::Fetch(uint64_t cluster, const std::stop_token& stop) {
  std::string causes;
  for (const bool from_peer : {true, false}) {
    if (stop.stop_requested() ||
        !(from_peer ? sources_.peer.has_value() : sources_.backups.has_value()))
      continue;
    const absl::Status status = from_peer ? FromPeer(cluster, stop) : FromBackup(cluster);
    if (status.ok()) return status;
    // A peer that is copying too would quote this very error, ever deeper.
    absl::StrAppendFormat(
        &causes, "; from %s: %s", from_peer ? "the peer" : "a backup",
        absl::StrContains(status.message(), kNeedsCopy) ? "it is copying too" : status.message());
  }
  progress_ = 0;
  const StoreCopy discarded(database_);
  return Error(absl::StatusCode::kUnavailable, "%s%s", kNeedsCopy, causes);
}

}  // namespace snapgraph
