#include "storage/backups/backups.h"

#include <rocksdb/db.h>
#include <rocksdb/utilities/backup_engine.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <string>
#include <system_error>

#include "base/text.h"
#include "storage/backups/backup_numbers.h"
#include "storage/backups/ownership.h"
#include "storage/kv/bytes.h"
#include "storage/kv/rocks/files/listing.h"
#include "storage/kv/rocks/status.h"
#include "storage/local/lineage.h"
#include "storage/local/membership.h"
#include "storage/migration/formats.h"

namespace snapgraph {
namespace {

constexpr ReadSettings kBackupReads{.block_cache_bytes = size_t{8} << 20, .hold_tables = false};

absl::Status DamagedBackup(const std::string& cause) {
  return Error(absl::StatusCode::kDataLoss,
               "the backup, or the store that it copied, is damaged (%s); verify the backups, "
               "and delete those that fail, since they share files",
               cause);
}

// Unlike the store's own errors, these are about another disk and have other remedies.
absl::Status BackupStatus(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  const std::string cause = Printable(status.ToString());
  if (status.IsCorruption() || status.IsNotFound() || status.IsPathNotFound()) {
    return DamagedBackup(cause);
  }
  return Error(status.IsNoSpace() ? absl::StatusCode::kResourceExhausted
                                  : absl::StatusCode::kFailedPrecondition,
               "cannot use the backup directory (%s); check its free space and its owner, and that "
               "no other server is writing to it",
               cause);
}

template <class Engine>
absl::StatusOr<std::unique_ptr<Engine>> OpenBackups(const std::filesystem::path& directory,
                                                    rocksdb::Env* backup_env = nullptr) {
  if (std::error_code ignored; !std::filesystem::is_directory(directory, ignored)) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "there is no directory %s; check --backups, and that its disk is mounted",
                 Quoted(directory.string()));
  }
  Engine* engine = nullptr;
  SG_RETURN_IF_ERROR(BackupStatus(Engine::Open(rocksdb::BackupEngineOptions(directory, backup_env),
                                               rocksdb::Env::Default(), &engine)));
  return std::unique_ptr<Engine>(engine);
}

// An engine that may write deletes the files of any backup that another is still making.
absl::Status WithLockedBackups(const std::filesystem::path& directory,
                               absl::FunctionRef<absl::Status()> use) {
  rocksdb::Env& env = *rocksdb::Env::Default();
  rocksdb::FileLock* lock = nullptr;
  if (const rocksdb::Status locked = env.LockFile(directory / "LOCK", &lock); !locked.ok()) {
    if (locked.ToString().ends_with(std::generic_category().message(EAGAIN)))
      return absl::UnavailableError("another server is making or deleting a backup; retry");
    return BackupStatus(rocksdb::Status::IOError(locked.ToString()));
  }
  absl::Status status = use();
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

// Opens the backup where it lies, as a replica would.
absl::Status LoadBackup(const rocksdb::BackupInfo& info, ColumnCheck check_column, Backup& backup) {
  SG_ASSIGN_OR_RETURN(const auto database,
                      OpenInCurrentFormat(info.name_for_open, /*read_only=*/true, kBackupReads,
                                          info.env_for_open->GetFileSystem()));
  // The files' checksums were taken as they were copied, so only the blocks' own show damage that
  // the store already had.
  SG_RETURN_IF_ERROR(database->LendForBackup([&](rocksdb::DB& db) {
    backup.changes = db.GetLatestSequenceNumber();
    return rocks::Convert(db.VerifyChecksum());
  }));
  SG_ASSIGN_OR_RETURN(const auto membership, ReadMembership(*database));
  if (membership) backup.position = membership->position();
  SG_ASSIGN_OR_RETURN(backup.graphs, VerifyGraphs(*database, check_column));
  return absl::OkStatus();
}

absl::StatusOr<Backup> VerifyBackup(const rocksdb::BackupEngineReadOnlyBase& engine,
                                    rocksdb::BackupID id, ColumnCheck check_column) {
  SG_RETURN_IF_ERROR(BackupStatus(engine.VerifyBackup(id, /*verify_with_checksum=*/true)));
  rocksdb::BackupInfo info;
  SG_RETURN_IF_ERROR(BackupStatus(engine.GetBackupInfo(id, &info, /*include_file_details=*/true)));
  Backup backup{id, info.timestamp, info.size};
  absl::Status status = LoadBackup(info, check_column, backup);
  if (status.ok()) return backup;
  if (!absl::IsDataLoss(status)) return status;
  // The remedy that follows the cause is a store's, and not a backup's.
  return DamagedBackup(std::string(status.message().substr(0, status.message().find("; "))));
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

// Returns the new backup's id, and the changes that it must hold.
absl::StatusOr<Backup> CopyDatabase(const std::filesystem::path& directory, Database& database,
                                    const Cancellation& cancellation) {
  const std::unique_ptr<rocksdb::Env> env = rocks::NewEnvWithUsedNumbers(directory);
  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngine>(directory, env.get()));
  SG_ASSIGN_OR_RETURN(const std::string mark, rocks::ClaimBackups(database, *engine));
  rocksdb::CreateBackupOptions options;
  options.flush_before_backup = database.CheckSpace().ok();  // Memory is sounder than the log.
  options.progress_callback = [&] {
    if (!cancellation.Check().ok()) engine->StopBackup();
  };
  rocksdb::BackupID id = 0;
  uint64_t changes = 0;
  SG_RETURN_IF_ERROR(database.LendForBackup([&](rocksdb::DB& db) {
    changes = db.GetLatestSequenceNumber();
    const rocksdb::Status status = engine->CreateNewBackupWithMetadata(options, &db, mark, &id);
    if (!status.ok()) SG_RETURN_IF_ERROR(cancellation.Check());
    return BackupStatus(status);
  }));
  SG_RETURN_IF_ERROR(BackupStatus(rocks::NoteBackupNumber(directory, id)));
  return Backup{.id = id, .changes = changes};
}

absl::Status PrepareRestored(const std::filesystem::path& folder, uint64_t newest_backup) {
  SG_ASSIGN_OR_RETURN(const auto database,
                      OpenInCurrentFormat(folder, /*read_only=*/false, kBackupReads));
  SG_RETURN_IF_ERROR(SetInheritedBackup(*database, newest_backup));
  return RaiseRevisionFloor(*database);
}

}  // namespace

absl::Status Backups::Prepare() {
  std::error_code ignored;  // The lock reports it.
  std::filesystem::create_directories(directory_, ignored);
  const absl::Status opened = WithLockedBackups(
      directory_, [&] { return OpenBackups<rocksdb::BackupEngine>(directory_).status(); });
  if (!absl::IsUnavailable(opened)) SG_RETURN_IF_ERROR(opened);  // Else another server has.
  rocks::SyncParents(directory_);
  return List().status();
}

absl::StatusOr<Backup> Backups::Create(Database& database, std::optional<uint32_t> keep,
                                       ColumnCheck check_column, const Cancellation& cancellation) {
  absl::StatusOr<Backup> backup;
  SG_RETURN_IF_ERROR(WithLockedBackups(directory_, [&]() -> absl::Status {
    SG_ASSIGN_OR_RETURN(const Backup copy, CopyDatabase(directory_, database, cancellation));
    const auto id = static_cast<rocksdb::BackupID>(copy.id);
    SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngine>(directory_));
    backup = VerifyBackup(*engine, id, check_column);
    if (backup.ok() && backup->changes < copy.changes)
      backup = Damaged("its log lacks the latest writes");
    if (!backup.ok()) {
      engine->DeleteBackup(id).PermitUncheckedError();
      return backup.status();
    }
    newest_time_ = backup->time;
    if (!keep) return absl::OkStatus();
    if (const absl::Status status = CheckNoneIsIncomplete(*engine, std::nullopt); !status.ok())
      return Error(status.code(), "backup %d was made, but %s", id, status.message());
    return BackupStatus(engine->PurgeOldBackups(*keep));
  }));
  return backup;
}

absl::StatusOr<std::vector<Backup>> Backups::List() {
  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngineReadOnly>(directory_));
  std::vector<Backup> backups = ListBackups(*engine);
  newest_time_ = backups.empty() ? 0 : std::ranges::max(backups, {}, &Backup::time).time;
  return backups;
}

absl::StatusOr<Backup> Backups::Verify(std::optional<uint64_t> id, ColumnCheck check_column) const {
  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngineReadOnly>(directory_));
  SG_ASSIGN_OR_RETURN(const rocksdb::BackupID found, FindBackup(*engine, id));
  return VerifyBackup(*engine, found, check_column);
}

absl::Status Backups::Delete(uint64_t id) {
  SG_RETURN_IF_ERROR(WithLockedBackups(directory_, [&]() -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngine>(directory_));
    SG_ASSIGN_OR_RETURN(const rocksdb::BackupID found, FindBackup(*engine, id));
    SG_RETURN_IF_ERROR(CheckNoneIsIncomplete(*engine, id));
    SG_RETURN_IF_ERROR(BackupStatus(rocks::NoteBackupNumber(directory_, id)));
    return BackupStatus(engine->DeleteBackup(found));
  }));
  return List().status();
}

absl::StatusOr<Backup> Backups::Restore(std::optional<uint64_t> id,
                                        const std::filesystem::path& folder,
                                        ColumnCheck check_column) const {
  const auto refuse = [&](const std::string& cause) {
    return Error(absl::StatusCode::kFailedPrecondition, "cannot restore into %s: %s",
                 Quoted(folder.parent_path().string()), cause);
  };
  std::error_code error;
  if (std::filesystem::exists(folder, error))
    return refuse("it holds a store; move that aside, or name another directory");

  SG_ASSIGN_OR_RETURN(const auto engine, OpenBackups<rocksdb::BackupEngineReadOnly>(directory_));
  SG_ASSIGN_OR_RETURN(const rocksdb::BackupID found, FindBackup(*engine, id));
  SG_ASSIGN_OR_RETURN(Backup backup, VerifyBackup(*engine, found, check_column));
  const std::filesystem::path partial = folder.string() + ".partial";
  std::filesystem::remove_all(partial, error);
  if (!error) std::filesystem::create_directories(partial, error);
  if (error) return refuse(error.message());
  const rocksdb::Status copied = engine->RestoreDBFromBackup(found, partial, partial);
  absl::Status status = copied.ok() ? PrepareRestored(partial, ListBackups(*engine).front().id)
                                    : refuse(Printable(copied.ToString()));
  if (!status.ok()) {
    std::filesystem::remove_all(partial, error);
    return status;
  }
  std::filesystem::rename(partial, folder, error);
  if (error) return refuse(error.message());
  rocks::SyncParents(folder);
  return backup;
}

}  // namespace snapgraph
