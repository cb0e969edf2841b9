#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_ERASER_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_ERASER_H_

#include <rocksdb/compaction_filter.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "storage/kv/database.h"

namespace snapgraph::rocks {

// Has one family's compactions drop a range of keys. A range deletion would be simpler, but RocksDB
// 7.8 aborts if the disk fills while it compacts one.
class Eraser final : public rocksdb::CompactionFilterFactory {
 public:
  const char* Name() const override { return "snapgraph.Eraser"; }

  void SetRange(std::optional<KeyRange> range) {
    const std::lock_guard lock(mutex_);
    range_ = std::move(range);
  }

  std::unique_ptr<rocksdb::CompactionFilter> CreateCompactionFilter(
      const rocksdb::CompactionFilter::Context& /*context*/) override {
    const std::lock_guard lock(mutex_);
    return range_ ? std::make_unique<RangeFilter>(*range_) : nullptr;
  }

 private:
  struct RangeFilter final : rocksdb::CompactionFilter {
    explicit RangeFilter(KeyRange dropped) : range(std::move(dropped)) {}

    const char* Name() const override { return "snapgraph.RangeFilter"; }

    bool Filter(int /*level*/, const rocksdb::Slice& key, const rocksdb::Slice& /*value*/,
                std::string* /*new_value*/, bool* /*changed*/) const override {
      return key.ToStringView() >= range.begin && key.ToStringView() < range.end;
    }

    const KeyRange range;
  };

  std::mutex mutex_;
  std::optional<KeyRange> range_;
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_ERASER_H_
