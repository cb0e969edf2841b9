#include "storage/kv/rocks/instance.h"

#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/file_system.h>
#include <rocksdb/sst_file_manager.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <set>
#include <string>
#include <utility>

#include "base/text.h"
#include "storage/kv/keys.h"
#include "storage/kv/rocks/eraser.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/files/parallel_reads.h"
#include "storage/kv/rocks/files/recovery.h"
#include "storage/kv/rocks/files/space.h"
#include "storage/kv/rocks/options.h"
#include "storage/kv/rocks/status.h"
#include "storage/kv/rocks/view.h"

namespace snapgraph::rocks {
namespace {

namespace fs = std::filesystem;

constexpr std::array kFamilyNames = {"default",  "nodes",   "index", "rows",
                                     "receipts", "results", "log"};

std::vector<rocksdb::ColumnFamilyDescriptor> Families(size_t block_cache_bytes) {
  const auto cache = rocksdb::NewLRUCache(block_cache_bytes);
  std::vector<rocksdb::ColumnFamilyDescriptor> families;
  families.reserve(kFamilyNames.size());
  for (size_t i = 0; i < kFamilyNames.size(); ++i) {
    families.emplace_back(kFamilyNames[i], FamilyOptions(static_cast<Family>(i), cache));
    families.back().options.compaction_filter_factory = std::make_shared<Eraser>();
  }
  return families;
}

// Opens those of our families that exist, read-only.
absl::StatusOr<std::unique_ptr<Instance>> OpenExisting(const fs::path& directory,
                                                       const Recovery& recovery,
                                                       const ReadSettings& reads) {
  auto instance = std::make_unique<Instance>();
  instance->read_only_env = rocksdb::NewCompositeEnv(WithParallelReads(recovery.file_system));
  rocksdb::DBOptions options = DatabaseOptions();
  options.create_if_missing = options.create_missing_column_families = false;
  options.use_direct_reads = reads.direct;
  options.env = instance->read_only_env.get();
  if (reads.hold_tables) options.max_open_files = -1;
  std::vector<std::string> names;
  SG_RETURN_IF_ERROR(ConvertAtStart(rocksdb::DB::ListColumnFamilies(options, directory, &names)));
  std::vector<rocksdb::ColumnFamilyDescriptor> families = Families(reads.block_cache_bytes);
  std::erase_if(families,
                [&](const auto& family) { return std::ranges::count(names, family.name) == 0; });
  rocksdb::DB* db = nullptr;
  SG_RETURN_IF_ERROR(ConvertAtStart(
      rocksdb::DB::OpenForReadOnly(options, directory, families, &instance->families, &db)));
  instance->db.reset(db);
  return instance;
}

std::set<std::string> LiveTables(rocksdb::DB& db) {
  std::vector<rocksdb::LiveFileMetaData> tables;
  db.GetLiveFilesMetaData(&tables);
  std::set<std::string> names;
  for (const rocksdb::LiveFileMetaData& table : tables) names.insert(table.relative_filename);
  return names;
}

// Reads all that a store cannot start without. Returns false if its creation never finished.
absl::StatusOr<bool> CheckContents(const Instance& instance, const StoreFormat& format,
                                   bool read_only) {
  rocksdb::DB& db = *instance.db;
  std::string stored;
  const rocksdb::Status status = db.Get({}, kFormatKey, &stored);
  if (status.IsNotFound()) {
    if (BytesOfFiles(db.GetName(), IsTable) == 0) return false;
    return DamagedAtStart("it has tables but no catalog");
  }
  SG_RETURN_IF_ERROR(ConvertAtStart(status));
  if (stored != format.name) {
    std::atomic<uint64_t> reads = 0;
    SG_RETURN_IF_ERROR(
        format.accept_other({stored, db.GetName(), *NewView(db, instance.families, reads),
                             instance.families.size(), db.GetLatestSequenceNumber(), read_only}));
    return true;
  }
  if (instance.families.size() < kFamilyNames.size())
    return DamagedAtStart("its manifest lacks a column family");
  for (const auto& [family, prefix] :
       {std::pair(Family::kCatalog, std::string_view()), std::pair(Family::kResults, kJobPrefix)}) {
    const std::unique_ptr<rocksdb::Iterator> cursor(
        db.NewIterator(ScanOptions(), instance.families[static_cast<size_t>(family)]));
    for (cursor->Seek(prefix); cursor->Valid() && cursor->key().starts_with(prefix);)
      cursor->Next();
    SG_RETURN_IF_ERROR(ConvertAtStart(cursor->status()));
  }
  return true;
}

// What a crash left of imports and compactions may be what fills the disk, so it counts as room.
absl::Status MakeRoomToStart(const fs::path& directory, rocksdb::DB* db) {
  const std::set<std::string> live = db ? LiveTables(*db) : std::set<std::string>();
  const auto is_garbage = [&](const std::string& name) {
    return IsTable(name) && !live.contains(name);
  };
  const fs::path scratch = directory / kScratchFolder;
  const uint64_t garbage = BytesOfFiles(directory, is_garbage) +
                           BytesOfFiles(scratch, [](const std::string&) { return true; });
  const uint64_t needed = (db ? BytesToFlush(*db) : 0) + BytesOfFiles(directory, IsManifest) +
                          3 * kHeadroomBytes;  // Also for two copies of RocksDB's options.
  const uint64_t free = FreeBytes(directory);
  if (needed > garbage && free < needed - garbage) {
    return Error(absl::StatusCode::kResourceExhausted,
                 "its disk is full; free %d KiB, or start with --read-only",
                 (needed - garbage - free) / 1024 + 1);
  }
  std::error_code error;
  if (free < needed) {
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, error)) {
      if (is_garbage(entry.path().filename())) fs::remove(entry, error);
    }
  }
  fs::remove_all(scratch, error);
  if (!error) fs::create_directory(scratch, error);
  return error ? ConvertAtStart(rocksdb::Status::IOError(error.message())) : absl::OkStatus();
}

absl::Status OpenFamilies(const fs::path& directory, const Recovery& recovery,
                          const ReadSettings& reads, Instance& instance) {
  SG_ASSIGN_OR_RETURN(
      const auto file_system,
      WithSyncedLengths(WithHeadroom(recovery.file_system, directory), directory, recovery.synced));
  rocksdb::DBOptions options = DatabaseOptions();
  options.use_direct_reads = reads.direct;
  // On a small disk, what is in the logs must still fit in the reserve when it is flushed.
  const uint64_t reserve = ReserveBytes(directory);
  if (reserve < options.max_total_wal_size) options.max_total_wal_size = reserve / 3;
  instance.guard = std::make_unique<FailStop>(WithParallelReads(file_system), options);
  rocksdb::DB* db = nullptr;
  SG_RETURN_IF_ERROR(ConvertAtStart(rocksdb::DB::Open(
      options, directory, Families(reads.block_cache_bytes), &instance.families, &db)));
  instance.db.reset(db);
  // Once a compaction has found the disk full, any other would by default need 64 MB to spare.
  db->GetDBOptions().sst_file_manager->SetCompactionBufferSize(kHeadroomBytes);
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Instance>> StartWriter(
    const fs::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) {
    return absl::FailedPreconditionError(error.message() +
                                         "; choose a directory that this user can write to");
  }
  auto instance = std::make_unique<Instance>();
  SG_ASSIGN_OR_RETURN(instance->lock, DirectoryLock::Take(directory, /*to_write=*/true));
  SG_ASSIGN_OR_RETURN(const Recovery recovery, PlanRecovery(file_system, directory));

  // RocksDB changes files before it has read them all, so a read-only trial comes first.
  std::unique_ptr<Instance> trial;
  bool created = false;
  if (recovery.exists) {
    SG_ASSIGN_OR_RETURN(
        trial, OpenExisting(directory, recovery,
                            {reads.block_cache_bytes, reads.direct, /*hold_tables=*/false}));
    SG_ASSIGN_OR_RETURN(created, CheckContents(*trial, format, /*read_only=*/false));
  }
  SG_RETURN_IF_ERROR(MakeRoomToStart(directory, trial ? trial->db.get() : nullptr));
  trial.reset();

  SG_RETURN_IF_ERROR(OpenFamilies(directory, recovery, reads, *instance));
  if (created) return instance;
  SyncParents(directory);
  rocksdb::WriteOptions synced;
  synced.sync = true;
  SG_RETURN_IF_ERROR(ConvertAtStart(instance->db->Put(synced, kFormatKey, format.name)));
  return instance;
}

absl::StatusOr<std::unique_ptr<Instance>> StartReader(
    const fs::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  absl::Status none = absl::FailedPreconditionError(
      "there is none to serve read-only; restore a backup into it first");
  if (std::error_code error; !fs::exists(directory, error) && !error) return none;
  SG_ASSIGN_OR_RETURN(auto lock, DirectoryLock::Take(directory, /*to_write=*/false));
  SG_ASSIGN_OR_RETURN(const Recovery recovery, PlanRecovery(file_system, directory));
  if (!recovery.exists) return none;
  SG_ASSIGN_OR_RETURN(auto instance, OpenExisting(directory, recovery, reads));
  SG_ASSIGN_OR_RETURN(const bool created, CheckContents(*instance, format, /*read_only=*/true));
  if (!created) return none;
  instance->lock = std::move(lock);
  return instance;
}

absl::StatusOr<std::unique_ptr<Instance>> NameDirectory(
    const fs::path& directory, absl::StatusOr<std::unique_ptr<Instance>> instance) {
  if (instance.ok()) return instance;
  return Error(instance.status().code(), "cannot open the store in %s: %s",
               Quoted(directory.string()), instance.status().message());
}

}  // namespace

Instance::Instance() = default;

Instance::~Instance() {
  for (rocksdb::ColumnFamilyHandle* family : families) db->DestroyColumnFamilyHandle(family);
}

absl::StatusOr<std::unique_ptr<Instance>> OpenToWrite(
    const fs::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  return NameDirectory(directory, StartWriter(directory, format, reads, file_system));
}

absl::StatusOr<std::unique_ptr<Instance>> OpenToRead(
    const fs::path& directory, const StoreFormat& format, const ReadSettings& reads,
    const std::shared_ptr<rocksdb::FileSystem>& file_system) {
  return NameDirectory(directory, StartReader(directory, format, reads, file_system));
}

}  // namespace snapgraph::rocks
