#include "storage/kv/rocks/stats.h"

#include <rocksdb/db.h>

#include <map>
#include <string>

#include "absl/strings/numbers.h"

namespace snapgraph::rocks {

Database::Stats ReadStats(rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families) {
  using Property = rocksdb::DB::Properties;
  const auto read = [&](const std::string& property, rocksdb::ColumnFamilyHandle* family) {
    uint64_t value = 0;
    db.GetIntProperty(family, property, &value);
    return value;
  };
  Database::Stats stats;
  for (rocksdb::ColumnFamilyHandle* family : families) {
    stats.table_bytes += read(Property::kTotalSstFilesSize, family);
    stats.memtable_bytes += read(Property::kSizeAllMemTables, family);
    stats.pending_compaction_bytes += read(Property::kEstimatePendingCompactionBytes, family);
    std::map<std::string, std::string> figures;
    db.GetMapProperty(family, Property::kCFStats, &figures);
    for (const char* name : {"io_stalls.total_slowdown", "io_stalls.total_stop"}) {
      if (uint64_t count = 0; absl::SimpleAtoi(figures[name], &count)) stats.stalls += count;
    }
  }
  stats.block_cache_bytes = read(Property::kBlockCacheUsage, families[0]);
  stats.views = read(Property::kNumSnapshots, families[0]);
  stats.stalled = read(Property::kIsWriteStopped, families[0]) +
                      read(Property::kActualDelayedWriteRate, families[0]) >
                  0;
  std::error_code error;
  if (const std::filesystem::space_info space = std::filesystem::space(db.GetName(), error);
      !error) {
    stats.disk_free_bytes = space.available;
    stats.disk_bytes = space.capacity;
  }
  return stats;
}

}  // namespace snapgraph::rocks
