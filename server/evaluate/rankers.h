#ifndef SNAPGRAPH_SERVER_EVALUATE_RANKERS_H_
#define SNAPGRAPH_SERVER_EVALUATE_RANKERS_H_

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "algorithms/pagerank/ranking.h"
#include "server/evaluate/splits.h"
#include "server/recommend/settings.h"

namespace snapgraph {

// Lists a case's best items, best first. Thread-safe, on threads that have a scratch.
using Ranker =
    std::function<absl::StatusOr<std::vector<NodeId>>(const Split::Case&, const Cancellation&)>;

// The methods, as the service runs them, on what one split knows. One thread at a time, and a
// ranker is valid until the next is made. The references must outlive it.
class Rankers {
 public:
  Rankers(const GraphRecord& graph, const VisitLog& log, const Split& split, size_t top);
  ~Rankers();

  Ranker Next(const RecommendSettings& settings, int64_t half_life);
  Ranker PageRank(const RecommendSettings& settings);
  Ranker BestSellers();

 private:
  class Unseen;
  class WalkGraph;

  std::vector<NodeId> TopOf(std::vector<ScoredNode> scored) const;

  const GraphRecord& graph_;
  const std::span<const uint64_t> key_hashes_;
  const ItemTags& tags_;
  const Split& split_;
  const size_t top_;
  std::vector<bool> is_item_;  // Of those with tags or a known visit.
  size_t items_ = 0;           // Those with a known visit.
  std::unique_ptr<TimelineGraph> timelines_;
  std::unique_ptr<KnownTags> known_tags_;  // Null if no tags count.
  int64_t half_life_ = 0;
  std::unique_ptr<WalkGraph> walk_graph_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EVALUATE_RANKERS_H_
