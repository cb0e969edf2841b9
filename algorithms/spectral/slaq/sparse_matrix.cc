#include "algorithms/spectral/slaq/sparse_matrix.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "graph/community_order.h"

namespace snapgraph {
namespace {

// Counted in rows plus entries. A stripe takes tens of microseconds.
constexpr size_t kStripeWork = 32768;

// Whether neighbours lie closer by their ids, as after an import, than in breadth-first order.
bool AreCloserById(const CsrGraph& graph, const Components& components,
                   std::span<const NodeId> nodes) {
  constexpr size_t kSampled = 4096;
  int64_t lead = 0;
  for (size_t i = 0; i < nodes.size(); i += 1 + nodes.size() / kSampled) {
    const NodeId node = nodes[i];
    for (const NodeId other : graph.row(node).neighbors) {
      if (CommunityOrder::AreNear(node, other)) ++lead;
      if (CommunityOrder::AreNear(components.position[node], components.position[other])) --lead;
    }
  }
  return lead > 0;
}

// Appends the nodes, sorted by degree within runs of a thousand. Neighbours stay close, and a
// product's loop over a row mostly ends where it did for the row before.
void AppendByDegree(const CsrGraph& graph, std::span<const NodeId> nodes,
                    std::vector<NodeId>& out) {
  constexpr size_t kWindow = 1024;
  constexpr uint32_t kLong = 32;
  for (size_t first = 0; first < nodes.size(); first += kWindow) {
    const auto window = nodes.subspan(first, std::min(kWindow, nodes.size() - first));
    const auto length = [&](NodeId node) { return std::min(graph.node(node).degree, kLong); };
    std::array<size_t, kLong + 2> next{out.size()};
    for (const NodeId node : window) ++next[length(node) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    out.resize(next.back());
    for (const NodeId node : window) out[next[length(node)]++] = node;
  }
}

// Fills in the arrays that have one item for each row.
absl::Status LayOutRows(const CsrGraph& graph, WorkerPool& pool, SparseMatrix& sparse) {
  const size_t rows = sparse.nodes.size();
  sparse.offsets.resize(rows + 1);
  sparse.key_hashes.resize(rows);
  sparse.diagonal.resize(rows);
  sparse.scales.resize(rows);
  SG_RETURN_IF_ERROR(pool.ParallelFor(rows / kStripeWork + 1, [&](size_t part) {
    for (size_t i = part * kStripeWork; i < std::min((part + 1) * kStripeWork, rows); ++i) {
      graph.PrefetchPlace(sparse.nodes[std::min(i + 16, rows - 1)]);
      __builtin_prefetch(graph.row(sparse.nodes[std::min(i + 8, rows - 1)]).neighbors.data());
      const NodeId node = sparse.nodes[i];
      const Row row = graph.row(node);
      sparse.key_hashes[i] = graph.node(node).key_hash;
      sparse.offsets[i + 1] = row.neighbors.size();
      sparse.diagonal[i] = DiagonalEntry(sparse.matrix, row, node);
      sparse.scales[i] = row.strength;
    }
    return absl::OkStatus();
  }));
  sparse.ChooseScale(IsLaplacian(sparse.matrix) ? sparse.diagonal : sparse.scales);
  for (size_t i = 0, work = kStripeWork; i < rows; ++i) {
    if (work >= kStripeWork) {
      sparse.stripe_starts.push_back(i);
      work = 0;
    }
    work += 1 + sparse.offsets[i + 1];
    sparse.diagonal[i] = (sparse.diagonal[i] - sparse.shift) / sparse.unit;
    sparse.scales[i] =
        NodeScale(sparse.matrix, {.strength = sparse.scales[i]}) / std::sqrt(sparse.unit);
    sparse.offsets[i + 1] += sparse.offsets[i] + (sparse.diagonal[i] != 0 ? 1 : 0);
  }
  sparse.stripe_starts.push_back(rows);
  sparse.SetNullVectors(sparse.scales);
  return absl::OkStatus();
}

}  // namespace

absl::Status SparseMatrix::WithStripe(size_t index,
                                      absl::FunctionRef<void(const Stripe&)> use) const {
  const size_t first = stripe_starts[index];
  use({first, std::span(offsets).subspan(first, stripe_starts[index + 1] - first + 1),
       entries.get()});
  return absl::OkStatus();
}

absl::StatusOr<SparseMatrix> MakeSparse(const CsrGraph& graph, Matrix matrix,
                                        const Components& components,
                                        std::span<const size_t> chosen,
                                        const WorkContext& context) {
  SparseMatrix sparse;
  sparse.matrix = matrix;
  for (const size_t index : chosen) {
    std::vector<NodeId> nodes(components[index].begin(), components[index].end());
    if (AreCloserById(graph, components, nodes)) std::ranges::sort(nodes);
    AppendByDegree(graph, nodes, sparse.nodes);
    sparse.components.resize(sparse.nodes.size(), static_cast<uint32_t>(sparse.component_count++));
  }
  std::vector<NodeId> row_of(graph.node_count());
  for (NodeId i = 0; i < sparse.nodes.size(); ++i) row_of[sparse.nodes[i]] = i;
  SG_RETURN_IF_ERROR(LayOutRows(graph, context.pool, sparse));
  sparse.entries =
      MakeZeroedArray<SparseMatrix::Entry>(sparse.offsets.back() + SparseMatrix::kPadding);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(sparse.stripes(), [&](size_t stripe) {
    for (size_t i = sparse.stripe_starts[stripe]; i < sparse.stripe_starts[stripe + 1]; ++i) {
      graph.PrefetchPlace(sparse.nodes[std::min(i + 16, sparse.rows() - 1)]);
      __builtin_prefetch(
          graph.row(sparse.nodes[std::min(i + 8, sparse.rows() - 1)]).neighbors.data());
      const Row row = graph.row(sparse.nodes[i]);
      SparseMatrix::Entry* entry = &sparse.entries[sparse.offsets[i]];
      for (size_t k = 0; k < row.neighbors.size(); ++k) {
        const NodeId column = row_of[row.neighbors[k]];
        const double value =
            OffDiagonalSign(matrix) * row.weight(k) * (sparse.scales[i] * sparse.scales[column]);
        *entry++ = {column, column == i ? 0 : static_cast<float>(value)};
      }
      if (sparse.diagonal[i] != 0)
        *entry = {static_cast<NodeId>(i), static_cast<float>(sparse.diagonal[i])};
    }
    return context.cancellation.Check();
  }));
  return sparse;
}

}  // namespace snapgraph
