#include "server/engine/page_rank.h"

#include <utility>

#include "algorithms/pagerank/forward_push.h"

namespace snapgraph {

absl::StatusOr<PageRankQuery> PageRankQuery::Prepare(const Store& store, Request request) {
  SG_RETURN_IF_ERROR(request.seeds.Validate());
  SG_RETURN_IF_ERROR(request.push.Validate());
  SG_RETURN_IF_ERROR(CheckRange("top", request.top, 1, 1'000'000));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(request.graph));
  SG_RETURN_IF_ERROR(FindKind(snapshot->record, request.kind).status());
  return PageRankQuery(std::move(snapshot), std::move(request));
}

absl::StatusOr<Ranking> PageRankQuery::Run(const Cancellation& cancellation) const {
  Reader reader(*snapshot_);
  SG_ASSIGN_OR_RETURN(const FoundSeeds seeds, FindSeeds(request_.seeds, reader));
  if (!seeds.unknown.empty()) return NoSuchNode(graph(), seeds.unknown[0]);
  SG_ASSIGN_OR_RETURN(const PushResult push, ForwardPush(reader, seeds.known, request_.push,
                                                         cancellation, WorkerScratch()));

  const KindId kind = graph().KindNamed(request_.kind);
  const auto factor = [&](NodeId id) {
    return kind == 0 || snapshot_->nodes.kind(id) == kind ? 1.0 : 0.0;
  };
  Ranking ranking{.error = UnscoredMass(push, request_.push.alpha)};
  SG_ASSIGN_OR_RETURN(ranking.entries,
                      NameBest(TopScores(push, request_.push.alpha, request_.top, factor),
                               request_.top, reader, cancellation));
  return ranking;
}

}  // namespace snapgraph
