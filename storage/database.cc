#include "storage/database.h"

#include <rocksdb/cache.h>
#include <rocksdb/convenience.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>
#include <rocksdb/write_batch.h>

#include <atomic>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.h"
#include "storage/bytes.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;

constexpr std::array kFamilyNames = {"default", "nodes", "index", "rows"};
constexpr const char* kFormatKey = "format";
constexpr uint64_t kTableFileBytes = uint64_t{256} << 20;

absl::Status Convert(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption()) return Damaged(Printable(status.ToString()));
  if (status.IsNoSpace()) {
    return absl::ResourceExhaustedError("the store's disk is full; free some space and try again");
  }
  return Error(absl::StatusCode::kInternal, "the store failed: %s", Printable(status.ToString()));
}

rocksdb::ColumnFamilyOptions FamilyOptions(Family family,
                                           const std::shared_ptr<rocksdb::Cache>& cache) {
  // Indexes and filters are partitioned and cached, so their memory is bounded like the rest.
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = cache;
  table.cache_index_and_filter_blocks = true;
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  rocksdb::ColumnFamilyOptions options;
  options.level_compaction_dynamic_level_bytes = true;
  if (family == Family::kIndex) {
    // Hashes do not compress, and this is the only family that is asked for absent keys.
    table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
    table.partition_filters = true;
    options.compression = rocksdb::kNoCompression;
  } else {
    options.compression = rocksdb::kLZ4Compression;
    options.bottommost_compression = rocksdb::kZSTD;
  }
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  return options;
}

class RocksDatabase final : public Database {
 public:
  RocksDatabase(rocksdb::DB* db, std::vector<rocksdb::ColumnFamilyHandle*> handles,
                fs::path scratch)
      : db_(db), handles_(std::move(handles)), scratch_(std::move(scratch)) {}

  ~RocksDatabase() override {
    for (rocksdb::ColumnFamilyHandle* handle : handles_) db_->DestroyColumnFamilyHandle(handle);
  }

  std::shared_ptr<const View> NewView() override;
  std::unique_ptr<Loader> NewLoader(Family family) override;

  absl::Status Write(std::span<const Change> changes) override {
    rocksdb::WriteBatch batch;
    for (const auto& [family, key, value] : changes) {
      SG_RETURN_IF_ERROR(Convert(value ? batch.Put(handle(family), key, *value)
                                       : batch.Delete(handle(family), key)));
    }
    rocksdb::WriteOptions options;
    options.sync = true;
    return Convert(db_->Write(options, &batch));
  }

  absl::Status Erase(Family family, const KeyRange& range) override {
    const rocksdb::Slice begin(range.begin);
    const rocksdb::Slice end(range.end);
    // Imported files hold one generation each, so unlinking them usually leaves nothing.
    SG_RETURN_IF_ERROR(Convert(rocksdb::DeleteFilesInRange(db_.get(), handle(family), &begin, &end,
                                                           /*include_end=*/false)));
    SG_ASSIGN_OR_RETURN(const auto leftover, NewView()->FirstKey(family, range));
    if (!leftover) return absl::OkStatus();
    SG_RETURN_IF_ERROR(Convert(db_->DeleteRange({}, handle(family), begin, end)));
    return Convert(db_->CompactRange({}, handle(family), &begin, &end));
  }

  fs::path NewScratchPath() override { return scratch_ / std::to_string(scratch_files_++); }

  uint64_t reads() const override { return reads_.load(std::memory_order_relaxed); }

  rocksdb::DB& db() { return *db_; }
  rocksdb::ColumnFamilyHandle* handle(Family family) { return handles_[static_cast<int>(family)]; }
  void CountReads(size_t count) { reads_.fetch_add(count, std::memory_order_relaxed); }

 private:
  const std::unique_ptr<rocksdb::DB> db_;
  const std::vector<rocksdb::ColumnFamilyHandle*> handles_;
  const fs::path scratch_;
  std::atomic<uint64_t> scratch_files_ = 0;
  std::atomic<uint64_t> reads_ = 0;
};

class RocksView final : public Database::View {
 public:
  explicit RocksView(RocksDatabase& database)
      : database_(database), snapshot_(database.db().GetSnapshot()) {}
  RocksView(const RocksView&) = delete;
  ~RocksView() override { database_.db().ReleaseSnapshot(snapshot_); }

  absl::Status Get(Family family, std::span<const std::string> keys,
                   ValueVisitor visit) const override {
    database_.CountReads(keys.size());
    rocksdb::ReadOptions options;
    options.snapshot = snapshot_;
    const std::vector<rocksdb::Slice> slices(keys.begin(), keys.end());
    std::vector<rocksdb::PinnableSlice> values(keys.size());
    std::vector<rocksdb::Status> statuses(keys.size());
    database_.db().MultiGet(options, database_.handle(family), keys.size(), slices.data(),
                            values.data(), statuses.data());
    for (size_t i = 0; i < keys.size(); ++i) {
      if (statuses[i].IsNotFound()) {
        SG_RETURN_IF_ERROR(visit(i, std::nullopt));
      } else {
        SG_RETURN_IF_ERROR(Convert(statuses[i]));
        SG_RETURN_IF_ERROR(visit(i, values[i].ToStringView()));
      }
    }
    return absl::OkStatus();
  }

  absl::Status Scan(Family family, const KeyRange& range, EntryVisitor visit) const override {
    const rocksdb::Slice end(range.end);
    const auto cursor = Seek(family, range.begin, end);
    for (; cursor->Valid(); cursor->Next()) {
      SG_RETURN_IF_ERROR(visit(cursor->key().ToStringView(), cursor->value().ToStringView()));
    }
    return Convert(cursor->status());
  }

  absl::StatusOr<std::optional<std::string>> FirstKey(Family family,
                                                      const KeyRange& range) const override {
    const rocksdb::Slice end(range.end);
    const auto cursor = Seek(family, range.begin, end);
    SG_RETURN_IF_ERROR(Convert(cursor->status()));
    if (!cursor->Valid()) return std::optional<std::string>();
    return std::optional(cursor->key().ToString());
  }

 private:
  // `end` must outlive the iterator.
  std::unique_ptr<rocksdb::Iterator> Seek(Family family, const std::string& begin,
                                          const rocksdb::Slice& end) const {
    database_.CountReads(1);
    rocksdb::ReadOptions options;
    options.snapshot = snapshot_;
    options.iterate_upper_bound = &end;
    options.fill_cache = false;
    std::unique_ptr<rocksdb::Iterator> cursor(
        database_.db().NewIterator(options, database_.handle(family)));
    cursor->Seek(begin);
    return cursor;
  }

  RocksDatabase& database_;
  const rocksdb::Snapshot* const snapshot_;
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
      writer_.emplace(rocksdb::EnvOptions(), database_.db().GetOptions(handle_), handle_,
                      /*invalidate_page_cache=*/false);
      paths_.push_back(database_.NewScratchPath());
      SG_RETURN_IF_ERROR(Convert(writer_->Open(paths_.back())));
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
    return Convert(database_.db().IngestExternalFile(handle_, paths_, options));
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

std::shared_ptr<const Database::View> RocksDatabase::NewView() {
  return std::make_shared<RocksView>(*this);
}

std::unique_ptr<Database::Loader> RocksDatabase::NewLoader(Family family) {
  return std::make_unique<RocksLoader>(*this, family);
}

// Reads without the lock and without writing. Empty if the database has no format yet.
absl::StatusOr<std::string> StoredFormat(const fs::path& directory) {
  std::error_code error;
  if (!fs::exists(directory / "CURRENT", error)) return "";
  rocksdb::Options options;
  options.max_open_files = 64;
  rocksdb::DB* opened = nullptr;
  SG_RETURN_IF_ERROR(Convert(rocksdb::DB::OpenForReadOnly(options, directory, &opened)));
  const std::unique_ptr<rocksdb::DB> db(opened);
  std::string format;
  const rocksdb::Status status = db->Get({}, kFormatKey, &format);
  if (!status.IsNotFound()) SG_RETURN_IF_ERROR(Convert(status));
  return format;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::Open(const fs::path& directory,
                                                         std::string_view format,
                                                         size_t block_cache_bytes) {
  const auto refuse = [&](const std::string& cause) {
    return Error(absl::StatusCode::kFailedPrecondition, "cannot open the store in %s: %s",
                 Quoted(directory.string()), cause);
  };
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) return refuse(error.message() + "; choose a directory that this user can write to");
  SG_ASSIGN_OR_RETURN(const std::string stored, StoredFormat(directory));
  if (!stored.empty() && stored != format) {
    return refuse(absl::StrFormat("it has format %s and this program reads format %s; upgrade it",
                                  Quoted(stored), Quoted(format)));
  }

  rocksdb::DBOptions options;
  options.create_if_missing = true;
  options.create_missing_column_families = true;
  options.max_open_files = 512;
  options.info_log_level = rocksdb::WARN_LEVEL;
  options.keep_log_file_num = 4;
  options.max_log_file_size = 16 << 20;
  // The default silently drops all that follows damage in the log. Only a torn last write, which
  // was never acknowledged, may be dropped.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  const auto cache = rocksdb::NewLRUCache(block_cache_bytes);
  std::vector<rocksdb::ColumnFamilyDescriptor> families;
  families.reserve(kFamilyNames.size());
  for (size_t i = 0; i < kFamilyNames.size(); ++i) {
    families.emplace_back(kFamilyNames[i], FamilyOptions(static_cast<Family>(i), cache));
  }
  rocksdb::DB* db = nullptr;
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  const rocksdb::Status status = rocksdb::DB::Open(options, directory, families, &handles, &db);
  if (status.IsIOError()) {
    return refuse(Printable(status.ToString()) +
                  "; check that no other server uses it and that this user can write to it");
  }
  SG_RETURN_IF_ERROR(Convert(status));
  const fs::path scratch = directory / "scratch";
  auto database = std::make_unique<RocksDatabase>(db, std::move(handles), scratch);

  fs::remove_all(scratch, error);
  if (!error) fs::create_directory(scratch, error);
  if (error) return refuse(error.message());
  if (stored.empty()) {
    const Change stamp{Family::kCatalog, kFormatKey, std::string(format)};
    SG_RETURN_IF_ERROR(database->Write({&stamp, 1}));
  }
  return database;
}

}  // namespace snapgraph
