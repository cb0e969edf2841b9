#include "server/engine/page_rank.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "algorithms/pagerank/forward_push.h"
#include "algorithms/pagerank/ranking.h"
#include "base/text.h"
#include "server/engine/node_query.h"
#include "storage/reader.h"

namespace snapgraph {
namespace {

// Names the candidates and keeps the `top` best. Any number may tie, so the list is cut as it
// grows.
absl::StatusOr<std::vector<Ranking::Entry>> NameBest(std::vector<ScoredNode> candidates, size_t top,
                                                     Reader& reader,
                                                     const Cancellation& cancellation) {
  std::vector<Ranking::Entry> best;
  const auto cut = [&] {
    std::ranges::sort(best, [](const Ranking::Entry& a, const Ranking::Entry& b) {
      return std::tie(b.score, a.key) < std::tie(a.score, b.key);
    });
    if (best.size() > top) best.resize(top);
  };
  std::ranges::sort(candidates, {}, &ScoredNode::node);  // Neighbouring ids share a block of keys.
  for (const auto& [node, score] : candidates) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(node));
    best.push_back({std::move(key), score});
    if (best.size() == 2 * top) cut();
  }
  cut();
  return best;
}

}  // namespace

absl::StatusOr<PageRankQuery> PageRankQuery::Prepare(const Store& store, Request request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of seeds", request.seeds.size(), 1, 100'000));
  SG_RETURN_IF_ERROR(ValidateSeedWeights(request.weights));
  SG_RETURN_IF_ERROR(request.push.Validate());
  SG_RETURN_IF_ERROR(CheckRange("top", request.top, 1, 1'000'000));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(request.graph));
  if (!request.kind.empty() && snapshot->record.KindNamed(request.kind) == 0) {
    return InvalidArgument("graph %s has no kind %s; its info lists the kinds that it declares",
                           Quoted(request.graph), Quoted(request.kind));
  }
  return PageRankQuery(std::move(snapshot), std::move(request));
}

absl::StatusOr<Ranking> PageRankQuery::Run(const Cancellation& cancellation) const {
  Reader reader(*snapshot_);
  std::vector<Seed> seeds;
  for (size_t i = 0; i < request_.seeds.size(); ++i) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(request_.seeds[i]));
    if (!id) return NoSuchNode(graph(), request_.seeds[i]);
    seeds.push_back({*id, request_.weights[i]});
  }
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(reader, seeds, request_.push, cancellation, WorkerScratch()));

  const KindId kind = graph().KindNamed(request_.kind);
  const auto admit = [&](NodeId id) { return kind == 0 || snapshot_->nodes.kind(id) == kind; };
  Ranking ranking{.error = UnscoredMass(push, request_.push.alpha)};
  SG_ASSIGN_OR_RETURN(ranking.entries,
                      NameBest(TopScores(push, request_.push.alpha, request_.top, admit),
                               request_.top, reader, cancellation));
  return ranking;
}

}  // namespace snapgraph
