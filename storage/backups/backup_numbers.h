// BackupEngine gives a new backup the number after the highest that it finds, and so would use a
// deleted backup's again. The highest ever is kept in the name of an empty file, LAST_BACKUP-7,
// which a full disk cannot refuse. The caller holds the directory's lock.

#ifndef SNAPGRAPH_STORAGE_BACKUPS_BACKUP_NUMBERS_H_
#define SNAPGRAPH_STORAGE_BACKUPS_BACKUP_NUMBERS_H_

#include <cstdint>
#include <filesystem>
#include <memory>

namespace rocksdb {
class Env;
class Status;
}  // namespace rocksdb

namespace snapgraph::rocks {

// Durably notes that the numbers up to `id` are used.
rocksdb::Status NoteBackupNumber(const std::filesystem::path& directory, uint64_t id);

// An environment in which the engine finds the highest number in use: if that backup was deleted,
// it seems to be there, damaged.
std::unique_ptr<rocksdb::Env> NewEnvWithUsedNumbers(const std::filesystem::path& directory);

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_BACKUPS_BACKUP_NUMBERS_H_
