#ifndef SNAPGRAPH_SERVER_GRAPHS_GRAPH_SCAN_H_
#define SNAPGRAPH_SERVER_GRAPHS_GRAPH_SCAN_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "storage/bulk/graph_builder.h"
#include "storage/store.h"

namespace snapgraph {

// Lists what an import needs to make a snapshot's graph again: each edge and dismissal once, and
// the nodes that are hidden, have attributes or have no edge. It goes a small step at a time, and
// holds no part of the cache between steps. One thread at a time.
class GraphScan {
 public:
  // Each returns whether the step may go on. The keys are valid during the call.
  using EdgeVisitor = absl::FunctionRef<bool(const KeyedEdge&)>;
  using NodeVisitor = absl::FunctionRef<bool(const KeyedNode&, const Attributes&)>;

  static absl::StatusOr<GraphScan> Prepare(const Store& store, std::string_view graph) {
    SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
    return GraphScan(std::move(snapshot));
  }

  explicit GraphScan(std::shared_ptr<const Snapshot> snapshot) : snapshot_(std::move(snapshot)) {}

  const GraphRecord& record() const { return snapshot_->record; }

  // Goes on until a visitor says to stop. Returns whether there may be more.
  absl::StatusOr<bool> Step(EdgeVisitor visit_edge, NodeVisitor visit_node,
                            const Cancellation& cancellation);

 private:
  absl::StatusOr<bool> StepEdges(EdgeVisitor visit, const Cancellation& cancellation);
  absl::StatusOr<bool> StepNodes(NodeVisitor visit);

  std::shared_ptr<const Snapshot> snapshot_;
  NodeId next_node_ = 0;
  // The row and the neighbour at which to go on.
  Direction direction_ = Direction::kOut;
  NodeId row_ = 0;
  NodeId neighbor_ = 0;
  uint64_t edges_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRAPHS_GRAPH_SCAN_H_
