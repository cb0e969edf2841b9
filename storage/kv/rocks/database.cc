#include "storage/kv/database.h"

#include <rocksdb/convenience.h>
#include <rocksdb/db.h>
#include <rocksdb/file_system.h>
#include <rocksdb/write_batch.h>

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "storage/kv/rocks/eraser.h"
#include "storage/kv/rocks/files/checked_tables.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/files/space.h"
#include "storage/kv/rocks/instance.h"
#include "storage/kv/rocks/options.h"
#include "storage/kv/rocks/scrub.h"
#include "storage/kv/rocks/stats.h"
#include "storage/kv/rocks/status.h"
#include "storage/kv/rocks/table_writers.h"
#include "storage/kv/rocks/view.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;
using rocks::Convert;

class RocksDatabase final : public rocks::TableTarget {
 public:
  explicit RocksDatabase(std::unique_ptr<rocks::Instance> instance)
      : instance_(std::move(instance)),
        guard_(instance_->guard.get()),
        db_(instance_->db.get()),
        handles_(instance_->families),
        directory_(db_->GetName()) {
    RenewView();
  }

  std::shared_ptr<const View> Latest() const override {
    const std::lock_guard lock(latest_mutex_);
    return latest_;
  }

  std::unique_ptr<Loader> NewLoader(Family family) override {
    return rocks::NewLoader(*this, family);
  }
  std::unique_ptr<BulkWrite> NewBulkWrite() override { return rocks::NewBulkWrite(*this); }

  absl::Status Write(std::span<const Change> changes) override {
    rocksdb::WriteBatch batch;
    for (const auto& [family, key, value] : changes) {
      SG_RETURN_IF_ERROR(Convert(value ? batch.Put(handle(family), key, *value)
                                       : batch.Delete(handle(family), key)));
    }
    return Commit(batch);
  }

  absl::Status Erase(Family family, const KeyRange& range) override {
    const std::lock_guard lock(erase_mutex_);
    SG_RETURN_IF_ERROR(PrepareChange());
    const rocksdb::Slice begin(range.begin);
    const rocksdb::Slice end(range.end);
    // Imported files hold one generation each, so unlinking them usually leaves nothing.
    SG_RETURN_IF_ERROR(Explain(rocksdb::DeleteFilesInRange(db_, handle(family), &begin, &end,
                                                           /*include_end=*/false)));
    std::vector<Change> deletions;
    size_t bytes = 0;
    absl::Status scan =
        Latest()->Scan(family, range, [&](std::string_view key, std::string_view value) {
          deletions.push_back({family, std::string(key)});
          bytes += key.size() + value.size();
          return bytes > rocks::kSmallRangeBytes ? absl::CancelledError() : absl::OkStatus();
        });
    if (deletions.empty()) return scan;
    SG_RETURN_IF_ERROR(CheckRoomToFlush());
    if (scan.ok()) return Write(deletions);
    auto& eraser =
        static_cast<rocks::Eraser&>(*db_->GetOptions(handle(family)).compaction_filter_factory);
    eraser.SetRange(range);
    absl::Status status =
        rocks::Rewrite(*db_, handle(family), range, [] { return absl::OkStatus(); });
    eraser.SetRange(std::nullopt);
    return status;
  }

  absl::Status CheckSpace() const override { return CheckFree(rocks::ReserveBytes(directory_)); }

  absl::Status AwaitOlderViews(const Cancellation& cancellation) override {
    const uint64_t sequence = db_->GetLatestSequenceNumber();
    RenewView();
    return rocks::AwaitSnapshots(*db_, sequence, [&] { return cancellation.Check(); });
  }

  absl::Status Scrub(std::span<const KeyRange> ranges, const Cancellation& cancellation) override {
    SG_RETURN_IF_ERROR(AwaitOlderViews(cancellation));
    SG_RETURN_IF_ERROR(CheckRoomToFlush());
    const auto interruption = [&] {
      SG_RETURN_IF_ERROR(CheckWritable());  // Frozen files are never deleted.
      return cancellation.Check();
    };
    std::unique_ptr<rocksdb::LogFile> log;
    SG_RETURN_IF_ERROR(Convert(db_->GetCurrentWalFile(&log)));
    rocksdb::WriteBatch touch;
    for (auto* family : handles_) SG_RETURN_IF_ERROR(Convert(touch.Delete(family, "")));
    SG_RETURN_IF_ERROR(Commit(touch));
    SG_RETURN_IF_ERROR(rocks::RetireLogs(*db_, handles_, log->LogNumber(), interruption));
    for (const Family family : kGraphFamilies) {
      for (const KeyRange& range : ranges) {
        SG_RETURN_IF_ERROR(rocks::Rewrite(*db_, handle(family), range, interruption));
      }
    }
    return rocks::AwaitObsoleteTables(*db_, interruption);
  }

  fs::path NewScratchPath() override {
    return directory_ / rocks::kScratchFolder / std::to_string(scratch_files_++);
  }

  uint64_t reads() const override { return reads_.load(std::memory_order_relaxed); }

  bool read_only() const override { return guard_ == nullptr; }

  Stats stats() const override {
    Stats stats = rocks::ReadStats(*db_, handles_);
    stats.writable = CheckWritable().ok() && CheckSpace().ok();
    return stats;
  }

  absl::Status LendForBackup(const std::function<absl::Status(rocksdb::DB&)>& copy) override {
    if (!read_only()) SG_RETURN_IF_ERROR(PrepareChange());
    return rocks::WithFencedFiles(*db_, ingest_mutex_, copy);
  }

  rocksdb::Options OptionsOf(Family family) const override {
    return db_->GetOptions(handle(family));
  }

  absl::Status Ingest(const std::map<Family, std::vector<std::string>>& files,
                      bool hide_from_older_views) override {
    SG_RETURN_IF_ERROR(PrepareChange());
    std::vector<rocksdb::IngestExternalFileArg> parts;
    for (const auto& [family, paths] : files) {
      rocksdb::IngestExternalFileArg& part = parts.emplace_back();
      part.column_family = handle(family);
      part.external_files = paths;
      part.options.move_files = true;
      part.options.write_global_seqno = false;
      part.options.snapshot_consistency = hide_from_older_views;
    }
    const std::lock_guard fence(ingest_mutex_);
    SG_RETURN_IF_ERROR(Explain(db_->IngestExternalFiles(parts)));
    RenewView();
    return absl::OkStatus();
  }

  absl::Status Explain(const rocksdb::Status& status) const override {
    if (!status.ok()) SG_RETURN_IF_ERROR(CheckWritable());
    return Convert(status);
  }

 private:
  rocksdb::ColumnFamilyHandle* handle(Family family) const {
    return handles_[static_cast<int>(family)];
  }

  // One view serves all graphs. If each kept its own, an idle graph would pin the others' garbage.
  void RenewView() {
    const std::lock_guard in_order(renew_mutex_);
    std::shared_ptr<const View> view = rocks::NewView(*db_, handles_, reads_);
    const std::lock_guard lock(latest_mutex_);
    latest_.swap(view);
  }

  absl::Status CheckWritable() const {
    return guard_ ? guard_->Check() : absl::FailedPreconditionError("the store is read-only");
  }

  absl::Status CheckFree(uint64_t bytes) const {
    return rocks::FreeBytes(directory_) < bytes ? rocks::DiskFull() : absl::OkStatus();
  }

  // A flush that fails stops all writes, until there is room for it.
  absl::Status CheckRoomToFlush() const { return CheckFree(rocks::BytesToFlush(*db_)); }

  absl::Status PrepareChange() {
    SG_RETURN_IF_ERROR(CheckWritable());
    return guard_->ResumeIfNeeded([&] {
      SG_RETURN_IF_ERROR(CheckRoomToFlush());
      const rocksdb::Status status = db_->Resume();
      return status.IsBusy() ? rocks::DiskFull() : Explain(status);
    });
  }

  absl::Status Commit(rocksdb::WriteBatch& batch) {
    SG_RETURN_IF_ERROR(PrepareChange());
    // A small write fits in the log's headroom. A large one needs room there and in a table.
    if (batch.GetDataSize() > rocks::kHeadroomBytes / 4)
      SG_RETURN_IF_ERROR(CheckFree(2 * batch.GetDataSize() + rocks::kHeadroomBytes));
    rocksdb::WriteOptions options;
    options.sync = true;
    SG_RETURN_IF_ERROR(Explain(db_->Write(options, &batch)));
    RenewView();
    return absl::OkStatus();
  }

  const std::unique_ptr<rocks::Instance> instance_;
  rocks::FailStop* const guard_;  // Null if it is read-only.
  rocksdb::DB* const db_;
  const std::span<rocksdb::ColumnFamilyHandle* const> handles_;
  const fs::path directory_;
  std::atomic<uint64_t> scratch_files_ = 0;
  std::atomic<uint64_t> reads_ = 0;
  std::mutex erase_mutex_;
  std::mutex ingest_mutex_;
  std::mutex renew_mutex_;
  mutable std::mutex latest_mutex_;
  std::shared_ptr<const View> latest_;
};

std::shared_ptr<rocksdb::FileSystem> CheckedFiles(
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  return rocks::WithCheckedTables(file_system ? file_system : rocksdb::FileSystem::Default());
}

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::OpenReadOnly(
    const fs::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  SG_ASSIGN_OR_RETURN(auto instance,
                      rocks::OpenToRead(directory, format, reads, CheckedFiles(file_system)));
  return std::make_unique<RocksDatabase>(std::move(instance));
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(
    const fs::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  SG_ASSIGN_OR_RETURN(auto instance,
                      rocks::OpenToWrite(directory, format, reads, CheckedFiles(file_system)));
  return std::make_unique<RocksDatabase>(std::move(instance));
}

}  // namespace snapgraph
