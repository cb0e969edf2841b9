#include "storage/bulk/key_numbers.h"

#include <hwy/contrib/sort/vqsort.h>

#include <span>
#include <utility>

namespace snapgraph {

void KeyNumbers::Grow() {
  const size_t count = capacity();
  --shift_;
  const ZeroedArray<Slot> old = std::exchange(slots_, MakeZeroedArray<Slot>(capacity()));
  for (const Slot& slot : std::span(old.get(), count)) {
    if (slot.count != 0) Find(slot.high, slot.low) = slot;
  }
}

std::vector<IndexedKey> KeyNumbers::TakeSorted() {
  std::vector<IndexedKey> keys;
  keys.reserve(size_);
  for (const Slot& slot : std::span(slots_.get(), capacity())) {
    if (slot.count != 0) keys.push_back({slot.count - 1, slot.high});
  }
  slots_.reset();
  hwy::Sorter()(reinterpret_cast<hwy::uint128_t*>(keys.data()), keys.size(), hwy::SortAscending());
  return keys;
}

}  // namespace snapgraph
