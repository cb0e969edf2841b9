#include "server/similar/live_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/runtime/query_memory.h"

namespace snapgraph {
namespace {

absl::StatusOr<std::vector<ScoredNode>> CandidatesOf(NodeId node, const Embedder& embedder,
                                                     const NearestQuery& query) {
  const EmbedOptions& options = embedder.options();
  const NodeTable& nodes = embedder.snapshot().nodes;
  Reader reader(embedder.snapshot(), options.direction);
  const ScratchLease scratch;
  const Seed seed{node};
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(reader, {&seed, 1}, options.push, query.cancellation, *scratch));
  BestNodes best(query.candidates);
  for (size_t i = 1; i < push.nodes.size(); ++i) {
    if (i % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(query.cancellation.Check());
    const NodeId id = push.nodes[i];
    const double score =
        CertainScore(push, i, options.push.alpha) / std::sqrt(nodes.edge_count(id));
    if (score >= best.cutoff() && !nodes.hidden(id) && query.filter.Matches(id))
      best.Offer(id, score);
  }
  std::vector<ScoredNode> candidates = best.Take();
  KeepBestByHash(candidates, query.candidates, [&](NodeId id) { return nodes.info(id).key_hash; });
  return candidates;
}

// Replaces the candidates' scores, and drops those whose vector or the node's is zero.
absl::Status ScoreByCosine(NodeId node, std::vector<ScoredNode>& candidates, VectorCache& vectors,
                           WorkerPool& pool, const Cancellation& cancellation) {
  const size_t run = std::max<size_t>((size_t{1} << 18) / vectors.embedder().options().dim, 1);
  std::vector<ScoredNode> scored;
  for (size_t first = 0; first < candidates.size(); first += run) {
    std::vector<NodeId> ids = {node};
    for (size_t i = first; i < std::min(first + run, candidates.size()); ++i)
      ids.push_back(candidates[i].node);
    SG_RETURN_IF_ERROR(vectors.Fetch(ids, pool, cancellation));
    for (const NodeId id : std::span(ids).subspan(1)) {
      if (vectors[node].squared_length > 0 && vectors[id].squared_length > 0)
        scored.push_back({id, ScoreLink(vectors[node], vectors[id]).cosine});
    }
  }
  candidates = std::move(scored);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<NearestNodes>> FindNearestLive(VectorCache& vectors,
                                                          const NearestQuery& query,
                                                          WorkerPool& pool) {
  const Snapshot& snapshot = vectors.embedder().snapshot();
  SG_ASSIGN_OR_RETURN(const auto ids, Reader(snapshot).FindAll(query.keys));
  std::vector<NearestNodes> answers(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    answers[i].found = ids[i].has_value();
    if (!ids[i]) continue;
    SG_ASSIGN_OR_RETURN(std::vector<ScoredNode> candidates,
                        CandidatesOf(*ids[i], vectors.embedder(), query));
    SG_RETURN_IF_ERROR(ScoreByCosine(*ids[i], candidates, vectors, pool, query.cancellation));
    Reader reader(snapshot);
    SG_ASSIGN_OR_RETURN(answers[i].best, NameBest(std::move(candidates), query.top, reader,
                                                  query.memory, query.cancellation));
  }
  return answers;
}

}  // namespace snapgraph
