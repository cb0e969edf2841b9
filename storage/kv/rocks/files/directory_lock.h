#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECTORY_LOCK_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECTORY_LOCK_H_

#include <filesystem>
#include <memory>

#include "base/status.h"

namespace snapgraph::rocks {

// Gives a database's directory to one writer, or to any number of readers, until it is destroyed or
// the process ends. It changes no file, so it works on a read-only volume.
class DirectoryLock {
 public:
  // FAILED_PRECONDITION if the directory is taken. It does not wait.
  static absl::StatusOr<std::unique_ptr<DirectoryLock>> Take(const std::filesystem::path& directory,
                                                             bool to_write);
  DirectoryLock(const DirectoryLock&) = delete;
  ~DirectoryLock();

 private:
  DirectoryLock() = default;

  int directory_ = -1;
  int lock_file_ = -1;
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECTORY_LOCK_H_
