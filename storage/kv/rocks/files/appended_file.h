#ifndef SNAPGRAPH_STORAGE_KV_ROCKS_FILES_APPENDED_FILE_H_
#define SNAPGRAPH_STORAGE_KV_ROCKS_FILES_APPENDED_FILE_H_

#include <rocksdb/file_system.h>

#include "absl/functional/function_ref.h"

namespace snapgraph::rocks {

// A wrapper of a writable file, whose subclasses see RocksDB's two kinds of append as one, and
// likewise its two kinds of sync.
class AppendedFile : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  using FSWritableFileOwnerWrapper::FSWritableFileOwnerWrapper;

  rocksdb::IOStatus Append(const rocksdb::Slice& data, const rocksdb::IOOptions& options,
                           rocksdb::IODebugContext* debug) final {
    return AroundAppend(data.size(), [&] { return target()->Append(data, options, debug); });
  }
  rocksdb::IOStatus Append(const rocksdb::Slice& data, const rocksdb::IOOptions& options,
                           const rocksdb::DataVerificationInfo& /*info*/,
                           rocksdb::IODebugContext* debug) final {
    return Append(data, options, debug);
  }
  rocksdb::IOStatus Sync(const rocksdb::IOOptions& options, rocksdb::IODebugContext* debug) final {
    return AroundSync([&] { return target()->Sync(options, debug); });
  }
  rocksdb::IOStatus Fsync(const rocksdb::IOOptions& options, rocksdb::IODebugContext* debug) final {
    return AroundSync([&] { return target()->Fsync(options, debug); });
  }

 protected:
  using Operation = absl::FunctionRef<rocksdb::IOStatus()>;

 private:
  virtual rocksdb::IOStatus AroundAppend(size_t /*bytes*/, Operation append) { return append(); }
  virtual rocksdb::IOStatus AroundSync(Operation sync) { return sync(); }
};

}  // namespace snapgraph::rocks

#endif  // SNAPGRAPH_STORAGE_KV_ROCKS_FILES_APPENDED_FILE_H_
