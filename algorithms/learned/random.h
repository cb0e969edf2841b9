#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_RANDOM_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_RANDOM_H_

#include <cmath>
#include <cstdint>
#include <numbers>

#include "graph/node.h"

namespace snapgraph {

// Seeded random numbers. Unlike the standard distributions, they are the same with every library.
class Random {
 public:
  // Streams of one seed are independent.
  explicit Random(uint64_t seed, uint64_t stream = 0)
      : state_(SplitMix64(SplitMix64(seed) ^ stream)) {}

  uint64_t Bits() { return SplitMix64(state_ += 0x9E3779B97F4A7C15); }
  uint32_t Below(uint64_t count) {
    return static_cast<uint32_t>(__uint128_t{Bits()} * count >> 64);
  }
  double Uniform() { return static_cast<double>(Bits() >> 11) * 0x1p-53; }
  double Between(double low, double high) { return low + (high - low) * Uniform(); }

  double Normal() {
    const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

 private:
  uint64_t state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_RANDOM_H_
