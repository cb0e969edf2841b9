#ifndef SNAPGRAPH_SERVER_RECOMMEND_TRENDING_H_
#define SNAPGRAPH_SERVER_RECOMMEND_TRENDING_H_

#include <memory>
#include <string_view>
#include <vector>

#include "server/recommend/result_list.h"
#include "storage/store.h"

namespace snapgraph {

// A request for what is trending, against one revision.
class TrendingQuery {
 public:
  // Without kinds, it lists items. `memory`, which may be null, is for the answer.
  static absl::StatusOr<TrendingQuery> Prepare(const Store& store, std::string_view graph,
                                               const ListOptions& options, int64_t top,
                                               MemoryBudget* memory);

  const GraphRecord& graph() const { return snapshot_->record; }

  absl::StatusOr<std::vector<ListedNode>> Run(const Cancellation& cancellation) const;

 private:
  TrendingQuery(std::shared_ptr<const Snapshot> snapshot, ListPlan plan, size_t top,
                MemoryBudget* memory)
      : snapshot_(std::move(snapshot)), plan_(std::move(plan)), top_(top), memory_(memory) {}

  std::shared_ptr<const Snapshot> snapshot_;
  ListPlan plan_;
  size_t top_;
  MemoryBudget* memory_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_TRENDING_H_
