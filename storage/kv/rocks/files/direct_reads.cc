#include "storage/kv/rocks/files/direct_reads.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <vector>

#include <fcntl.h>
#include <linux/aio_abi.h>
#include <rocksdb/file_system.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace snapgraph::rocks {
namespace {

constexpr size_t kQueueDepth = 32;  // RocksDB asks for no more at once.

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

DirectReader::DirectReader(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_DIRECT | O_CLOEXEC)) {}

DirectReader::~DirectReader() {
  if (descriptor_ >= 0) close(descriptor_);
}

void DirectReader::Read(std::span<rocksdb::FSReadRequest> requests) const {
  const size_t count = std::min(requests.size(), kQueueDepth);
  std::array<iocb, kQueueDepth> reads;
  std::array<iocb*, kQueueDepth> list;
  for (size_t i = 0; i < count; ++i) {
    reads[i] = {.aio_data = i,
                .aio_lio_opcode = IOCB_CMD_PREAD,
                .aio_fildes = static_cast<uint32_t>(descriptor_),
                .aio_buf = reinterpret_cast<uintptr_t>(requests[i].scratch),
                .aio_nbytes = requests[i].len,
                .aio_offset = static_cast<int64_t>(requests[i].offset)};
    list[i] = &reads[i];
  }
  const QueueLease queue;
  std::array<io_event, kQueueDepth> ends;
  // The wait can only be interrupted, and the buffers are the kernel's until it is over.
  for (long left = syscall(SYS_io_submit, *queue, count, list.data()); left > 0;) {
    const long ended =
        std::max(syscall(SYS_io_getevents, *queue, left, left, ends.data(), nullptr), 0L);
    for (const io_event& end : std::span(ends).first(ended)) {
      rocksdb::FSReadRequest& request = requests[end.data];
      if (end.res == static_cast<int64_t>(request.len))
        request.result = {request.scratch, request.len};
    }
    left -= ended;
  }
}

}  // namespace snapgraph::rocks
