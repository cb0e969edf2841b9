#include "server/communities/local_community.h"

#include "algorithms/communities/sweep_cut.h"
#include "algorithms/pagerank/forward_push.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

absl::StatusOr<CommunityQuery> CommunityQuery::Prepare(const Store& store, Request request) {
  SG_RETURN_IF_ERROR(request.seeds.Validate());
  SG_RETURN_IF_ERROR(request.push.Validate());
  SG_RETURN_IF_ERROR(CheckRange("max_nodes", request.max_nodes, 1, 100'000));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(request.graph));
  return CommunityQuery(std::move(snapshot), std::move(request));
}

absl::StatusOr<LocalCommunity> CommunityQuery::Run(const Cancellation& cancellation) const {
  Reader reader(*snapshot_, WalkDirection::kBoth);
  SG_ASSIGN_OR_RETURN(FoundSeeds seeds, FindSeeds(request_.seeds, reader, cancellation));
  if (seeds.known.empty()) return NoSuchNode(snapshot_->record, seeds.unknown[0]);
  const ScratchLease scratch;
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(reader, seeds.known, request_.push, cancellation, *scratch));
  const SweepLimits limits{static_cast<size_t>(request_.max_nodes), snapshot_->record.edges};
  SG_ASSIGN_OR_RETURN(const SweepCut cut, Sweep(reader, push, NormalizeSeeds(seeds.known).size(),
                                                request_.push.alpha, limits, cancellation));

  LocalCommunity community{{},
                           cut.conductance,
                           std::move(seeds.unknown),
                           MemoryReservation(request_.memory, kSmallAnswerBytes)};
  for (const auto& [node, score] : cut.nodes) {
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(node));
    SG_RETURN_IF_ERROR(community.memory.GrowBy(NamedNode::BytesFor(key)));
    community.nodes.push_back({std::move(key), score, node});
  }
  return community;
}

}  // namespace snapgraph
