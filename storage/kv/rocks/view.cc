#include "storage/kv/rocks/view.h"

#include <rocksdb/db.h>

#include <vector>

#include "storage/kv/rocks/files/rehearsed_reads.h"
#include "storage/kv/rocks/options.h"
#include "storage/kv/rocks/status.h"

namespace snapgraph::rocks {
namespace {

using Entry = Database::Entry;

class View final : public Database::View {
 public:
  View(rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families,
       std::atomic<uint64_t>& reads)
      : db_(db), families_(families), reads_(reads), snapshot_(db.GetSnapshot()) {}
  View(const View&) = delete;
  ~View() override { db_.ReleaseSnapshot(snapshot_); }

  absl::Status Get(Family family, std::span<const std::string> keys,
                   ValueVisitor visit) const override {
    // Fetched values pin their blocks in memory, so only so many are held at once.
    constexpr size_t kBatch = 256;
    reads_.fetch_add(keys.size(), std::memory_order_relaxed);
    rocksdb::ReadOptions options;
    options.snapshot = snapshot_;
    for (size_t first = 0; first < keys.size(); first += kBatch) {
      const auto batch = keys.subspan(first, std::min(kBatch, keys.size() - first));
      const std::vector<rocksdb::Slice> slices(batch.begin(), batch.end());
      std::vector<rocksdb::PinnableSlice> values(batch.size());
      std::vector<rocksdb::Status> statuses(batch.size());
      RehearsedReads::Run([&] {
        for (rocksdb::PinnableSlice& value : values) value.Reset();
        db_.MultiGet(options, handle(family), batch.size(), slices.data(), values.data(),
                     statuses.data(), /*sorted_input=*/std::ranges::is_sorted(batch));
      });
      for (size_t i = 0; i < batch.size(); ++i) {
        if (statuses[i].IsNotFound()) {
          SG_RETURN_IF_ERROR(visit(first + i, std::nullopt));
        } else {
          SG_RETURN_IF_ERROR(Convert(statuses[i]));
          SG_RETURN_IF_ERROR(visit(first + i, values[i].ToStringView()));
        }
      }
    }
    return absl::OkStatus();
  }

  absl::Status Scan(Family family, const KeyRange& range, EntryVisitor visit) const override {
    const Bounds bounds{range.begin, range.end};
    const auto cursor = NewCursor(family, bounds, /*fill_cache=*/false);
    for (cursor->SeekToFirst(); cursor->Valid(); cursor->Next()) {
      SG_RETURN_IF_ERROR(visit(cursor->key().ToStringView(), cursor->value().ToStringView()));
    }
    return Convert(cursor->status());
  }

  absl::StatusOr<std::optional<Entry>> First(Family family, const KeyRange& range) const override {
    return EntryAt(&rocksdb::Iterator::SeekToFirst, family, range);
  }

  absl::StatusOr<std::optional<Entry>> Last(Family family, const KeyRange& range) const override {
    return EntryAt(&rocksdb::Iterator::SeekToLast, family, range);
  }

 private:
  struct Bounds {
    rocksdb::Slice begin;
    rocksdb::Slice end;
  };

  rocksdb::ColumnFamilyHandle* handle(Family family) const {
    return families_[static_cast<size_t>(family)];
  }

  // `bounds` must outlive the cursor.
  std::unique_ptr<rocksdb::Iterator> NewCursor(Family family, const Bounds& bounds,
                                               bool fill_cache) const {
    reads_.fetch_add(1, std::memory_order_relaxed);
    rocksdb::ReadOptions options = ScanOptions();
    options.snapshot = snapshot_;
    options.iterate_lower_bound = &bounds.begin;
    options.iterate_upper_bound = &bounds.end;
    options.fill_cache = fill_cache;
    return std::unique_ptr<rocksdb::Iterator>(db_.NewIterator(options, handle(family)));
  }

  absl::StatusOr<std::optional<Entry>> EntryAt(void (rocksdb::Iterator::*seek)(), Family family,
                                               const KeyRange& range) const {
    const Bounds bounds{range.begin, range.end};
    const auto cursor = NewCursor(family, bounds, /*fill_cache=*/true);
    (*cursor.*seek)();
    SG_RETURN_IF_ERROR(Convert(cursor->status()));
    if (!cursor->Valid()) return std::optional<Entry>();
    return std::optional(Entry{cursor->key().ToString(), cursor->value().ToString()});
  }

  rocksdb::DB& db_;
  const std::span<rocksdb::ColumnFamilyHandle* const> families_;
  std::atomic<uint64_t>& reads_;
  const rocksdb::Snapshot* const snapshot_;
};

}  // namespace

std::shared_ptr<const Database::View> NewView(
    rocksdb::DB& db, std::span<rocksdb::ColumnFamilyHandle* const> families,
    std::atomic<uint64_t>& reads) {
  return std::make_shared<View>(db, families, reads);
}

}  // namespace snapgraph::rocks
