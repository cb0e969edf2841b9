// The two ways to write table files and hand them to RocksDB, past its log and its memtables.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_TABLE_WRITERS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_TABLE_WRITERS_H_

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "storage/kv/database.h"

namespace rocksdb {
struct Options;
class Status;
}  // namespace rocksdb

namespace snapgraph::rocks {

// So few bytes of keys and values are loaded and erased by plain writes. Every table file slows
// each later change to the list of files.
inline constexpr size_t kSmallRangeBytes = size_t{32} << 10;

// A database that takes table files.
class TableTarget : public Database {
 public:
  virtual rocksdb::Options OptionsOf(Family family) const = 0;

  // Moves all the files in, atomically and durably. A family's files must not overlap.
  virtual absl::Status Ingest(const std::map<Family, std::vector<std::string>>& files,
                              bool hide_from_older_views) = 0;

  // Converts the outcome of a change to a file.
  virtual absl::Status Explain(const rocksdb::Status& status) const = 0;
};

std::unique_ptr<Database::Loader> NewLoader(TableTarget& target, Family family);
std::unique_ptr<Database::BulkWrite> NewBulkWrite(TableTarget& target);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_TABLE_WRITERS_H_
