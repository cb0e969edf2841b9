#ifndef SNAPGRAPH_SERVER_EMBED_LINK_SCORER_H_
#define SNAPGRAPH_SERVER_EMBED_LINK_SCORER_H_

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "algorithms/embedding/overlap.h"
#include "server/embed/vector_cache.h"

namespace snapgraph {

struct Link {
  bool found = false;
  bool newer_than_model = false;
  LinkScores scores;
  Overlap overlap;
  std::vector<float> vector;
};

// Scores pairs of nodes. A list of pairs names the same nodes again and again, so it keeps their
// vectors while `cache` has room. One thread at a time.
class LinkScorer {
 public:
  // Without an operator it gives scores only.
  LinkScorer(Embedder embedder, std::optional<EdgeOperator> edge_operator, MemoryBudget& cache)
      : vectors_(std::move(embedder), cache), edge_operator_(edge_operator) {}

  const Embedder& embedder() const { return vectors_.embedder(); }
  size_t vector_length() const;

  // The links of the first sources and their targets: at least one pair's, and otherwise as many as
  // take up to `new_vectors` that it lacks. A call that failed may be repeated.
  absl::StatusOr<std::vector<Link>> Score(std::span<const std::string_view> sources,
                                          std::span<const std::string_view> targets,
                                          size_t new_vectors, WorkerPool& pool,
                                          const Cancellation& cancellation);

 private:
  VectorCache vectors_;
  const std::optional<EdgeOperator> edge_operator_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EMBED_LINK_SCORER_H_
