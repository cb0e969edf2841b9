#include "base/block_pool.h"

#include <algorithm>

namespace snapgraph {

void* BlockPool::Take(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (free_.empty()) {
    // Doubling keeps a small pool out of huge pages, of which it would use only a part.
    const size_t count = std::clamp<size_t>(blocks_, 4, 8192);
    std::byte* const chunk = chunks_.emplace_back(MakeZeroedArray<std::byte>(count * bytes)).get();
    for (size_t i = count; i-- > 0;) free_.push_back(chunk + i * bytes);
    blocks_ += count;
    bytes_ += count * bytes;
    total_bytes_ += count * bytes;
  }
  void* const block = free_.back();
  free_.pop_back();
  return block;
}

void BlockPool::GiveBack(void* block) {
  const std::lock_guard lock(mutex_);
  free_.push_back(block);
}

}  // namespace snapgraph
