#ifndef SNAPGRAPH_ALGORITHMS_RECOMMEND_DAMPING_H_
#define SNAPGRAPH_ALGORITHMS_RECOMMEND_DAMPING_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"

namespace snapgraph {

// 1 / base^exponent, for a base of at least 1 and a small exponent of at least 0, with bits that
// depend on no math library.
double InversePower(double base, double exponent);

// InversePower() of degrees, each computed once.
class Damping {
 public:
  explicit Damping(double exponent) : exponent_(exponent) {}

  double operator()(uint32_t degree);

 private:
  double exponent_;
  absl::flat_hash_map<uint32_t, double> known_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_RECOMMEND_DAMPING_H_
