#include "server/embed/link_scorer.h"

#include <algorithm>
#include <array>

#include "absl/container/flat_hash_set.h"

namespace snapgraph {

size_t LinkScorer::vector_length() const {
  if (!edge_operator_) return 0;
  return embedder().options().dim * (edge_operator_ == EdgeOperator::kConcatenate ? 2 : 1);
}

absl::StatusOr<std::vector<Link>> LinkScorer::Score(std::span<const std::string_view> sources,
                                                    std::span<const std::string_view> targets,
                                                    size_t new_vectors, WorkerPool& pool,
                                                    const Cancellation& cancellation) {
  const Snapshot& snapshot = embedder().snapshot();
  std::vector<std::array<std::optional<NodeId>, 2>> pairs;
  std::vector<NodeId> ids;
  absl::flat_hash_set<NodeId> missing;
  for (const Reader reader(snapshot);
       pairs.size() < sources.size() && missing.size() < new_vectors;) {
    if (pairs.size() % 256 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> source, reader.Find(sources[pairs.size()]));
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> target, reader.Find(targets[pairs.size()]));
    for (const std::optional<NodeId>& id : pairs.emplace_back(std::array{source, target})) {
      if (id) ids.push_back(*id);
      if (id && !vectors_.Has(*id)) missing.insert(*id);
    }
  }
  SG_RETURN_IF_ERROR(vectors_.Fetch(ids, pool, cancellation));

  constexpr size_t kTurn = 128;
  std::vector<Link> links(pairs.size());
  SG_RETURN_IF_ERROR(
      pool.ParallelFor((pairs.size() + kTurn - 1) / kTurn, [&](size_t turn) -> absl::Status {
        Reader reader(snapshot, WalkDirection::kBoth);
        std::vector<NodeId> common;
        for (size_t i = turn * kTurn; i < std::min((turn + 1) * kTurn, pairs.size()); ++i) {
          const auto& [source, target] = pairs[i];
          Link& link = links[i];
          link.newer_than_model =
              (source && !vectors_[*source].found) || (target && !vectors_[*target].found);
          link.found = source && target && !link.newer_than_model;
          if (!link.found) continue;
          SG_RETURN_IF_ERROR(cancellation.Check());
          link.scores = ScoreLink(vectors_[*source], vectors_[*target]);
          SG_ASSIGN_OR_RETURN(link.overlap, OverlapOf(reader, *source, *target, common));
          if (edge_operator_)
            link.vector =
                EdgeVector(vectors_[*source].vector, vectors_[*target].vector, *edge_operator_);
        }
        return absl::OkStatus();
      }));
  return links;
}

}  // namespace snapgraph
