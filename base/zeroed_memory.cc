#include "base/zeroed_memory.h"

#include <sys/mman.h>

#include <new>

namespace snapgraph {

void Unmap::operator()(void* memory) const { munmap(memory, bytes); }

void* MapZeroes(size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  madvise(memory, bytes, MADV_HUGEPAGE);  // Only advice: small pages work too.
  return memory;
}

}  // namespace snapgraph
