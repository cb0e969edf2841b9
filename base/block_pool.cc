#include "base/block_pool.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <span>

namespace snapgraph {
namespace {

struct PoolRegistry {
  std::mutex mutex;
  std::set<BlockPool*> pools;
};

PoolRegistry& Registry() {
  static auto* const registry = new PoolRegistry;  // Never destroyed, so it outlives every pool.
  return *registry;
}

// Frees the system's pages that lie wholly within adjacent blocks, and returns their size.
size_t DiscardPages(std::byte* begin, const std::byte* end) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  std::byte* const first = begin + (page - reinterpret_cast<uintptr_t>(begin) % page) % page;
  const size_t bytes = first < end ? (end - first) / page * page : 0;
  return madvise(first, bytes, MADV_DONTNEED) == 0 ? bytes : 0;
}

// The same for any ascending blocks.
size_t DiscardBlocks(std::span<std::byte* const> blocks, size_t block_bytes) {
  size_t discarded = 0;
  for (size_t first = 0, end = 1; first < blocks.size(); first = end++) {
    while (end < blocks.size() && blocks[end] == blocks[end - 1] + block_bytes) ++end;
    discarded += DiscardPages(blocks[first], blocks[end - 1] + block_bytes);
  }
  return discarded;
}

}  // namespace

BlockPool::BlockPool() {
  const std::lock_guard lock(Registry().mutex);
  Registry().pools.insert(this);
}

BlockPool::~BlockPool() {
  const std::lock_guard lock(Registry().mutex);
  Registry().pools.erase(this);
  free_bytes_ -= free_.size() * block_bytes_;
  SetBytes(0);
}

void* BlockPool::Take(size_t bytes) {
  const std::lock_guard lock(mutex_);
  block_bytes_ = bytes;
  if (free_.empty() && untouched_.empty()) AddChunk();
  if (free_.empty()) {
    SetBytes(std::min(bytes_ + bytes, blocks_ * bytes));
  } else {
    free_bytes_ -= bytes;
  }
  taken_bytes_ += bytes;
  std::vector<std::byte*>& source = free_.empty() ? untouched_ : free_;
  void* const block = source.back();
  source.pop_back();
  fewest_free_ = std::min(fewest_free_, free_.size());
  return block;
}

void BlockPool::GiveBack(void* block) {
  const std::lock_guard lock(mutex_);
  free_.push_back(static_cast<std::byte*>(block));
  taken_bytes_ -= block_bytes_;
  free_bytes_ += block_bytes_;
}

void BlockPool::ReleaseFreeBlocks() {
  if (free_bytes_ == 0) return;
  const std::lock_guard all(Registry().mutex);
  for (BlockPool* pool : Registry().pools) {
    const std::lock_guard lock(pool->mutex_);
    if (!pool->free_.empty()) pool->Release();
  }
}

void BlockPool::ReleaseIdleBlocks() {
  const std::lock_guard all(Registry().mutex);
  for (BlockPool* pool : Registry().pools) {
    const std::lock_guard lock(pool->mutex_);
    // Releasing splits huge pages, which a few blocks are not worth.
    if (pool->fewest_free_ * pool->block_bytes_ > pool->bytes_ / 8) pool->Release();
    pool->fewest_free_ = pool->free_.size();
  }
}

void BlockPool::AddChunk() {
  // Doubling keeps a small pool out of huge pages, of which it would use only a part.
  const size_t count = std::clamp<size_t>(blocks_, 4, 4096);
  chunks_.push_back({MakeZeroedArray<std::byte>(count * block_bytes_), count});
  for (size_t i = count; i-- > 0;)
    untouched_.push_back(chunks_.back().memory.get() + i * block_bytes_);
  blocks_ += count;
}

// Unmaps the chunks that hold no taken block, and discards the unused pages of the others.
void BlockPool::Release() {
  std::vector<std::byte*> unused = std::exchange(untouched_, {});
  unused.insert(unused.end(), free_.begin(), free_.end());
  std::ranges::sort(unused);
  free_bytes_ -= std::exchange(free_, {}).size() * block_bytes_;
  fewest_free_ = 0;
  size_t occupied = 0;
  for (Chunk& chunk : chunks_) {
    std::byte* const begin = chunk.memory.get();
    const size_t size = chunk.blocks * block_bytes_;
    const std::span blocks(std::ranges::lower_bound(unused, begin),
                           std::ranges::lower_bound(unused, begin + size));
    if (blocks.size() == chunk.blocks) {
      blocks_ -= chunk.blocks;
      chunk.memory.reset();
      continue;
    }
    // The kernel would fill the holes again, to form huge pages.
    madvise(begin, size, blocks.empty() ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    occupied += size - DiscardBlocks(blocks, block_bytes_);
    untouched_.insert(untouched_.end(), blocks.begin(), blocks.end());
  }
  std::erase_if(chunks_, [](const Chunk& chunk) { return !chunk.memory; });
  std::ranges::reverse(untouched_);  // The oldest chunks fill first, so that the newer ones empty.
  SetBytes(occupied);
}

void BlockPool::SetBytes(size_t bytes) {
  total_bytes_ += bytes - bytes_;
  bytes_ = bytes;
}

}  // namespace snapgraph
