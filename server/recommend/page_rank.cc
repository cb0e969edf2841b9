#include "server/recommend/page_rank.h"

#include <algorithm>
#include <utility>

#include "algorithms/pagerank/forward_push.h"
#include "server/recommend/empty_walk.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

absl::StatusOr<PageRankQuery> PageRankQuery::Prepare(const Store& store, Request request) {
  if (request.seeds) SG_RETURN_IF_ERROR(request.seeds->Validate());
  SG_RETURN_IF_ERROR(request.push.Validate());
  SG_RETURN_IF_ERROR(CheckRange("top", request.top, 1, request.seeds ? 1'000'000 : 10'000));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(request.graph));
  SG_ASSIGN_OR_RETURN(NodeFilter filter, NodeFilter::For(*snapshot, request.filter));
  return PageRankQuery(std::move(snapshot), std::move(request), std::move(filter));
}

absl::StatusOr<Ranking> PageRankQuery::Run(const Cancellation& cancellation) const {
  Reader reader(*snapshot_, request_.direction);
  SG_ASSIGN_OR_RETURN(FoundSeeds seeds, FindSeeds(*request_.seeds, reader, cancellation));
  if (seeds.known.empty()) return NoSuchNode(graph(), seeds.unknown[0]);
  return Rank(reader, std::move(seeds), cancellation);
}

absl::StatusOr<std::vector<Ranking>> PageRankQuery::RunEach(
    std::span<const std::string> keys, WorkerPool& pool, const Cancellation& cancellation) const {
  std::vector<Ranking> rankings(keys.size());
  SG_RETURN_IF_ERROR(PushEach(pool, keys.size(), [&](size_t i) -> absl::Status {
    Reader reader(*snapshot_, request_.direction);
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(keys[i]));
    if (!id) {
      rankings[i].unknown_seeds = {keys[i]};
      return absl::OkStatus();
    }
    SG_ASSIGN_OR_RETURN(rankings[i], Rank(reader, {.known = {{*id}}}, cancellation));
    return absl::OkStatus();
  }));
  return rankings;
}

absl::StatusOr<std::vector<std::string>> PageRankQuery::NextKeys(NodeId& next, size_t count) const {
  Reader reader(*snapshot_);
  std::vector<std::string> keys;
  for (; keys.size() < count && next < snapshot_->nodes.size(); ++next) {
    if (snapshot_->nodes.vacant(next)) continue;
    SG_ASSIGN_OR_RETURN(keys.emplace_back(), reader.Key(next));
  }
  return keys;
}

absl::StatusOr<Ranking> PageRankQuery::Rank(Reader& reader, FoundSeeds seeds,
                                            const Cancellation& cancellation) const {
  const ScratchLease scratch;
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(reader, seeds.known, request_.push, cancellation, *scratch));

  absl::Status status;
  size_t tested = 0;
  const auto admits = [&](NodeId id) {
    if (++tested % kTestsPerCheck == 0) status.Update(cancellation.Check());
    return status.ok() && filter_.Matches(id);
  };
  Ranking ranking{.error = UnscoredMass(push, request_.push.alpha),
                  .unknown_seeds = std::move(seeds.unknown),
                  .memory = MemoryReservation(request_.memory, kSmallAnswerBytes)};
  SG_ASSIGN_OR_RETURN(ranking.entries,
                      NameBest(TopScores(push, request_.push.alpha, request_.top, admits),
                               request_.top, reader, ranking.memory, cancellation));

  // A push lists its seeds first.
  const auto others = push.nodes.subspan(NormalizeSeeds(seeds.known).size());
  if (std::ranges::none_of(others, admits)) {
    ranking.note = ExplainEmptyWalk(
        *snapshot_, reader, seeds.known,
        filter_.condition() != nullptr ? "the walk reached no other node that the filter passes"
        : filter_.kinds().is_all()     ? "the walk reached no other node"
                                       : "the walk reached no other node of this kind");
  }
  SG_RETURN_IF_ERROR(status);
  return ranking;
}

}  // namespace snapgraph
