// How RocksDB is tuned.

#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_OPTIONS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_OPTIONS_H_

#include <memory>

#include "storage/kv/database.h"

namespace rocksdb {
class Cache;
struct ColumnFamilyOptions;
struct DBOptions;
struct Options;
struct ReadOptions;
}  // namespace rocksdb

namespace snapgraph::rocks {

rocksdb::DBOptions DatabaseOptions();

rocksdb::ColumnFamilyOptions FamilyOptions(Family family,
                                           const std::shared_ptr<rocksdb::Cache>& cache);

// For every iterator.
rocksdb::ReadOptions ScanOptions();

// For a table file that is written outside the database, and will go straight to its last level.
rocksdb::Options LastLevelOptions(rocksdb::Options options);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_OPTIONS_H_
