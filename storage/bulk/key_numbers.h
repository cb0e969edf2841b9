#ifndef SNAPGRAPH_STORAGE_BULK_KEY_NUMBERS_H_
#define SNAPGRAPH_STORAGE_BULK_KEY_NUMBERS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/zeroed_memory.h"
#include "graph/node.h"
#include "storage/kv/keys.h"
#include "storage/nodes/key_index.h"

namespace snapgraph {

// Numbers an import's keys from 0 as they first come, by 96 bits of their digests. A look-up
// touches one cache line, where Abseil's table takes two. A key takes up to 72 bytes, when the
// table doubles. One thread at a time.
class KeyNumbers {
 public:
  size_t size() const { return size_; }

  [[gnu::always_inline]] void Prefetch(const KeyDigest& digest) const {
    __builtin_prefetch(&slots_[digest.high >> shift_]);
  }

  // A new key gets the number size().
  NodeId NumberOf(const KeyDigest& digest) {
    Slot& slot = Find(digest.high, static_cast<uint32_t>(digest.low));
    if (slot.count != 0) return slot.count - 1;
    slot = {digest.high, static_cast<uint32_t>(digest.low), static_cast<uint32_t>(++size_)};
    if (3 * size_ > 2 * capacity()) Grow();
    return static_cast<NodeId>(size_ - 1);
  }

  // Each key with its number, by ascending digest. Call it last.
  std::vector<IndexedKey> TakeSorted();

 private:
  struct Slot {
    uint64_t high = 0;
    uint32_t low = 0;
    uint32_t count = 0;  // The number plus 1, or 0 if the slot is free.
  };

  size_t capacity() const { return size_t{1} << (64 - shift_); }

  Slot& Find(uint64_t high, uint32_t low) {
    for (size_t i = high >> shift_;; i = (i + 1) & (capacity() - 1)) {
      Slot& slot = slots_[i];
      if ((slot.high == high && slot.low == low) || slot.count == 0) return slot;
    }
  }

  void Grow();

  int shift_ = 54;
  size_t size_ = 0;
  ZeroedArray<Slot> slots_ = MakeZeroedArray<Slot>(capacity());
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_KEY_NUMBERS_H_
