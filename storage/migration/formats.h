#ifndef SNAPGRAPH_STORAGE_MIGRATION_FORMATS_H_
#define SNAPGRAPH_STORAGE_MIGRATION_FORMATS_H_

#include <filesystem>
#include <memory>

#include "base/status.h"
#include "storage/kv/database.h"

namespace snapgraph {

// The format that this version writes. It accepts the older ones that it can migrate.
extern const StoreFormat kStoreFormat;

// As Database::Open() or OpenReadOnly(), for a database of any released format. To write, an older
// one is migrated first, and a migration that was cut short goes on. Read-only, no file changes,
// and older records are converted as they are read.
absl::StatusOr<std::unique_ptr<Database>> OpenInCurrentFormat(
    const std::filesystem::path& directory, bool read_only, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system = nullptr);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_MIGRATION_FORMATS_H_
