#include "storage/kv/rocks/files/parallel_reads.h"

#include <rocksdb/file_system.h>

#include <chrono>
#include <span>
#include <utility>

#include "storage/kv/rocks/files/rehearsed_reads.h"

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
    auto start = Clock::now();
    for (rocksdb::FSReadRequest& request : std::span(requests, count)) {
      if (direct_ && RehearsedReads::Answer(direct_, request)) continue;
      if (RehearsedReads::PutOff(request)) {
        // The kernel starts this without waiting. If it will not, the second run still works.
        target()->Prefetch(request.offset, request.len, options, debug).PermitUncheckedError();
        continue;
      }
      request.status = target()->Read(request.offset, request.len, options, &request.result,
                                      request.scratch, debug);
      const auto before = std::exchange(start, Clock::now());
      if (start - before >= kSlowRead) RehearsedReads::NoteMiss();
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
