#ifndef SNAPGRAPH_BASE_BLOCK_POOL_H_
#define SNAPGRAPH_BASE_BLOCK_POOL_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "base/zeroed_memory.h"

namespace snapgraph {

// Blocks of one size, packed into huge pages once there are enough of them. A block that is given
// back is used again, and the memory goes with the pool. Thread-safe.
class BlockPool {
 public:
  // For std::allocate_shared, whose objects then keep the pool alive.
  template <class T>
  struct Allocator {
    using value_type = T;

    explicit Allocator(std::shared_ptr<BlockPool> source) : pool(std::move(source)) {}
    template <class Other>
    explicit Allocator(const Allocator<Other>& other) : pool(other.pool) {}

    T* allocate(size_t count) { return static_cast<T*>(pool->Take(count * sizeof(T))); }
    void deallocate(T* block, size_t /*count*/) { pool->GiveBack(block); }
    bool operator==(const Allocator&) const = default;

    std::shared_ptr<BlockPool> pool;
  };

  ~BlockPool() { total_bytes_ -= bytes_; }

  // What all of the process's pools have taken.
  static const std::atomic<uint64_t>& total_bytes() { return total_bytes_; }

  // `bytes` is the same in every call, and a multiple of the alignment that blocks need.
  void* Take(size_t bytes);
  void GiveBack(void* block);

 private:
  static inline std::atomic<uint64_t> total_bytes_ = 0;

  std::mutex mutex_;
  std::vector<ZeroedArray<std::byte>> chunks_;
  std::vector<void*> free_;  // The next to be taken is last.
  size_t blocks_ = 0;
  size_t bytes_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_BLOCK_POOL_H_
