#include "storage/backups.h"

#include <rocksdb/db.h>
#include <rocksdb/utilities/backup_engine.h>

#include <algorithm>
#include <memory>
#include <random>
#include <string>

#include "base/text.h"
#include "storage/bytes.h"
#include "storage/keys.h"
#include "storage/rocks/files.h"
#include "storage/rocks/options.h"

namespace snapgraph {
namespace {

// Unlike the store's own errors, these are about another disk and have other remedies.
absl::Status BackupStatus(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  const std::string cause = Printable(status.ToString());
  if (status.IsCorruption() || status.IsNotFound() || status.IsPathNotFound()) {
    return Error(absl::StatusCode::kDataLoss,
                 "the backup, or the store that it copied, is damaged (%s); verify the backups, "
                 "and delete those that fail, since they share files",
                 cause);
  }
  return Error(status.IsNoSpace() ? absl::StatusCode::kResourceExhausted
                                  : absl::StatusCode::kFailedPrecondition,
               "cannot use the backup directory (%s); check its free space and its owner, and that "
               "no other server is writing to it",
               cause);
}

template <class Engine>
absl::StatusOr<std::unique_ptr<Engine>> OpenBackups(const std::filesystem::path& directory) {
  if (std::error_code ignored; !std::filesystem::is_directory(directory, ignored)) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "there is no directory %s; check --backups, and that its disk is mounted",
                 Quoted(directory.string()));
  }
  Engine* engine = nullptr;
  SG_RETURN_IF_ERROR(BackupStatus(
      Engine::Open(rocksdb::BackupEngineOptions(directory), rocksdb::Env::Default(), &engine)));
  return std::unique_ptr<Engine>(engine);
}

// An engine that may write deletes the files of any backup that another is still making.
absl::Status WithLockedBackups(const std::filesystem::path& directory,
                               absl::FunctionRef<absl::Status(rocksdb::BackupEngine&)> use) {
  rocksdb::Env& env = *rocksdb::Env::Default();
  rocksdb::FileLock* lock = nullptr;
  if (const rocksdb::Status locked = env.LockFile(directory / "LOCK", &lock); !locked.ok())
    return BackupStatus(rocksdb::Status::IOError(locked.ToString()));
  auto engine = OpenBackups<rocksdb::BackupEngine>(directory);
  absl::Status status = engine.ok() ? use(**engine) : engine.status();
  if (engine.ok()) engine->reset();
  status.Update(BackupStatus(env.UnlockFile(lock)));
  return status;
}

std::vector<Backup> ListBackups(const rocksdb::BackupEngineReadOnlyBase& engine) {
  std::vector<rocksdb::BackupInfo> sound;
  std::vector<rocksdb::BackupID> damaged;
  engine.GetBackupInfo(&sound);
  engine.GetCorruptedBackups(&damaged);
  std::vector<Backup> backups;
  backups.reserve(sound.size() + damaged.size());
  for (const rocksdb::BackupInfo& info : sound)
    backups.push_back({info.backup_id, info.timestamp, info.size});
  for (const rocksdb::BackupID id : damaged) backups.push_back({id});
  std::ranges::sort(backups, std::greater(), &Backup::id);
  return backups;
}

absl::StatusOr<rocksdb::BackupID> FindBackup(const rocksdb::BackupEngineReadOnlyBase& engine,
                                             std::optional<uint64_t> id) {
  for (const Backup& backup : ListBackups(engine)) {
    if (!id || backup.id == id) return static_cast<rocksdb::BackupID>(backup.id);
  }
  return Error(absl::StatusCode::kNotFound,
               "there is no backup%s; list the backups, and check their directory",
               id ? absl::StrFormat(" %d", *id) : "");
}

absl::StatusOr<std::vector<GraphRecord>> ReadCatalog(rocksdb::DB& db) {
  std::vector<GraphRecord> graphs;
  const std::unique_ptr<rocksdb::Iterator> cursor(db.NewIterator({}));
  for (cursor->Seek(kGraphPrefix); cursor->Valid() && cursor->key().starts_with(kGraphPrefix);
       cursor->Next()) {
    SG_ASSIGN_OR_RETURN(graphs.emplace_back(),
                        DecodeRecord(cursor->key().ToStringView().substr(kGraphPrefix.size()),
                                     cursor->value().ToStringView()));
  }
  SG_RETURN_IF_ERROR(BackupStatus(cursor->status()));
  return graphs;
}

// The files' checksums were taken as they were copied, so only the blocks' own show damage that the
// store already had.
absl::StatusOr<Backup> VerifyBackup(const rocksdb::BackupEngineReadOnlyBase& engine,
                                    rocksdb::BackupID id) {
  SG_RETURN_IF_ERROR(BackupStatus(engine.VerifyBackup(id, /*verify_with_checksum=*/true)));
  rocksdb::BackupInfo info;
  SG_RETURN_IF_ERROR(BackupStatus(engine.GetBackupInfo(id, &info, /*include_file_details=*/true)));
  rocksdb::DBOptions options = rocks::DatabaseOptions();
  options.create_if_missing = options.create_missing_column_families = false;
  options.env = info.env_for_open.get();
  std::vector<std::string> names;
  SG_RETURN_IF_ERROR(
      BackupStatus(rocksdb::DB::ListColumnFamilies(options, info.name_for_open, &names)));
  std::vector<rocksdb::ColumnFamilyDescriptor> families;
  families.reserve(names.size());
  for (const std::string& name : names) families.emplace_back(name, rocksdb::ColumnFamilyOptions());
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  rocksdb::DB* opened = nullptr;
  SG_RETURN_IF_ERROR(BackupStatus(
      rocksdb::DB::OpenForReadOnly(options, info.name_for_open, families, &handles, &opened)));
  const std::unique_ptr<rocksdb::DB> db(opened);
  for (rocksdb::ColumnFamilyHandle* handle : handles) db->DestroyColumnFamilyHandle(handle);
  SG_RETURN_IF_ERROR(BackupStatus(db->VerifyChecksum()));
  SG_ASSIGN_OR_RETURN(std::vector<GraphRecord> graphs, ReadCatalog(*db));
  return Backup{id, info.timestamp, info.size, std::move(graphs), db->GetLatestSequenceNumber()};
}

// Made at a store's first backup, and kept by a restore. A server that came up on an empty disk
// must not push out the backups of the one that was lost.
absl::StatusOr<std::string> CheckIdentity(Database& database, const rocksdb::BackupEngine& engine) {
  const std::string key(kIdentityKey);
  SG_ASSIGN_OR_RETURN(uint64_t identity, ReadNumber(*database.Latest(), Family::kCatalog, key));
  if (identity == 0) {
    std::random_device random;
    identity = std::uniform_int_distribution<uint64_t>(1)(random);
    SG_RETURN_IF_ERROR(database.Write(
        std::array<Database::Change, 1>{{{Family::kCatalog, key, EncodeNumber(identity)}}}));
  }
  std::string text = std::to_string(identity);
  std::vector<rocksdb::BackupInfo> backups;
  engine.GetBackupInfo(&backups);
  if (std::ranges::count(backups, text, &rocksdb::BackupInfo::app_metadata) == std::ssize(backups))
    return text;
  return absl::FailedPreconditionError(
      "the directory holds another store's backups; restore from them, delete them, or give "
      "--backups another");
}

// Any deletion also takes the files of a backup that lacks one, which may yet be put back.
absl::Status CheckNoneIsIncomplete(const rocksdb::BackupEngine& engine,
                                   std::optional<uint64_t> doomed) {
  std::vector<rocksdb::BackupID> damaged;
  engine.GetCorruptedBackups(&damaged);
  if (damaged.empty() || std::ranges::count(damaged, doomed) > 0) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition,
               "no backup was deleted, since backup %d is damaged; repair it, or delete it first",
               damaged[0]);
}

}  // namespace

absl::Status Backups::Prepare() {
  std::error_code ignored;  // The lock reports it.
  std::filesystem::create_directories(directory_, ignored);
  SG_RETURN_IF_ERROR(
      WithLockedBackups(directory_, [](rocksdb::BackupEngine&) { return absl::OkStatus(); }));
  rocks::SyncParents(directory_);
  return List().status();
}

absl::StatusOr<Backup> Backups::Create(Database& database, std::optional<uint32_t> keep,
                                       const Cancellation& cancellation) {
  absl::StatusOr<Backup> backup;
  SG_RETURN_IF_ERROR(
      WithLockedBackups(directory_, [&](rocksdb::BackupEngine& engine) -> absl::Status {
        SG_ASSIGN_OR_RETURN(const std::string identity, CheckIdentity(database, engine));
        rocksdb::CreateBackupOptions options;
        options.flush_before_backup =
            database.CheckSpace().ok();  // Memory is sounder than the log.
        options.progress_callback = [&] {
          if (!cancellation.Check().ok()) engine.StopBackup();
        };
        rocksdb::BackupID id = 0;
        uint64_t changes = 0;
        SG_RETURN_IF_ERROR(database.LendForBackup([&](rocksdb::DB& db) {
          changes = db.GetLatestSequenceNumber();
          const rocksdb::Status status =
              engine.CreateNewBackupWithMetadata(options, &db, identity, &id);
          if (!status.ok()) SG_RETURN_IF_ERROR(cancellation.Check());
          return BackupStatus(status);
        }));
        backup = VerifyBackup(engine, id);
        if (backup.ok() && backup->changes < changes)
          backup = Damaged("its log lacks the latest writes");
        if (!backup.ok()) {
          engine.DeleteBackup(id).PermitUncheckedError();
          return backup.status();
        }
        newest_time_ = backup->time;
        if (!keep) return absl::OkStatus();
        if (const absl::Status status = CheckNoneIsIncomplete(engine, std::nullopt); !status.ok())
          return Error(status.code(), "backup %d was made, but %s", id, status.message());
        return BackupStatus(engine.PurgeOldBackups(*keep));
      }));
  return backup;
}

absl::StatusOr<std::vector<Backup>> Backups::List() {
  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngineReadOnly>(directory_));
  std::vector<Backup> backups = ListBackups(*engine);
  newest_time_ = backups.empty() ? 0 : std::ranges::max(backups, {}, &Backup::time).time;
  return backups;
}

absl::StatusOr<Backup> Backups::Verify(std::optional<uint64_t> id) const {
  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngineReadOnly>(directory_));
  SG_ASSIGN_OR_RETURN(const rocksdb::BackupID found, FindBackup(*engine, id));
  return VerifyBackup(*engine, found);
}

absl::Status Backups::Delete(uint64_t id) {
  SG_RETURN_IF_ERROR(
      WithLockedBackups(directory_, [&](rocksdb::BackupEngine& engine) -> absl::Status {
        SG_ASSIGN_OR_RETURN(const rocksdb::BackupID found, FindBackup(engine, id));
        SG_RETURN_IF_ERROR(CheckNoneIsIncomplete(engine, id));
        return BackupStatus(engine.DeleteBackup(found));
      }));
  return List().status();
}

absl::StatusOr<Backup> Backups::Restore(std::optional<uint64_t> id,
                                        const std::filesystem::path& folder) const {
  const auto refuse = [&](const std::string& cause) {
    return Error(absl::StatusCode::kFailedPrecondition, "cannot restore into %s: %s",
                 Quoted(folder.parent_path().string()), cause);
  };
  std::error_code error;
  if (std::filesystem::exists(folder, error))
    return refuse("it holds a store; move that aside, or name another directory");

  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngineReadOnly>(directory_));
  SG_ASSIGN_OR_RETURN(const rocksdb::BackupID found, FindBackup(*engine, id));
  SG_ASSIGN_OR_RETURN(Backup backup, VerifyBackup(*engine, found));
  const std::filesystem::path partial = folder.string() + ".partial";
  std::filesystem::remove_all(partial, error);
  if (!error) std::filesystem::create_directories(partial, error);
  if (error) return refuse(error.message());
  if (const rocksdb::Status status = engine->RestoreDBFromBackup(found, partial, partial);
      !status.ok()) {
    std::filesystem::remove_all(partial, error);
    return refuse(Printable(status.ToString()));
  }
  std::filesystem::rename(partial, folder, error);
  if (error) return refuse(error.message());
  rocks::SyncParents(folder);
  return backup;
}

}  // namespace snapgraph
