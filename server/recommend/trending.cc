#include "server/recommend/trending.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/text.h"
#include "server/graphs/node_lookup.h"
#include "server/recommend/eligibility.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

std::vector<Trend::HotNode> FindHottest(const Snapshot& snapshot, KindId kind, size_t count,
                                        absl::FunctionRef<bool(NodeId)> admits) {
  const NodeTable& nodes = snapshot.nodes;
  BestNodes best(count);
  nodes.VisitHot(kind, [&](NodeId id) {
    if (admits(id)) best.Offer(id, nodes.heat(id).units());
    return best.cutoff();
  });
  std::vector<ScoredNode> found = best.Take();
  KeepBestByHash(found, count, [&](NodeId id) -> uint64_t { return nodes.info(id).key_hash; });
  const double per_unit = snapshot.record.heat_per_unit();
  std::vector<Trend::HotNode> hottest;
  hottest.reserve(found.size());
  for (const auto& [node, units] : found) hottest.push_back({node, units * per_unit});
  return hottest;
}

const Trend& TrendOf(const Snapshot& snapshot, KindId kind) {
  TrendMemo& memo = *snapshot.revision->trends;
  const std::lock_guard lock(memo.mutex);
  const auto [entry, is_new] = memo.by_kind.try_emplace(kind);
  Trend& trend = entry->second;
  if (!is_new) return trend;
  const auto [heat, edges] = snapshot.nodes.totals(kind);
  trend.SetTotals(heat.units() * snapshot.record.heat_per_unit(), static_cast<double>(edges));
  trend.hottest = FindHottest(snapshot, kind, Trend::kHottest, [](NodeId) { return true; });
  return trend;
}

absl::Status CheckTimed(const GraphRecord& graph, std::string_view what) {
  if (graph.timed) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition,
               "%s needs times, and graph %s has none; import its log again with --time", what,
               Quoted(graph.name));
}

absl::StatusOr<TrendingQuery> TrendingQuery::Prepare(const Store& store, std::string_view graph,
                                                     std::string_view kind, int64_t top,
                                                     MemoryBudget* memory) {
  SG_RETURN_IF_ERROR(CheckRange("top", top, 1, 10'000));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  const GraphRecord& record = snapshot->record;
  if (record.edges > 0) SG_RETURN_IF_ERROR(CheckTimed(record, "a trend"));
  SG_ASSIGN_OR_RETURN(const KindId id, FindKind(record, kind));
  return TrendingQuery(std::move(snapshot), id != 0 ? id : record.item_kind(), top, memory);
}

absl::StatusOr<std::vector<NamedNode>> TrendingQuery::Run(const Cancellation& cancellation) const {
  Reader reader(*snapshot_);
  MemoryReservation memory(memory_, kSmallAnswerBytes);
  return Eligibility(*snapshot_, reader, kind_, memory, cancellation).Trending(top_, memory);
}

}  // namespace snapgraph
