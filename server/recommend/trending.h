#ifndef SNAPGRAPH_SERVER_RECOMMEND_TRENDING_H_
#define SNAPGRAPH_SERVER_RECOMMEND_TRENDING_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "graph/timeline.h"
#include "server/graphs/named_nodes.h"
#include "storage/store.h"

namespace snapgraph {

// The `count` hottest nodes of `kind` (0 for any) that `admits` accepts, in a Trend's order. Nodes
// without heat are left out. The graph must be timed.
std::vector<Trend::HotNode> FindHottest(const Snapshot& snapshot, KindId kind, size_t count,
                                        absl::FunctionRef<bool(NodeId)> admits);

// It is worked out once for each revision, and is valid as long as the snapshot.
const Trend& TrendOf(const Snapshot& snapshot, KindId kind);

// A request for what is trending, against one revision.
class TrendingQuery {
 public:
  // An empty `kind` is the items'. `memory`, which may be null, is for the answer.
  static absl::StatusOr<TrendingQuery> Prepare(const Store& store, std::string_view graph,
                                               std::string_view kind, int64_t top,
                                               MemoryBudget* memory);

  const GraphRecord& graph() const { return snapshot_->record; }

  absl::StatusOr<std::vector<NamedNode>> Run(const Cancellation& cancellation) const;

 private:
  TrendingQuery(std::shared_ptr<const Snapshot> snapshot, KindId kind, size_t top,
                MemoryBudget* memory)
      : snapshot_(std::move(snapshot)), kind_(kind), top_(top), memory_(memory) {}

  std::shared_ptr<const Snapshot> snapshot_;
  KindId kind_;
  size_t top_;
  MemoryBudget* memory_;
};

// FAILED_PRECONDITION unless the graph has times. `what` is the subject of "needs".
absl::Status CheckTimed(const GraphRecord& graph, std::string_view what);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_TRENDING_H_
