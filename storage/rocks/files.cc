#include "storage/rocks/files.h"

#include <rocksdb/utilities/stackable_db.h>

#include <memory>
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
    return db_->GetLiveFilesStorageInfo(options, files);
  }

 private:
  std::mutex& fence_;
};

}  // namespace

void SyncParents(const std::filesystem::path& directory) {
  std::error_code ignored;
  for (std::filesystem::path path = std::filesystem::canonical(directory, ignored);
       path.has_relative_path();) {
    path = path.parent_path();
    std::unique_ptr<rocksdb::Directory> parent;
    if (rocksdb::Env::Default()->NewDirectory(path, &parent).ok())
      parent->Fsync().PermitUncheckedError();
  }
}

absl::Status WithFencedFiles(rocksdb::DB& db, std::mutex& fence,
                             const std::function<absl::Status(rocksdb::DB&)>& use) {
  Fenced fenced(db, fence);
  return use(fenced);
}

}  // namespace snapgraph::rocks
