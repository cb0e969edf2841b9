#ifndef SNAPGRAPH_BASE_COPY_ON_WRITE_H_
#define SNAPGRAPH_BASE_COPY_ON_WRITE_H_

#include <memory>

namespace snapgraph {

// Makes `shared` the only pointer to its object, by a copy if need be, and returns the object to be
// changed. A null pointer gets a new one. Whatever `shared` was copied from must still be held.
template <class T, class MakeAllocator>
T& Own(std::shared_ptr<T>& shared, MakeAllocator allocator) {
  if (shared.use_count() != 1) {
    shared = shared ? std::allocate_shared<T>(allocator(), *shared)
                    : std::allocate_shared<T>(allocator());
  }
  return *shared;
}

template <class T>
T& Own(std::shared_ptr<T>& shared) {
  return Own(shared, [] { return std::allocator<T>(); });
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_COPY_ON_WRITE_H_
