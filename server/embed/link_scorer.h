#ifndef SNAPGRAPH_SERVER_EMBED_LINK_SCORER_H_
#define SNAPGRAPH_SERVER_EMBED_LINK_SCORER_H_

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "algorithms/embedding/links.h"
#include "server/embed/embedder.h"

namespace snapgraph {

struct LinkOptions {
  std::optional<EdgeOperator> edge_operator;  // Absent for scores only.
  bool normalize = false;
};

struct Link {
  LinkScores scores;
  std::vector<float> vector;
};

// Scores pairs of nodes. A list of pairs names the same nodes again and again, so it keeps their
// vectors while `cache` has room. One thread at a time. The keys' text must outlive it.
class LinkScorer {
 public:
  LinkScorer(Embedder embedder, const LinkOptions& options, MemoryBudget& cache)
      : embedder_(std::move(embedder)), options_(options), memory_(&cache) {}

  const Embedder& embedder() const { return embedder_; }

  // One link for each source and its target; absent if the graph lacks either. A call that failed
  // may be repeated.
  absl::StatusOr<std::vector<std::optional<Link>>> Score(std::span<const std::string_view> sources,
                                                         std::span<const std::string_view> targets,
                                                         WorkerPool& pool,
                                                         const Cancellation& cancellation);

  // For a key of the last call.
  bool IsNewerThanModel(std::string_view key) const { return newer_.contains(key); }

 private:
  Embedder embedder_;
  LinkOptions options_;
  MemoryReservation memory_;
  absl::flat_hash_map<std::string_view, std::vector<float>> vectors_;  // Empty for an unknown key.
  absl::flat_hash_set<std::string_view> newer_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EMBED_LINK_SCORER_H_
