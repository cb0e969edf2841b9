#ifndef SNAPGRAPH_STORAGE_LOCAL_MEMBERSHIP_H_
#define SNAPGRAPH_STORAGE_LOCAL_MEMBERSHIP_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "storage/cluster.pb.h"
#include "storage/kv/database.h"

namespace snapgraph {

// What ties a store to a cluster's log. A backup or a copy of the store has it too.

// Absent if the store is no member.
absl::StatusOr<std::optional<records::Membership>> ReadMembership(const Database& database);
absl::Status SaveMembership(Database& database, const records::Membership& membership);

// The same for a store that was none. It takes the cluster's identity, for backups.
absl::Status BeginMembership(Database& database, const records::Membership& membership);

// Makes the store one that runs alone. Its new revisions skip all that the cluster may give out.
absl::Status EndMembership(Database& database);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_LOCAL_MEMBERSHIP_H_
