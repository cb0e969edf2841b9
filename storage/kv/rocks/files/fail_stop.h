#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_FAIL_STOP_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_FAIL_STOP_H_

#include <atomic>
#include <memory>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace rocksdb {
struct DBOptions;
class Env;
class FileSystem;
}  // namespace rocksdb

namespace snapgraph::rocks {

// Freezes a database's files at the first failure of its log or its manifest, so that the next open
// finds just what a crash would have left. Reads go on. Thread-safe.
//
// RocksDB would carry on. But the log may then hold a change that memory lacks, which a crash would
// replay beneath later ones. And version 7.8, after failing to begin a new manifest, can delete the
// one that is still in use.
class FailStop {
 public:
  // Sets the options' environment and listener. This must outlive the database.
  FailStop(const std::shared_ptr<rocksdb::FileSystem>& file_system, rocksdb::DBOptions& options);
  ~FailStop();

  // RESOURCE_EXHAUSTED once frozen.
  absl::Status Check() const;

  // A flush that finds the disk full does not freeze the files, but RocksDB takes no write until it
  // is resumed. If that is so, this calls `resume`, one thread at a time.
  absl::Status ResumeIfNeeded(absl::FunctionRef<absl::Status()> resume);

 private:
  std::atomic<bool> frozen_ = false;
  std::atomic<bool> paused_ = false;
  std::mutex resume_mutex_;
  std::unique_ptr<rocksdb::Env> env_;
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_FAIL_STOP_H_
