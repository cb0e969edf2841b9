#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECT_READS_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECT_READS_H_

#include <span>
#include <string>

namespace rocksdb {
struct FSReadRequest;
}  // namespace rocksdb

namespace snapgraph::rocks {

// Reads many parts of one file past the page cache, with one system call to start them all. It uses
// Linux's native asynchronous I/O. Thread-safe.
class DirectReader {
 public:
  explicit DirectReader(const std::string& path);
  DirectReader(const DirectReader&) = delete;
  ~DirectReader();

  // The requests are aligned for direct reads. It fills in the result of each that it could read
  // whole, and leaves the others empty.
  void Read(std::span<rocksdb::FSReadRequest> requests) const;

 private:
  const int descriptor_;
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_DIRECT_READS_H_
