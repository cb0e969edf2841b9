#include "storage/rocks/files.h"

#include <rocksdb/utilities/stackable_db.h>

#include <fstream>
#include <memory>
#include <string>
#include <vector>

namespace snapgraph::rocks {
namespace {

constexpr const char* kLastChangeFile = "/LAST_CHANGE";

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

void NoteLastChange(rocksdb::DB& db) {
  const std::string text = std::to_string(db.GetLatestSequenceNumber());
  rocksdb::WriteStringToFile(db.GetEnv(), text, db.GetName() + kLastChangeFile,
                             /*should_sync=*/true)
      .PermitUncheckedError();
}

absl::Status CheckLastChange(rocksdb::DB& db) {
  uint64_t noted = 0;  // Without the note there is nothing to hold it to.
  std::ifstream(db.GetName() + kLastChangeFile) >> noted;
  if (db.GetLatestSequenceNumber() >= noted) return absl::OkStatus();
  return absl::DataLossError(
      "the store's log is damaged, and lacks writes that it had at its last stop; restore a "
      "backup, or delete rocksdb/LAST_CHANGE to go on without them");
}

absl::Status WithFencedFiles(rocksdb::DB& db, std::mutex& fence,
                             const std::function<absl::Status(rocksdb::DB&)>& use) {
  Fenced fenced(db, fence);
  return use(fenced);
}

}  // namespace snapgraph::rocks
