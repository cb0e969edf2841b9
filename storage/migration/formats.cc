#include "storage/migration/formats.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "base/log.h"
#include "base/text.h"
#include "storage/kv/keys.h"
#include "storage/migration/converted_database.h"
#include "storage/migration/format1.h"

namespace snapgraph {
namespace {

constexpr std::string_view kFormat1 = "1";
constexpr std::string_view kMigrating = "1 to 2";  // No older version opens it.
constexpr const char* kLastChangeFile =
    "LAST_CHANGE";  // Format 1's sequence number at a clean stop.

// Records are converted in place, in order. Each write moves this cursor past those that it
// converts.
constexpr std::string_view kCursorKey = "migration";

std::string CursorAt(Family family, std::string_view key) {
  return static_cast<char>(family) + std::string(key);
}

// Visits the records that come after the cursor.
absl::Status ScanRecords(
    const Database::View& view, const std::string& cursor,
    absl::FunctionRef<absl::Status(Family, std::string_view, std::string_view)> visit) {
  for (const Family family : kFormat1RecordFamilies) {
    SG_RETURN_IF_ERROR(
        view.Scan(family, {"", "\xff"}, [&](std::string_view key, std::string_view value) {
          const bool is_ours =
              family == Family::kCatalog && (key == kFormatKey || key == kCursorKey);
          return is_ours || CursorAt(family, key) <= cursor ? absl::OkStatus()
                                                            : visit(family, key, value);
        }));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> ReadCursor(const Database::View& view) {
  SG_ASSIGN_OR_RETURN(const std::optional<std::string> cursor,
                      ReadValue(view, Family::kCatalog, kCursorKey));
  return cursor.value_or("");
}

// Reads all that the migration will, so that one which cannot succeed does not begin.
absl::Status CheckCanMigrate(const StoreFormat::Found& found) {
  SG_ASSIGN_OR_RETURN(const std::string cursor, ReadCursor(found.view));
  uint64_t needed = uint64_t{4} << 20;
  SG_RETURN_IF_ERROR(
      ScanRecords(found.view, cursor, [&](Family, std::string_view key, std::string_view value) {
        needed +=
            3 * (key.size() + value.size());  // In the log, in a new table, and in a compaction.
        return absl::OkStatus();
      }));
  std::error_code ignored;  // Leaves the largest number.
  const uint64_t free = std::filesystem::space(found.directory, ignored).available;
  if (free >= needed) return absl::OkStatus();
  return Error(
      absl::StatusCode::kResourceExhausted,
      "its disk is too full to migrate it to format 2; free %d KiB, or start with --read-only",
      (needed - free) / 1024 + 1);
}

absl::Status AcceptOlderFormat(const StoreFormat::Found& found) {
  if (found.name != kFormat1 && found.name != kMigrating) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "it has format %s and this program reads formats 1 and %s; upgrade it",
                 Quoted(found.name), kStoreFormat.name);
  }
  if (found.families < static_cast<size_t>(Family::kLog))
    return absl::DataLossError(
        "the store is damaged (its manifest lacks a column family); restore a backup");
  uint64_t at_last_stop = 0;
  std::ifstream(found.directory / kLastChangeFile) >> at_last_stop;
  if (found.sequence < at_last_stop) {
    return Error(absl::StatusCode::kDataLoss,
                 "the store is damaged (its log lacks writes that it had at its last stop); "
                 "restore a backup, or delete rocksdb/%s to go on without those writes",
                 kLastChangeFile);
  }
  return found.read_only ? absl::OkStatus() : CheckCanMigrate(found);
}

absl::Status Migrate(Database& database, const std::string& cursor) {
  constexpr size_t kWriteBytes = size_t{1} << 20;
  std::vector<Database::Change> changes;
  size_t bytes = 0;
  const auto write = [&](std::string_view format, std::optional<std::string> new_cursor) {
    changes.push_back({Family::kCatalog, std::string(kFormatKey), std::string(format)});
    changes.push_back({Family::kCatalog, std::string(kCursorKey), std::move(new_cursor)});
    bytes = 0;
    return database.Write(std::exchange(changes, {}));
  };
  SG_RETURN_IF_ERROR(ScanRecords(
      *database.Latest(), cursor, [&](Family family, std::string_view key, std::string_view value) {
        changes.push_back({family, std::string(key), ConvertFormat1Value(family, key, value)});
        bytes += key.size() + value.size();
        return bytes < kWriteBytes ? absl::OkStatus() : write(kMigrating, CursorAt(family, key));
      }));
  return write(kStoreFormat.name, std::nullopt);
}

}  // namespace

const StoreFormat kStoreFormat{"2", AcceptOlderFormat};

absl::StatusOr<std::unique_ptr<Database>> OpenInCurrentFormat(
    const std::filesystem::path& directory, bool read_only, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  SG_ASSIGN_OR_RETURN(std::unique_ptr<Database> database,
                      (read_only ? Database::OpenReadOnly : Database::Open)(directory, kStoreFormat,
                                                                            reads, file_system));
  SG_ASSIGN_OR_RETURN(const std::optional<std::string> format,
                      ReadValue(*database->Latest(), Family::kCatalog, kFormatKey));
  if (format == kStoreFormat.name) return database;
  SG_ASSIGN_OR_RETURN(const std::string cursor, ReadCursor(*database->Latest()));
  if (read_only) {
    return WithConvertedValues(
        std::move(database), [cursor](Family family, std::string_view key, std::string_view value) {
          const bool is_old = std::ranges::count(kFormat1RecordFamilies, family) > 0 &&
                              CursorAt(family, key) > cursor;
          return is_old ? std::optional(ConvertFormat1Value(family, key, value)) : std::nullopt;
        });
  }
  std::error_code ignored;
  std::filesystem::remove(directory / kLastChangeFile, ignored);
  SG_RETURN_IF_ERROR(Migrate(*database, cursor));
  Log(Severity::kInfo, "migrated",
      {{"from", std::string(kFormat1)}, {"to", std::string(kStoreFormat.name)}});
  return database;
}

}  // namespace snapgraph
