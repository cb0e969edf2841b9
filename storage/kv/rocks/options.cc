#include "storage/kv/rocks/options.h"

#include <rocksdb/env.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/listener.h>
#include <rocksdb/options.h>
#include <rocksdb/slice_transform.h>
#include <rocksdb/table.h>

#include <array>
#include <cstdio>

#include "base/log.h"
#include "base/machine.h"
#include "storage/kv/rocks/files/checked_tables.h"

namespace snapgraph::rocks {
namespace {

// Passes RocksDB's errors to our log. Its own log file aborts the process when the disk is full.
class ErrorLogger final : public rocksdb::Logger {
 public:
  ErrorLogger() : Logger(rocksdb::ERROR_LEVEL) {}

  void LogHeader(const char* /*format*/, va_list /*arguments*/) override {}

  using Logger::Logv;
  void Logv(const char* format, va_list arguments) override {
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    Log(Severity::kWarning, "rocksdb", {{"message", text.data()}});
  }
};

// RocksDB's own setting goes to the lowest priority, at which busy queries would stop compactions.
class CompactionPriority final : public rocksdb::EventListener {
 public:
  void OnCompactionBegin(rocksdb::DB* /*db*/, const rocksdb::CompactionJobInfo& /*job*/) override {
    thread_local bool is_lowered = false;
    if (!std::exchange(is_lowered, true)) LowerThreadPriority(kBackgroundNiceness);
  }
};

}  // namespace

rocksdb::DBOptions DatabaseOptions() {
  rocksdb::DBOptions options;
  options.max_total_wal_size = uint64_t{64} << 20;  // Bounds the time that a restart takes.
  options.create_if_missing = true;
  options.create_missing_column_families = true;
  options.max_open_files = 512;
  options.listeners.push_back(std::make_shared<CompactionPriority>());
  options.info_log = std::make_shared<ErrorLogger>();
  // The default silently drops all that follows damage in the log.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  return options;
}

rocksdb::ColumnFamilyOptions FamilyOptions(Family family,
                                           const std::shared_ptr<rocksdb::Cache>& cache) {
  // Indexes and filters are partitioned and cached, so their memory is bounded like the rest.
  rocksdb::BlockBasedTableOptions table;
  table.format_version = kTableFormatVersion;
  table.checksum = rocksdb::kXXH3;  // WithCheckedTables() requires these two.
  table.block_cache = cache;
  table.cache_index_and_filter_blocks = true;
  table.pin_l0_filter_and_index_blocks_in_cache = true;
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.partition_filters = true;
  rocksdb::ColumnFamilyOptions options;
  options.level_compaction_dynamic_level_bytes = true;
  // With filters, a read passes over the recent writes cheaply on its way to the last level.
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.02;
  // A commit's keys ascend within their generation. In RocksDB 7.8 a range deletion would corrupt
  // these hints, so there must be none.
  options.memtable_insert_with_hint_prefix_extractor.reset(
      rocksdb::NewFixedPrefixTransform(sizeof(uint64_t)));
  // Each file of recent writes is one more place to look for a row that is not cached.
  if (family == Family::kRows) options.level0_file_num_compaction_trigger = 2;
  // Large changes come as table files, whose ingestion stops all writes to flush these.
  options.write_buffer_size = size_t{4} << 20;
  if (family == Family::kIndex || family == Family::kReceipts) {
    options.compression = rocksdb::kNoCompression;  // They are hashes.
  } else if (family == Family::kLog) {
    options.compression = rocksdb::kLZ4Compression;
    options.optimize_filters_for_hits = true;  // It is only scanned.
  } else if (family == Family::kRows) {
    // A push reads thousands of blocks, for a row or two of each. RocksDB leaves a block as it is
    // unless that saves an eighth. The index takes about half a percent of the rows' size.
    options.compression = rocksdb::kLZ4Compression;
    options.optimize_filters_for_hits = true;
    table.block_restart_interval = 8;
    table.index_type = rocksdb::BlockBasedTableOptions::kBinarySearch;
    table.cache_index_and_filter_blocks = table.partition_filters = false;
  } else {
    options.compression = rocksdb::kLZ4Compression;
    options.bottommost_compression = rocksdb::kZSTD;
    // Absent keys are rarely asked for, so the last level needs no filter.
    options.optimize_filters_for_hits = true;
  }
  if (family == Family::kNodes) {
    // Otherwise a graph's scan may read, and fail at, the first block of the next graph's file.
    table.index_type = rocksdb::BlockBasedTableOptions::kBinarySearchWithFirstKey;
    table.cache_index_and_filter_blocks = table.partition_filters = false;
  }
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

rocksdb::ReadOptions ScanOptions() {
  rocksdb::ReadOptions options;
  // We have none. Looking for them, RocksDB 7.8 skips a table whose first block cannot be read.
  options.ignore_range_deletions = true;
  return options;
}

rocksdb::Options LastLevelOptions(rocksdb::Options options) {
  if (options.optimize_filters_for_hits) {
    auto table = *options.table_factory->GetOptions<rocksdb::BlockBasedTableOptions>();
    table.filter_policy = nullptr;
    options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  }
  return options;
}

}  // namespace snapgraph::rocks
