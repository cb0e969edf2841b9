#include "storage/kv/rocks/files/parallel_reads.h"

#include <rocksdb/file_system.h>

#include <chrono>
#include <span>
#include <utility>

#include "storage/kv/rocks/files/direct_reads.h"

namespace snapgraph::rocks {
namespace {

using Clock = std::chrono::steady_clock;

class ParallelFile final : public rocksdb::FSRandomAccessFileOwnerWrapper {
 public:
  ParallelFile(std::unique_ptr<rocksdb::FSRandomAccessFile> file, const std::string& path)
      : FSRandomAccessFileOwnerWrapper(std::move(file)) {
    if (target()->use_direct_io()) direct_ = std::make_shared<DirectFile>(path);
  }

  rocksdb::IOStatus MultiRead(rocksdb::FSReadRequest* requests, size_t count,
                              const rocksdb::IOOptions& options,
                              rocksdb::IODebugContext* debug) override {
    constexpr std::chrono::microseconds kSlowRead(25);
    const std::span all(requests, count);
    // Asking for cached blocks ahead would double their cost, so that waits for a slow read.
    bool may_ask_ahead = !direct_;
    auto start = Clock::now();
    for (size_t i = 0; i < count; ++i) {
      rocksdb::FSReadRequest& request = all[i];
      if (direct_ && DirectReads::Answer(direct_, request)) continue;
      request.status = target()->Read(request.offset, request.len, options, &request.result,
                                      request.scratch, debug);
      const auto before = std::exchange(start, Clock::now());
      if (start - before < kSlowRead || !std::exchange(may_ask_ahead, false)) continue;
      // The kernel starts these without waiting. If it will not, the reads still work.
      for (const rocksdb::FSReadRequest& later : all.subspan(i + 1))
        target()->Prefetch(later.offset, later.len, options, debug).PermitUncheckedError();
    }
    return rocksdb::IOStatus::OK();  // Each request has its own status.
  }

 private:
  std::shared_ptr<const DirectFile> direct_;
};

class ParallelFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;

  const char* Name() const override { return "snapgraph.ParallelReads"; }

  rocksdb::IOStatus NewRandomAccessFile(const std::string& path,
                                        const rocksdb::FileOptions& options,
                                        std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                                        rocksdb::IODebugContext* debug) override {
    rocksdb::IOStatus status = target()->NewRandomAccessFile(path, options, file, debug);
    if (status.ok()) *file = std::make_unique<ParallelFile>(std::move(*file), path);
    return status;
  }
};

}  // namespace

std::shared_ptr<rocksdb::FileSystem> WithParallelReads(
    const std::shared_ptr<rocksdb::FileSystem>& inner) {
  return std::make_shared<ParallelFileSystem>(inner);
}

}  // namespace snapgraph::rocks
