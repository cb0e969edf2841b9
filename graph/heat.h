// A node's heat counts its edges, each halved for every half-life of its age.
//
// Time is cut into epochs of 16 half-lives. An edge's term is an integer that doubles with each
// half-life since the start of its epoch. Integer sums do not depend on their order, and a term can
// be taken back exactly. Only the latest two epochs are kept, since an older edge counts under
// 1/65,536.

#ifndef SNAPGRAPH_GRAPH_HEAT_H_
#define SNAPGRAPH_GRAPH_HEAT_H_

#include <cstdint>

#include "base/events.h"

namespace snapgraph {

inline constexpr int64_t kDefaultHalfLife = 7 * kDay;

// One event's part of a heat.
struct HeatTerm {
  int64_t epoch = 0;
  uint64_t units = 0;
};

// The sums of the terms in some epoch, and in the one before. `Sum` is an unsigned integer.
template <class Sum>
struct HeatSums {
  static constexpr int kEpochHalfLives = 16;

  // As seen so many epochs later.
  HeatSums Aged(int64_t epochs) const {
    return epochs == 0 ? *this : HeatSums{0, epochs == 1 ? current : 0};
  }

  // With a `sign` of -1 it takes the term back. `epoch` is these sums'.
  void Add(int64_t epoch, HeatTerm term, int sign) {
    if (term.epoch < epoch - 1) return;
    (term.epoch == epoch ? current : previous) += static_cast<Sum>(sign) * term.units;
  }

  // In the units of the current epoch's terms.
  double units() const {
    return static_cast<double>(current) + static_cast<double>(previous) / (1 << kEpochHalfLives);
  }

  Sum current = 0;
  Sum previous = 0;
};

using Heat = HeatSums<uint64_t>;  // Enough for 268 million edges at one node in one epoch.

// Turns times into terms, with bits that depend on no math library.
class Decay {
 public:
  explicit Decay(int64_t half_life) : half_life_(half_life) {}

  HeatTerm TermOf(int64_t time) const;

  // What turns the units of a heat in this time's epoch into a number of edges.
  double HeatPerUnit(int64_t now) const { return 1 / static_cast<double>(TermOf(now).units); }

 private:
  int64_t half_life_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_HEAT_H_
