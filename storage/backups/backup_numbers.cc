#include "storage/backups/backup_numbers.h"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "storage/kv/rocks/files/listing.h"

namespace snapgraph::rocks {
namespace {

using rocksdb::IOStatus;

constexpr std::string_view kLastBackupPrefix = "LAST_BACKUP-";

uint64_t LastBackupNumber(const std::filesystem::path& directory) {
  uint64_t last = 0;
  std::error_code ignored;  // The engine reports it.
  for (const auto& entry : std::filesystem::directory_iterator(directory, ignored)) {
    const std::string name = entry.path().filename();
    uint64_t id = 0;
    if (name.starts_with(kLastBackupPrefix) &&
        absl::SimpleAtoi(name.substr(kLastBackupPrefix.size()), &id)) {
      last = std::max(last, id);
    }
  }
  return last;
}

// Shows one more file in the folder that describes the backups.
class UsedNumberFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  explicit UsedNumberFileSystem(std::filesystem::path phantom)
      : FileSystemWrapper(Default()), phantom_(std::move(phantom)) {}

  const char* Name() const override { return "snapgraph.UsedNumbers"; }

  IOStatus GetChildren(const std::string& folder, const rocksdb::IOOptions& options,
                       std::vector<std::string>* names, rocksdb::IODebugContext* debug) override {
    IOStatus status = target()->GetChildren(folder, options, names, debug);
    if (folder / phantom_.filename() == phantom_) names->push_back(phantom_.filename());
    return status;
  }

  IOStatus NewSequentialFile(const std::string& path, const rocksdb::FileOptions& options,
                             std::unique_ptr<rocksdb::FSSequentialFile>* file,
                             rocksdb::IODebugContext* debug) override {
    return path == phantom_ ? IOStatus::Corruption("deleted")
                            : target()->NewSequentialFile(path, options, file, debug);
  }

 private:
  const std::filesystem::path phantom_;
};

}  // namespace

rocksdb::Status NoteBackupNumber(const std::filesystem::path& directory, uint64_t id) {
  const uint64_t last = LastBackupNumber(directory);
  if (id <= last) return rocksdb::Status::OK();
  rocksdb::FileSystem& file_system = *rocksdb::FileSystem::Default();
  const auto path = [&](uint64_t number) {
    return directory / std::string(kLastBackupPrefix).append(std::to_string(number));
  };
  const IOStatus status = last == 0 ? rocksdb::WriteStringToFile(&file_system, "", path(id))
                                    : file_system.RenameFile(path(last), path(id), {}, nullptr);
  return status.ok() ? SyncDirectory(file_system, directory) : status;
}

std::unique_ptr<rocksdb::Env> NewEnvWithUsedNumbers(const std::filesystem::path& directory) {
  const uint64_t last = LastBackupNumber(directory);
  const std::filesystem::path meta = directory / "meta" / std::to_string(last);
  if (std::error_code ignored; last == 0 || std::filesystem::exists(meta, ignored))
    return rocksdb::NewCompositeEnv(rocksdb::FileSystem::Default());
  return rocksdb::NewCompositeEnv(std::make_shared<UsedNumberFileSystem>(meta));
}

}  // namespace snapgraph::rocks
