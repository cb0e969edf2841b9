#ifndef SNAPGRAPH_BASE_ZEROED_MEMORY_H_
#define SNAPGRAPH_BASE_ZEROED_MEMORY_H_

#include <cstddef>
#include <memory>
#include <type_traits>

namespace snapgraph {

struct Unmap {
  size_t bytes = 0;
  void operator()(void* memory) const;
};

// Page-aligned zeroes that occupy memory only once touched. Large ranges ask for huge pages, which
// spares random access most of its TLB misses. Throws std::bad_alloc, as `new` does.
void* MapZeroes(size_t bytes);

template <class T>
using ZeroedArray = std::unique_ptr<T[], Unmap>;

template <class T>
  requires std::is_trivially_copyable_v<T>
ZeroedArray<T> MakeZeroedArray(size_t count) {
  const size_t bytes = (count == 0 ? 1 : count) * sizeof(T);
  return ZeroedArray<T>(static_cast<T*>(MapZeroes(bytes)), Unmap{bytes});
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_ZEROED_MEMORY_H_
