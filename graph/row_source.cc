#include "graph/row_source.h"

#include <algorithm>

namespace snapgraph {

std::vector<NodeId> CutIntoPieces(const RowSource& source, size_t work) {
  std::vector<NodeId> starts;
  const auto end = static_cast<NodeId>(source.node_count());
  size_t filled = work;
  for (NodeId id = 0; id < end; ++id) {
    if (filled >= work) {
      starts.push_back(id);
      filled = 0;
    }
    filled += 1 + source.DegreeBound(id);
  }
  starts.push_back(end);
  return starts;
}

absl::Status ForEachPiece(const RowSource& source, const WorkContext& context,
                          absl::FunctionRef<void(NodeId, const CsrGraph&)> visit) {
  const std::vector<NodeId> starts = CutIntoPieces(source, size_t{1} << 16);
  const size_t total = starts.size() - 1;
  std::vector<CsrGraph> pieces(4 * context.pool.threads());
  for (size_t first = 0; first < total; first += pieces.size()) {
    const size_t count = std::min(pieces.size(), total - first);
    SG_RETURN_IF_ERROR(context.Reach(static_cast<double>(first) / static_cast<double>(total)));
    SG_RETURN_IF_ERROR(context.pool.ParallelFor(count, [&](size_t i) -> absl::Status {
      SG_ASSIGN_OR_RETURN(pieces[i], source.Read(starts[first + i], starts[first + i + 1]));
      return absl::OkStatus();
    }));
    for (size_t i = 0; i < count; ++i) visit(starts[first + i], pieces[i]);
  }
  return absl::OkStatus();
}

absl::StatusOr<CsrGraph> ReadWhole(const RowSource& source, const WorkContext& context) {
  size_t arcs = 0;
  for (NodeId id = 0; id < source.node_count(); ++id) arcs += source.DegreeBound(id);
  CsrGraph graph;
  graph.Reserve(source.node_count(), arcs);
  SG_RETURN_IF_ERROR(
      ForEachPiece(source, context, [&](NodeId, const CsrGraph& piece) { graph.Append(piece); }));
  return graph;
}

}  // namespace snapgraph
