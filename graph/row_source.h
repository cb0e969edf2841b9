#ifndef SNAPGRAPH_GRAPH_ROW_SOURCE_H_
#define SNAPGRAPH_GRAPH_ROW_SOURCE_H_

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "base/work_context.h"
#include "graph/csr_graph.h"

namespace snapgraph {

// A graph that is read a piece at a time, as often as need be. Thread-safe.
class RowSource {
 public:
  virtual ~RowSource() = default;

  virtual size_t node_count() const = 0;

  // Without reading the row. It is at most twice too high.
  virtual size_t DegreeBound(NodeId id) const = 0;

  // The piece's node i is the graph's node first + i. Its neighbours keep the graph's ids.
  virtual absl::StatusOr<CsrGraph> Read(NodeId first, NodeId end) const = 0;
};

// Where each piece of about `work` nodes and neighbours begins, and then the node count.
std::vector<NodeId> CutIntoPieces(const RowSource& source, size_t work);

// Reads the graph once, on the pool, and visits each piece with its first node, in order and on the
// calling thread.
absl::Status ForEachPiece(const RowSource& source, const WorkContext& context,
                          absl::FunctionRef<void(NodeId, const CsrGraph&)> visit);

absl::StatusOr<CsrGraph> ReadWhole(const RowSource& source, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_ROW_SOURCE_H_
