#include "server/recommend/trending.h"

#include "server/recommend/plan.h"
#include "server/recommend/popular.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

absl::StatusOr<TrendingQuery> TrendingQuery::Prepare(const Store& store, std::string_view graph,
                                                     const ListOptions& options, int64_t top,
                                                     MemoryBudget* memory) {
  SG_RETURN_IF_ERROR(CheckRange("top", top, 1, kMaxResults));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  if (snapshot->record.edges > 0) SG_RETURN_IF_ERROR(CheckTimed(snapshot->record, "a trend"));
  SG_ASSIGN_OR_RETURN(ListPlan plan, ListPlan::For(*snapshot, options));
  return TrendingQuery(std::move(snapshot), std::move(plan), top, memory);
}

absl::StatusOr<std::vector<ListedNode>> TrendingQuery::Run(const Cancellation& cancellation) const {
  Reader reader(*snapshot_);
  MemoryReservation memory(memory_, kSmallAnswerBytes);
  Eligibility eligible(*snapshot_, reader, ItemKinds(graph(), plan_.filter), plan_, memory,
                       cancellation);
  SG_RETURN_IF_ERROR(eligible.Narrow());
  ResultList list(plan_, top_);
  ListSource source = PopularSource({*snapshot_, reader, eligible, list, memory, cancellation});
  for (bool has_more = true; has_more && !list.is_full();) {
    SG_ASSIGN_OR_RETURN(has_more, list.TakeFrom(source));
  }
  return list.Finish(memory);
}

}  // namespace snapgraph
