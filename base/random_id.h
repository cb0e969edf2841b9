#ifndef SNAPGRAPH_BASE_RANDOM_ID_H_
#define SNAPGRAPH_BASE_RANDOM_ID_H_

#include <cstdint>
#include <random>

namespace snapgraph {

// Never 0. Two processes are as unlikely to draw the same one as chance allows.
inline uint64_t RandomId() {
  thread_local std::mt19937_64 random(uint64_t{std::random_device()()} << 32 |
                                      std::random_device()());
  return std::uniform_int_distribution<uint64_t>(1)(random);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_RANDOM_ID_H_
