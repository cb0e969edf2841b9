#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECT_READS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECT_READS_H_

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
// turn, so a rehearsal first finds out which it wants. They are read by Linux's native asynchronous
// I/O.
class DirectReads {
 public:
  // Calls `look_up`, and again if that wanted blocks of direct files, which it did not get.
  static void Run(absl::FunctionRef<void()> look_up);

  // Answers a request of the look-up that is running on this thread, or returns false to have it
  // read as usual.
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
  std::vector<Extent> extents_;
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECT_READS_H_
