#include "algorithms/spectral/normalized_adjacency.h"

#include <cmath>
#include <numeric>

namespace snapgraph {
namespace {

// In rows plus entries: tens of microseconds.
constexpr size_t kStripeWork = 32768;

// Fills in everything but the entries and traces. Returns each row's strength to the power -1/2.
std::vector<double> LayOutRows(const CsrGraph& graph, const Components& components,
                               NormalizedAdjacency& matrix) {
  const size_t rows = components.order.size();
  std::vector<double> inverse_roots(rows);
  matrix.offsets.resize(rows + 1);
  matrix.key_hashes.resize(rows);
  matrix.null_vectors.resize(rows);
  matrix.component_starts = components.starts;
  size_t work = kStripeWork;
  for (size_t component = 0; component < components.size(); ++component) {
    double volume = 0;
    for (size_t i = components.starts[component]; i < components.starts[component + 1]; ++i) {
      if (work >= kStripeWork) {
        matrix.stripe_starts.push_back(i);
        work = 0;
      }
      const Row row = graph.row(components.order[i]);
      work += 1 + row.neighbors.size();
      volume += row.strength;
      inverse_roots[i] = 1 / std::sqrt(row.strength);
      matrix.offsets[i + 1] = matrix.offsets[i] + row.neighbors.size();
      matrix.key_hashes[i] = graph.node(components.order[i]).key_hash;
    }
    const double norm = std::sqrt(volume);
    for (size_t i = components.starts[component]; i < components.starts[component + 1]; ++i) {
      matrix.null_vectors[i] = static_cast<float>(1 / (inverse_roots[i] * norm));
    }
  }
  matrix.stripe_starts.push_back(rows);
  return inverse_roots;
}

}  // namespace

absl::StatusOr<NormalizedAdjacency> Normalize(const CsrGraph& graph, const Components& components,
                                              WorkerPool& pool, const Cancellation& cancellation) {
  NormalizedAdjacency matrix;
  const std::vector<double> inverse_roots = LayOutRows(graph, components, matrix);
  matrix.entries = MakeZeroedArray<NormalizedAdjacency::Entry>(matrix.offsets.back() +
                                                               NormalizedAdjacency::kPadding);
  std::vector<double> traces(matrix.stripes());
  std::vector<double> square_traces(matrix.stripes());
  SG_RETURN_IF_ERROR(pool.ParallelFor(matrix.stripes(), [&](size_t stripe) {
    double trace = 0;
    double square_trace = 0;
    for (size_t i = matrix.stripe_starts[stripe]; i < matrix.stripe_starts[stripe + 1]; ++i) {
      const Row row = graph.row(components.order[i]);
      for (size_t j = 0; j < row.neighbors.size(); ++j) {
        const NodeId column = components.position[row.neighbors[j]];
        const double value = row.weight(j) * (inverse_roots[i] * inverse_roots[column]);
        matrix.entries[matrix.offsets[i] + j] = {column, static_cast<float>(value)};
        trace += column == i ? value : 0;
        square_trace += value * value;
      }
    }
    traces[stripe] = trace;
    square_traces[stripe] = square_trace;
    return cancellation.Check();
  }));
  matrix.trace = std::accumulate(traces.begin(), traces.end(), 0.0);
  matrix.square_trace = std::accumulate(square_traces.begin(), square_traces.end(), 0.0);
  return matrix;
}

}  // namespace snapgraph
