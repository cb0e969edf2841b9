#include "storage/kv/rocks/files/parallel_reads.h"

#include <rocksdb/file_system.h>

#include <chrono>
#include <mutex>
#include <span>
#include <utility>

#include "base/worker_pool.h"

namespace snapgraph::rocks {
namespace {

using Clock = std::chrono::steady_clock;

class ParallelFile final : public rocksdb::FSRandomAccessFileOwnerWrapper {
 public:
  // Only a file that is read directly has a pool.
  ParallelFile(std::unique_ptr<rocksdb::FSRandomAccessFile> file, WorkerPool* pool)
      : FSRandomAccessFileOwnerWrapper(std::move(file)), pool_(pool) {}

  rocksdb::IOStatus MultiRead(rocksdb::FSReadRequest* requests, size_t count,
                              const rocksdb::IOOptions& options,
                              rocksdb::IODebugContext* debug) override {
    const auto read = [&](size_t i) {
      rocksdb::FSReadRequest& request = requests[i];
      request.status = target()->Read(request.offset, request.len, options, &request.result,
                                      request.scratch, nullptr);
      return absl::OkStatus();
    };
    if (pool_ == nullptr) {
      // Asking for cached blocks ahead would double their cost, so that waits for a slow read.
      constexpr std::chrono::microseconds kSlowRead(25);
      size_t next = 0;
      for (auto start = Clock::now(); next < count;) {
        read(next++).IgnoreError();
        const auto before = std::exchange(start, Clock::now());
        if (start - before > kSlowRead) break;
      }
      // The kernel starts these without waiting. If it will not, the reads still work.
      for (const rocksdb::FSReadRequest& request : std::span(requests + next, count - next))
        target()->Prefetch(request.offset, request.len, options, debug).PermitUncheckedError();
      for (; next < count; ++next) read(next).IgnoreError();
      return rocksdb::IOStatus::OK();
    }
    pool_->ParallelFor(count, read).IgnoreError();  // Each request has its own status.
    return rocksdb::IOStatus::OK();
  }

 private:
  WorkerPool* const pool_;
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
    if (status.ok())
      *file = std::make_unique<ParallelFile>(std::move(*file),
                                             options.use_direct_reads ? Pool() : nullptr);
    return status;
  }

 private:
  WorkerPool* Pool() {
    const std::lock_guard lock(mutex_);
    if (!pool_) pool_ = std::make_unique<WorkerPool>(WorkerPool::Options{"read", 8});
    return pool_.get();
  }

  std::mutex mutex_;
  std::unique_ptr<WorkerPool> pool_;
};

}  // namespace

std::shared_ptr<rocksdb::FileSystem> WithParallelReads(
    const std::shared_ptr<rocksdb::FileSystem>& inner) {
  return std::make_shared<ParallelFileSystem>(inner);
}

}  // namespace snapgraph::rocks
