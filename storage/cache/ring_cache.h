#ifndef SNAPGRAPH_STORAGE_CACHE_RING_CACHE_H_
#define SNAPGRAPH_STORAGE_CACHE_RING_CACHE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "base/zeroed_memory.h"

namespace snapgraph {

// Immutable blocks of bytes in one ring of fixed size; new blocks overwrite the oldest.
//
// A block is known by its position, which is never reused. The cache has no index: users keep the
// positions, and one has expired just when it lies below the ring's tail. A hit is therefore one
// comparison, with no lock and no write, and eviction need not find whoever refers to a block.
//
// Thread-safe. The ring stays an eighth short of full, so writers rarely meet a pinned block.
class RingCache {
 public:
  // A multiple of kAlignment, so users may keep flags in the low bits. 0 is always expired.
  using Position = uint64_t;
  static constexpr size_t kAlignment = 8;

  struct Block {
    std::byte* bytes = nullptr;
    Position position = 0;  // 0 if the block is private to its pin.
  };

  // Keeps all blocks that have not expired from being overwritten. A pin should be renewed or
  // dropped within milliseconds, or the cache may stop admitting blocks. One thread at a time.
  class Pin {
   public:
    explicit Pin(RingCache& cache);
    Pin(const Pin&) = delete;
    ~Pin();

    // Gives up the bytes that were found or allocated so far.
    void Renew() {
      overflow_.clear();
      if (cache_.tail_.load(std::memory_order_relaxed) != floor_) Advance();
    }

    // For the statistics, which take them in when the pin goes.
    void Count(size_t hits, size_t misses) {
      hits_ += hits;
      misses_ += misses;
    }

    // Null if the block has expired.
    const std::byte* Find(Position position) const {
      return position >= floor_ ? cache_.ring_.get() + (position & cache_.offset_mask_) : nullptr;
    }

    // Never fails or waits: a block too large for the ring, or one that would overwrite pinned
    // blocks, is private. Fill the block, then publish its position with a release store.
    Block Allocate(size_t size);
    Block AllocatePrivate(size_t size);

   private:
    friend class RingCache;

    void Advance();

    RingCache& cache_;
    Position floor_ = 0;  // Written under the cache's mutex.
    std::vector<std::unique_ptr<std::byte[]>> overflow_;
    uint64_t hits_ = 0;
    uint64_t misses_ = 0;
  };

  struct Stats {
    uint64_t hits = 0;
    uint64_t misses = 0;
    uint64_t bytes = 0;  // Of the ring, those that have been used.
    uint64_t capacity = 0;
  };

  explicit RingCache(size_t capacity);

  // A larger block is always private. With the gap that may precede it, one of this size fits in
  // the spare eighth, so only old pins can keep it out.
  size_t largest_block() const { return capacity_ / 16; }

  Stats stats() const;

 private:
  // Positions are a lap number above an offset, so that finding a block needs no division.
  Position PositionAt(uint64_t bytes_written) const;
  Position Reserve(size_t size);

  const size_t capacity_;
  const uint64_t offset_mask_;
  const ZeroedArray<std::byte> ring_;
  mutable std::mutex mutex_;
  uint64_t head_;  // In bytes ever written, plus two laps, which keeps positions above 0.
  std::atomic<Position> tail_;
  std::vector<const Pin*> pins_;
  uint64_t hits_ = 0;
  uint64_t misses_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_CACHE_RING_CACHE_H_
