#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_REHEARSED_READS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_REHEARSED_READS_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

namespace rocksdb {
struct FSReadRequest;
}  // namespace rocksdb

namespace snapgraph::rocks {

// A file that is open for reads past the page cache.
struct DirectFile {
  explicit DirectFile(const std::string& path);
  DirectFile(const DirectFile&) = delete;
  ~DirectFile();

  const int descriptor;
};

// Has the disk work on all the blocks of a look-up at once. RocksDB waits for each file's blocks in
// turn, so a rehearsal first finds out which it wants. Those of direct files are then read by
// Linux's native asynchronous I/O. For other files the caller asks the page cache to read ahead.
class RehearsedReads {
 public:
  // Calls `look_up`, and again if that wanted blocks which it did not get.
  static void Run(absl::FunctionRef<void()> look_up);

  // The rest is for the look-up that is running on this thread.

  // Tells it that a block was not in the page cache. Until then a rehearsal reads cached files as
  // usual, since to ask for a cached block ahead would double its cost.
  static void NoteMiss();

  // Whether to leave a cached file's request for the second run. If so, it fails the request.
  static bool PutOff(rocksdb::FSReadRequest& request);

  // Answers a direct file's request, or returns false to have it read as usual.
  static bool Answer(const std::shared_ptr<const DirectFile>& file,
                     rocksdb::FSReadRequest& request);

 private:
  struct Extent {
    std::shared_ptr<const DirectFile> file;
    uint64_t offset = 0;
    size_t size = 0;
    const char* bytes = nullptr;  // Null unless it was read whole.
  };

  struct Free {
    void operator()(char* bytes) const { std::free(bytes); }
  };

  static void ReadTogether(std::span<Extent> extents, char* buffer);

  bool is_rehearsal_ = true;
  bool has_missed_ = false;
  bool has_put_off_ = false;
  std::vector<Extent> extents_;
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_REHEARSED_READS_H_
