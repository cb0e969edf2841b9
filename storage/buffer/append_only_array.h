#ifndef SNAPGRAPH_STORAGE_BUFFER_APPEND_ONLY_ARRAY_H_
#define SNAPGRAPH_STORAGE_BUFFER_APPEND_ONLY_ARRAY_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace snapgraph {

// An array whose items never move. One thread appends, while others may read any item whose index
// they have learnt from it.
template <class T>
class AppendOnlyArray {
 public:
  // Returns the item's index.
  uint32_t Append(const T& item) {
    const size_t block = BlockOf(size_);
    if (!blocks_[block]) blocks_[block] = std::make_unique_for_overwrite<T[]>(kFirstBlock << block);
    blocks_[block][size_ - StartOf(block)] = item;
    return size_++;
  }

  const T& operator[](uint32_t index) const {
    const size_t block = BlockOf(index);
    return blocks_[block][index - StartOf(block)];
  }

  uint32_t size() const { return size_; }  // For the thread that appends.

 private:
  static constexpr size_t kFirstBlock = 16;  // Each further block is twice as long.

  static size_t BlockOf(uint32_t index) { return std::bit_width(index / kFirstBlock + 1) - 1; }
  static size_t StartOf(size_t block) { return (kFirstBlock << block) - kFirstBlock; }

  std::array<std::unique_ptr<T[]>, 29> blocks_;
  uint32_t size_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BUFFER_APPEND_ONLY_ARRAY_H_
