#include "storage/kv/rocks/files/rehearsed_reads.h"

#include <fcntl.h>
#include <linux/aio_abi.h>
#include <rocksdb/file_system.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "absl/cleanup/cleanup.h"

namespace snapgraph::rocks {
namespace {

constexpr size_t kQueueDepth = 256;

thread_local RehearsedReads* reads_of_this_thread = nullptr;

// Lends a queue of the kernel's, or 0 if it has none to give. To destroy one takes tens of
// milliseconds, so they are kept for the life of the process.
class QueueLease {
 public:
  QueueLease() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      syscall(SYS_io_setup, kQueueDepth, &queue_);
    } else {
      queue_ = idle_.back();
      idle_.pop_back();
    }
  }
  QueueLease(const QueueLease&) = delete;
  ~QueueLease() {
    const std::lock_guard lock(mutex_);
    if (queue_ != 0) idle_.push_back(queue_);
  }

  aio_context_t operator*() const { return queue_; }

 private:
  static inline std::mutex mutex_;
  static inline std::vector<aio_context_t> idle_;

  aio_context_t queue_ = 0;
};

}  // namespace

DirectFile::DirectFile(const std::string& path)
    : descriptor(open(path.c_str(), O_RDONLY | O_DIRECT | O_CLOEXEC)) {}

DirectFile::~DirectFile() {
  if (descriptor >= 0) close(descriptor);
}

void RehearsedReads::Run(absl::FunctionRef<void()> look_up) {
  constexpr size_t kPage = 4096;
  RehearsedReads reads;
  reads_of_this_thread = &reads;
  const absl::Cleanup leave = [] { reads_of_this_thread = nullptr; };
  look_up();
  if (!reads.has_put_off_) return;
  size_t bytes = 0;
  for (const Extent& extent : reads.extents_) bytes += extent.size;
  const std::unique_ptr<char, Free> buffer(
      static_cast<char*>(std::aligned_alloc(kPage, (bytes / kPage + 1) * kPage)));
  if (buffer && bytes > 0) ReadTogether(reads.extents_, buffer.get());
  reads.is_rehearsal_ = false;
  look_up();
}

void RehearsedReads::NoteMiss() {
  if (reads_of_this_thread != nullptr) reads_of_this_thread->has_missed_ = true;
}

bool RehearsedReads::PutOff(rocksdb::FSReadRequest& request) {
  RehearsedReads* const reads = reads_of_this_thread;
  if (reads == nullptr || !reads->is_rehearsal_ || !reads->has_missed_) return false;
  request.status = rocksdb::IOStatus::Busy();
  return reads->has_put_off_ = true;
}

bool RehearsedReads::Answer(const std::shared_ptr<const DirectFile>& file,
                            rocksdb::FSReadRequest& request) {
  RehearsedReads* const reads = reads_of_this_thread;
  if (reads == nullptr) return false;
  if (reads->is_rehearsal_) {
    if (reads->extents_.size() < kQueueDepth)
      reads->extents_.push_back({file, request.offset, request.len});
    NoteMiss();
    return PutOff(request);
  }
  const auto holder = std::ranges::find_if(reads->extents_, [&](const Extent& extent) {
    return extent.file == file && extent.offset <= request.offset && extent.bytes != nullptr &&
           request.offset + request.len <= extent.offset + extent.size;
  });
  if (holder == reads->extents_.end()) return false;
  std::copy_n(holder->bytes + (request.offset - holder->offset), request.len, request.scratch);
  request.result = {request.scratch, request.len};
  request.status = rocksdb::IOStatus::OK();
  return true;
}

// RocksDB has aligned the extents to the disk's sectors.
void RehearsedReads::ReadTogether(std::span<Extent> extents, char* buffer) {
  std::vector<iocb> reads(extents.size());
  std::vector<iocb*> list(extents.size());
  std::vector<const char*> places(extents.size());
  for (size_t i = 0; i < extents.size(); buffer += extents[i++].size) {
    reads[i] = {.aio_data = i,
                .aio_lio_opcode = IOCB_CMD_PREAD,
                .aio_fildes = static_cast<uint32_t>(extents[i].file->descriptor),
                .aio_buf = reinterpret_cast<uintptr_t>(places[i] = buffer),
                .aio_nbytes = extents[i].size,
                .aio_offset = static_cast<int64_t>(extents[i].offset)};
    list[i] = &reads[i];
  }
  const QueueLease queue;
  std::vector<io_event> ends(extents.size());
  // The wait can only be interrupted, and the buffer is the kernel's until it is over.
  for (long left = syscall(SYS_io_submit, *queue, list.size(), list.data()); left > 0;) {
    const long ended =
        std::max(syscall(SYS_io_getevents, *queue, left, left, ends.data(), nullptr), 0L);
    for (const io_event& end : std::span(ends).first(ended)) {
      Extent& extent = extents[end.data];
      if (end.res == static_cast<int64_t>(extent.size)) extent.bytes = places[end.data];
    }
    left -= ended;
  }
}

}  // namespace snapgraph::rocks
