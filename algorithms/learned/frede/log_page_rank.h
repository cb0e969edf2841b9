#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_FREDE_LOG_PAGE_RANK_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_FREDE_LOG_PAGE_RANK_H_

#include <span>
#include <vector>

#include "algorithms/learned/matrices.h"

namespace snapgraph {

// Whole rows of ln(n * PageRank), by power iteration on many sources at once. Dead ends return
// their mass to the source. Thread-safe.
class LogPageRank {
 public:
  static constexpr Eigen::Index kPanel = 32;  // Sources that share a pass over the edges.

  // A source's PageRank has converged when a step moves it by no more than this in sum.
  static constexpr double kTolerance = 1e-4;

  // Where n * PageRank is less, the entry is 0, as for a node that no walk reaches.
  static constexpr float kResolution = 1e-3F;

  LogPageRank(const CsrGraph& graph, double alpha);

  // Sets one column of `out` for each source.
  absl::Status Fill(std::span<const NodeId> sources, DenseOut out,
                    const WorkContext& context) const;

 private:
  absl::Status Solve(std::span<const NodeId> sources, DenseOut out,
                     const WorkContext& context) const;

  const double alpha_;
  const Sparse onward_;  // The mass that each node gets from the others in a step.
  std::vector<NodeId> dead_ends_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_FREDE_LOG_PAGE_RANK_H_
