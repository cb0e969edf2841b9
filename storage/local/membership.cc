#include "storage/local/membership.h"

#include <array>
#include <string>

#include "base/random_id.h"
#include "base/status.h"
#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/local/lineage.h"

namespace snapgraph {

absl::StatusOr<std::optional<records::Membership>> ReadMembership(const Database& database) {
  SG_ASSIGN_OR_RETURN(const std::optional<std::string> bytes,
                      ReadValue(*database.Latest(), Family::kCatalog, kMembershipKey));
  std::optional<records::Membership> membership;
  if (!bytes) return membership;
  if (!ParseRecord(*bytes, membership.emplace())) return Damaged("its membership does not decode");
  if (HasUnknownFields(*membership)) return WrittenByNewerVersion("the store's membership");
  return membership;
}

absl::Status SaveMembership(Database& database, const records::Membership& membership) {
  return database.Write(std::array<Database::Change, 1>{
      {{Family::kCatalog, std::string(kMembershipKey), membership.SerializeAsString()}}});
}

absl::Status BeginMembership(Database& database, const records::Membership& membership) {
  SG_RETURN_IF_ERROR(SetIdentity(database, membership.founding().identity()));
  return SaveMembership(database, membership);
}

absl::Status EndMembership(Database& database) {
  SG_RETURN_IF_ERROR(RaiseRevisionFloor(database));
  // Its backups must not mix with the cluster's, or push them out.
  SG_RETURN_IF_ERROR(SetIdentity(database, RandomId()));
  return database.Write(
      std::array<Database::Change, 1>{{{Family::kCatalog, std::string(kMembershipKey)}}});
}

}  // namespace snapgraph
