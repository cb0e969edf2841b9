#include "storage/kv/rocks/files/listing.h"

#include <rocksdb/file_system.h>
#include <rocksdb/utilities/stackable_db.h>

#include <memory>
#include <string>
#include <vector>

namespace snapgraph::rocks {
namespace {

class Fenced final : public rocksdb::StackableDB {
 public:
  Fenced(rocksdb::DB& db, std::mutex& fence)
      : StackableDB(std::shared_ptr<rocksdb::DB>(&db, [](rocksdb::DB*) {})), fence_(fence) {}

  rocksdb::Status GetLiveFilesStorageInfo(
      const rocksdb::LiveFilesStorageInfoOptions& options,
      std::vector<rocksdb::LiveFileStorageInfo>* files) override {
    const std::lock_guard lock(fence_);
    rocksdb::Status status = db_->GetLiveFilesStorageInfo(options, files);
    // The copy of a manifest that has lost its end would pass for an earlier one.
    for (const rocksdb::LiveFileStorageInfo& file : *files) {
      std::error_code ignored;  // The copying reports it.
      if (file.file_type == rocksdb::kDescriptorFile &&
          std::filesystem::file_size(file.directory + "/" + file.relative_filename, ignored) <
              file.size)
        return rocksdb::Status::Corruption("the manifest is cut short");
    }
    return status;
  }

 private:
  std::mutex& fence_;
};

}  // namespace

uint64_t BytesOfFiles(const std::filesystem::path& directory,
                      absl::FunctionRef<bool(const std::string&)> matches) {
  uint64_t total = 0;
  std::error_code error;  // A file may be deleted at any moment.
  for (const auto& entry : std::filesystem::directory_iterator(directory, error)) {
    if (!matches(entry.path().filename())) continue;
    if (const uint64_t bytes = entry.file_size(error); !error) total += bytes;
  }
  return total;
}

rocksdb::IOStatus SyncDirectory(rocksdb::FileSystem& file_system,
                                const std::filesystem::path& directory) {
  std::unique_ptr<rocksdb::FSDirectory> opened;
  const rocksdb::IOStatus status = file_system.NewDirectory(directory, {}, &opened, nullptr);
  return status.ok() ? opened->Fsync({}, nullptr) : status;
}

void SyncParents(const std::filesystem::path& directory) {
  std::error_code ignored;
  for (std::filesystem::path path = std::filesystem::canonical(directory, ignored);
       path.has_relative_path();) {
    path = path.parent_path();
    SyncDirectory(*rocksdb::FileSystem::Default(), path).PermitUncheckedError();
  }
}

absl::Status WithFencedFiles(rocksdb::DB& db, std::mutex& fence,
                             const std::function<absl::Status(rocksdb::DB&)>& use) {
  Fenced fenced(db, fence);
  return use(fenced);
}

}  // namespace snapgraph::rocks
