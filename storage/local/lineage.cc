#include "storage/local/lineage.h"

#include <array>
#include <string>

#include "base/random_id.h"
#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"

namespace snapgraph {
namespace {

absl::Status WriteNumber(Database& database, std::string_view key, uint64_t number) {
  return database.Write(std::array<Database::Change, 1>{
      {{Family::kCatalog, std::string(key), EncodeNumber(number)}}});
}

}  // namespace

absl::StatusOr<uint64_t> IdentityOf(Database& database) {
  SG_ASSIGN_OR_RETURN(uint64_t identity,
                      ReadNumber(*database.Latest(), Family::kCatalog, kIdentityKey));
  if (identity != 0) return identity;
  identity = RandomId();
  SG_RETURN_IF_ERROR(SetIdentity(database, identity));
  return identity;
}

absl::Status SetIdentity(Database& database, uint64_t identity) {
  return WriteNumber(database, kIdentityKey, identity);
}

absl::StatusOr<uint64_t> ReadInheritedBackup(const Database& database) {
  return ReadNumber(*database.Latest(), Family::kCatalog, kInheritedBackupKey);
}

absl::Status SetInheritedBackup(Database& database, uint64_t id) {
  return WriteNumber(database, kInheritedBackupKey, id);
}

absl::StatusOr<uint64_t> ReadRevisionFloor(const Database& database) {
  return ReadNumber(*database.Latest(), Family::kCatalog, kRevisionFloorKey);
}

absl::Status RaiseRevisionFloor(Database& database) {
  SG_ASSIGN_OR_RETURN(const uint64_t before, ReadRevisionFloor(database));
  return WriteNumber(database, kRevisionFloorKey,
                     FloorAboveAllRevisions(before, std::chrono::system_clock::now()));
}

uint64_t FloorAboveAllRevisions(uint64_t floor, std::chrono::system_clock::time_point now) {
  const uint64_t microseconds =
      std::chrono::floor<std::chrono::microseconds>(now.time_since_epoch()).count();
  return microseconds > floor ? microseconds
                              : floor + microseconds;  // The clock may have been set back.
}

}  // namespace snapgraph
