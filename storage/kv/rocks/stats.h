#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_STATS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_STATS_H_

#include <span>

#include "storage/kv/database.h"

namespace rocksdb {
class ColumnFamilyHandle;
}  // namespace rocksdb

namespace snapgraph::rocks {

// All but `writable`.
Database::Stats ReadStats(rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_STATS_H_
