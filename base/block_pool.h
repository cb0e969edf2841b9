#ifndef SNAPGRAPH_BASE_BLOCK_POOL_H_
#define SNAPGRAPH_BASE_BLOCK_POOL_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "base/zeroed_memory.h"

namespace snapgraph {

// Blocks of one size, packed into huge pages once there are enough of them. A block that is given
// back is kept for reuse until one of the Release functions returns it to the system. Thread-safe.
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

  // Memory from the ordinary heap that counts as taken blocks. A copy counts again.
  class Counted {
   public:
    Counted() = default;
    Counted(const Counted& other) { Set(other.bytes_); }
    Counted& operator=(const Counted&) = delete;
    ~Counted() { Set(0); }

    // Returns the growth, which wraps around if it is negative.
    uint64_t Set(uint64_t bytes) {
      const uint64_t growth = bytes - std::exchange(bytes_, bytes);
      total_bytes_ += growth;
      taken_bytes_ += growth;
      return growth;
    }

   private:
    uint64_t bytes_ = 0;
  };

  BlockPool();
  BlockPool(const BlockPool&) = delete;
  ~BlockPool();

  // `bytes` is the same in every call, and a multiple of the alignment that blocks need.
  void* Take(size_t bytes);
  void GiveBack(void* block);

  // The rest is about all of the process's pools together.

  // The memory that they occupy, free blocks included.
  static const std::atomic<uint64_t>& total_bytes() { return total_bytes_; }

  // The blocks that are taken.
  static uint64_t taken_bytes() { return taken_bytes_; }

  // Returns the free blocks to the system, for when memory is short.
  static void ReleaseFreeBlocks();

  // The same, but only in pools where many blocks have stayed free since the last call. Call it
  // every few seconds.
  static void ReleaseIdleBlocks();

 private:
  struct Chunk {
    ZeroedArray<std::byte> memory;
    size_t blocks = 0;
  };

  void AddChunk();
  void Release();
  void SetBytes(size_t bytes);

  static inline std::atomic<uint64_t> total_bytes_ = 0;
  static inline std::atomic<uint64_t> taken_bytes_ = 0;
  static inline std::atomic<uint64_t> free_bytes_ = 0;

  std::mutex mutex_;
  std::vector<Chunk> chunks_;
  // In both lists, the next block to be taken is last.
  std::vector<std::byte*> free_;       // Given back, and still in memory.
  std::vector<std::byte*> untouched_;  // Never used, or released.
  size_t fewest_free_ = 0;             // Since the last ReleaseIdleBlocks().
  size_t block_bytes_ = 0;
  size_t blocks_ = 0;
  size_t bytes_ = 0;  // This pool's part of total_bytes_.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_BLOCK_POOL_H_
