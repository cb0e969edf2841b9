#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_VIEW_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_VIEW_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "storage/kv/database.h"

namespace rocksdb {
class ColumnFamilyHandle;
class DB;
}  // namespace rocksdb

namespace snapgraph::rocks {

// Takes a RocksDB snapshot. `families` are in the order of Family. The view counts its reads in
// `reads`. All three must outlive it.
std::shared_ptr<const Database::View> NewView(
    rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families,
    std::atomic<uint64_t>& reads);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_VIEW_H_
