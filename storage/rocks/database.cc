#include "storage/database.h"

#include <rocksdb/cache.h>
#include <rocksdb/compaction_filter.h>
#include <rocksdb/convenience.h>
#include <rocksdb/db.h>
#include <rocksdb/file_system.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/write_batch.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.h"
#include "storage/bytes.h"
#include "storage/rocks/fail_stop.h"
#include "storage/rocks/files.h"
#include "storage/rocks/options.h"
#include "storage/rocks/parallel_reads.h"
#include "storage/rocks/scrub.h"
#include "storage/rocks/stats.h"
#include "storage/rocks/status.h"
#include "storage/rocks/view.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;
using rocks::Convert;

constexpr std::array kFamilyNames = {"default", "nodes", "index", "rows", "receipts", "results"};
constexpr const char* kFormatKey = "format";
constexpr uint64_t kTableFileBytes = uint64_t{256} << 20;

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

// It has either a guard, which owns its environment, or else is read-only.
class RocksDatabase final : public Database {
 public:
  RocksDatabase(std::unique_ptr<rocks::FailStop> guard, std::unique_ptr<rocksdb::Env> read_only_env,
                rocksdb::DB* db, std::vector<rocksdb::ColumnFamilyHandle*> handles,
                fs::path scratch)
      : guard_(std::move(guard)),
        read_only_env_(std::move(read_only_env)),
        db_(db),
        handles_(std::move(handles)),
        scratch_(std::move(scratch)) {
    RenewView();
  }

  ~RocksDatabase() override {
    if (CheckWritable().ok()) rocks::NoteLastChange(*db_);
    latest_.reset();
    for (rocksdb::ColumnFamilyHandle* handle : handles_) db_->DestroyColumnFamilyHandle(handle);
  }

  std::shared_ptr<const View> Latest() const override {
    const std::lock_guard lock(latest_mutex_);
    return latest_;
  }

  std::unique_ptr<Loader> NewLoader(Family family) override;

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
    SG_RETURN_IF_ERROR(CheckWritable());
    const rocksdb::Slice begin(range.begin);
    const rocksdb::Slice end(range.end);
    // Imported files hold one generation each, so unlinking them usually leaves nothing.
    SG_RETURN_IF_ERROR(Explain(rocksdb::DeleteFilesInRange(db_.get(), handle(family), &begin, &end,
                                                           /*include_end=*/false)));
    SG_ASSIGN_OR_RETURN(const auto leftover, Latest()->First(family, range));
    if (!leftover) return absl::OkStatus();
    auto& eraser = static_cast<Eraser&>(*db_->GetOptions(handle(family)).compaction_filter_factory);
    eraser.SetRange(range);
    absl::Status status = rocks::Rewrite(*db_, handle(family), range, Cancellation());
    eraser.SetRange(std::nullopt);
    return status;
  }

  absl::Status CheckSpace() const override {
    std::error_code error;  // Leaves the space unknown, as the largest number.
    const fs::space_info space = fs::space(scratch_, error);
    const uintmax_t reserve = std::min<uintmax_t>(space.capacity / 20, kTableFileBytes);
    return space.available < reserve ? rocks::DiskFull() : absl::OkStatus();
  }

  absl::Status AwaitOlderViews(const Cancellation& cancellation) override {
    const uint64_t sequence = db_->GetLatestSequenceNumber();
    RenewView();
    return rocks::AwaitSnapshots(*db_, sequence, cancellation);
  }

  absl::Status Scrub(std::span<const KeyRange> ranges, const Cancellation& cancellation) override {
    SG_RETURN_IF_ERROR(AwaitOlderViews(cancellation));
    std::unique_ptr<rocksdb::LogFile> log;
    SG_RETURN_IF_ERROR(Convert(db_->GetCurrentWalFile(&log)));
    rocksdb::WriteBatch touch;
    for (auto* family : handles_) SG_RETURN_IF_ERROR(Convert(touch.Delete(family, "")));
    SG_RETURN_IF_ERROR(Commit(touch));
    SG_RETURN_IF_ERROR(rocks::RetireLogs(*db_, handles_, log->LogNumber(), cancellation));
    for (const Family family : kGraphFamilies) {
      for (const KeyRange& range : ranges) {
        SG_RETURN_IF_ERROR(rocks::Rewrite(*db_, handle(family), range, cancellation));
      }
    }
    return rocks::AwaitObsoleteTables(*db_, cancellation);
  }

  fs::path NewScratchPath() override { return scratch_ / std::to_string(scratch_files_++); }

  uint64_t reads() const override { return reads_.load(std::memory_order_relaxed); }

  bool read_only() const override { return guard_ == nullptr; }

  Stats stats() const override {
    Stats stats = rocks::ReadStats(*db_, handles_);
    stats.writable = CheckWritable().ok() && CheckSpace().ok();
    return stats;
  }

  absl::Status LendForBackup(const std::function<absl::Status(rocksdb::DB&)>& copy) override {
    SG_RETURN_IF_ERROR(CheckWritable());
    return rocks::WithFencedFiles(*db_, ingest_mutex_, copy);
  }

  std::mutex& ingest_mutex() { return ingest_mutex_; }
  rocksdb::DB& db() { return *db_; }
  rocksdb::ColumnFamilyHandle* handle(Family family) { return handles_[static_cast<int>(family)]; }

  // For the outcome of a change.
  absl::Status Explain(const rocksdb::Status& status) const {
    if (!status.ok()) SG_RETURN_IF_ERROR(CheckWritable());
    return Convert(status);
  }

  // One view serves all graphs. If each kept its own, an idle graph would pin the others' garbage.
  void RenewView() {
    const std::lock_guard in_order(renew_mutex_);
    std::shared_ptr<const View> view = rocks::NewView(*db_, handles_, reads_);
    const std::lock_guard lock(latest_mutex_);
    latest_.swap(view);
  }

 private:
  absl::Status CheckWritable() const {
    return guard_ ? guard_->Check() : absl::FailedPreconditionError("the store is read-only");
  }

  absl::Status Commit(rocksdb::WriteBatch& batch) {
    SG_RETURN_IF_ERROR(CheckWritable());
    rocksdb::WriteOptions options;
    options.sync = true;
    SG_RETURN_IF_ERROR(Explain(db_->Write(options, &batch)));
    RenewView();
    return absl::OkStatus();
  }

  const std::unique_ptr<rocks::FailStop> guard_;
  const std::unique_ptr<rocksdb::Env> read_only_env_;
  const std::unique_ptr<rocksdb::DB> db_;
  const std::vector<rocksdb::ColumnFamilyHandle*> handles_;
  const fs::path scratch_;
  std::atomic<uint64_t> scratch_files_ = 0;
  std::atomic<uint64_t> reads_ = 0;
  std::mutex erase_mutex_;
  std::mutex ingest_mutex_;
  std::mutex renew_mutex_;
  mutable std::mutex latest_mutex_;
  std::shared_ptr<const View> latest_;
};

class RocksLoader final : public Database::Loader {
 public:
  RocksLoader(RocksDatabase& database, Family family)
      : database_(database), handle_(database.handle(family)) {}
  RocksLoader(const RocksLoader&) = delete;

  ~RocksLoader() override {
    writer_.reset();
    std::error_code ignored;  // The next start clears the scratch directory.
    for (const std::string& path : paths_) fs::remove(path, ignored);
  }

  absl::Status Add(std::string_view key, std::string_view value) override {
    if (!writer_) {
      writer_.emplace(rocksdb::EnvOptions(),
                      rocks::LastLevelOptions(database_.db().GetOptions(handle_)), handle_,
                      /*invalidate_page_cache=*/false);
      paths_.push_back(database_.NewScratchPath());
      SG_RETURN_IF_ERROR(database_.Explain(writer_->Open(paths_.back())));
    }
    SG_RETURN_IF_ERROR(Convert(writer_->Put(key, value)));
    return writer_->FileSize() < kTableFileBytes ? absl::OkStatus() : CloseFile();
  }

  absl::Status Finish() override {
    SG_RETURN_IF_ERROR(CloseFile());
    if (paths_.empty()) return absl::OkStatus();
    rocksdb::IngestExternalFileOptions options;
    options.move_files = true;
    options.write_global_seqno = false;
    // Hiding the files from older views would give them a sequence number, which RocksDB then
    // rewrites every file to remove. No older view reads a new generation's keys.
    options.snapshot_consistency = false;
    const std::lock_guard fence(database_.ingest_mutex());
    SG_RETURN_IF_ERROR(
        database_.Explain(database_.db().IngestExternalFile(handle_, paths_, options)));
    database_.RenewView();
    return absl::OkStatus();
  }

 private:
  absl::Status CloseFile() {
    if (!writer_) return absl::OkStatus();
    const rocksdb::Status status = writer_->Finish();
    writer_.reset();
    return Convert(status);
  }

  RocksDatabase& database_;
  rocksdb::ColumnFamilyHandle* const handle_;
  std::optional<rocksdb::SstFileWriter> writer_;
  std::vector<std::string> paths_;
};

std::unique_ptr<Database::Loader> RocksDatabase::NewLoader(Family family) {
  return std::make_unique<RocksLoader>(*this, family);
}

// Reads without the lock and without writing. Empty if the database has no format yet.
absl::StatusOr<std::string> StoredFormat(const fs::path& directory) {
  std::error_code error;
  if (!fs::exists(directory / "CURRENT", error)) {
    // RocksDB would begin an empty database, and then delete these as garbage.
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, error)) {
      const fs::path extension = entry.path().extension();
      if (extension == ".sst" || (extension == ".log" && entry.file_size(error) > 0))
        return Damaged("it has data but no file CURRENT");
    }
    return "";
  }
  rocksdb::Options options;
  options.max_open_files = 64;
  rocksdb::DB* opened = nullptr;
  SG_RETURN_IF_ERROR(Convert(rocksdb::DB::OpenForReadOnly(options, directory, &opened)));
  const std::unique_ptr<rocksdb::DB> db(opened);
  SG_RETURN_IF_ERROR(rocks::CheckLastChange(*db));
  std::string format;
  const rocksdb::Status status = db->Get({}, kFormatKey, &format);
  if (!status.IsNotFound()) SG_RETURN_IF_ERROR(Convert(status));
  return format;
}

absl::Status Refuse(const fs::path& directory, const std::string& cause) {
  return Error(absl::StatusCode::kFailedPrecondition, "cannot open the store in %s: %s",
               Quoted(directory.string()), cause);
}

// Returns whether there is a store.
absl::StatusOr<bool> CheckFormat(const fs::path& directory, std::string_view format) {
  SG_ASSIGN_OR_RETURN(const std::string stored, StoredFormat(directory));
  if (stored.empty() || stored == format) return !stored.empty();
  return Refuse(directory,
                absl::StrFormat("it has format %s and this program reads format %s; upgrade it",
                                Quoted(stored), Quoted(format)));
}

std::vector<rocksdb::ColumnFamilyDescriptor> Families(size_t block_cache_bytes) {
  const auto cache = rocksdb::NewLRUCache(block_cache_bytes);
  std::vector<rocksdb::ColumnFamilyDescriptor> families;
  families.reserve(kFamilyNames.size());
  for (size_t i = 0; i < kFamilyNames.size(); ++i) {
    families.emplace_back(kFamilyNames[i], rocks::FamilyOptions(static_cast<Family>(i), cache));
    families.back().options.compaction_filter_factory = std::make_shared<Eraser>();
  }
  return families;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::OpenReadOnly(const fs::path& directory,
                                                                 std::string_view format,
                                                                 const ReadSettings& reads) {
  SG_ASSIGN_OR_RETURN(const bool exists, CheckFormat(directory, format));
  if (!exists)
    return Refuse(directory, "there is none to serve read-only; restore a backup into it first");
  rocksdb::DBOptions options = rocks::DatabaseOptions();
  options.create_if_missing = options.create_missing_column_families = false;
  options.use_direct_reads = reads.direct;
  std::unique_ptr<rocksdb::Env> env =
      rocksdb::NewCompositeEnv(rocks::WithParallelReads(rocksdb::FileSystem::Default()));
  options.env = env.get();
  options.max_open_files = -1;  // So that it stays whole, whatever becomes of the directory.
  rocksdb::DB* db = nullptr;
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  SG_RETURN_IF_ERROR(Convert(rocksdb::DB::OpenForReadOnly(
      options, directory, Families(reads.block_cache_bytes), &handles, &db)));
  return std::make_unique<RocksDatabase>(nullptr, std::move(env), db, std::move(handles),
                                         directory / "scratch");
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(
    const fs::path& directory, std::string_view format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  const auto refuse = std::bind_front(Refuse, directory);
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) return refuse(error.message() + "; choose a directory that this user can write to");
  SG_ASSIGN_OR_RETURN(const bool exists, CheckFormat(directory, format));

  rocksdb::DBOptions options = rocks::DatabaseOptions();
  options.use_direct_reads = reads.direct;
  auto guard = std::make_unique<rocks::FailStop>(
      rocks::WithParallelReads(file_system ? file_system : rocksdb::FileSystem::Default()),
      options);
  rocksdb::DB* db = nullptr;
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  const rocksdb::Status status =
      rocksdb::DB::Open(options, directory, Families(reads.block_cache_bytes), &handles, &db);
  if (status.IsIOError()) {
    return refuse(Printable(status.ToString()) +
                  "; check that no other server uses it and that this user can write to it");
  }
  SG_RETURN_IF_ERROR(Convert(status));
  const fs::path scratch = directory / "scratch";
  auto database =
      std::make_unique<RocksDatabase>(std::move(guard), nullptr, db, std::move(handles), scratch);

  fs::remove_all(scratch, error);
  if (!error) fs::create_directory(scratch, error);
  if (error) return refuse(error.message());
  if (!exists) {
    rocks::SyncParents(directory);
    const Change stamp{Family::kCatalog, kFormatKey, std::string(format)};
    SG_RETURN_IF_ERROR(database->Write({&stamp, 1}));
  }
  return database;
}

}  // namespace snapgraph
