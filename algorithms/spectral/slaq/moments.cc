#include "algorithms/spectral/slaq/moments.h"

#include <Eigen/Core>
#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>
#include <numeric>

namespace snapgraph {
namespace {

using Sums = Eigen::Array<double, kMaxMoments, 1>;

// With B = D + W, where D is the diagonal, these are the closed walks that make up each trace.
class Walks {
 public:
  Walks(const CsrGraph& graph, const SparseMatrix& matrix)
      : graph_(graph), matrix_(matrix), ranks_(matrix.rows()) {
    std::vector<size_t> next_rank;  // A counting sort by degree.
    for (size_t i = 0; i < ranks_.size(); ++i) {
      next_rank.resize(std::max(next_rank.size(), degree(i) + 2));
      ++next_rank[degree(i) + 1];
    }
    std::partial_sum(next_rank.begin(), next_rank.end(), next_rank.begin());
    for (size_t i = 0; i < ranks_.size(); ++i)
      ranks_[i] = static_cast<NodeId>(next_rank[degree(i)]++);
  }

  // The closed walks from row `u` that return along the edges that they left by. Adds to
  // `cycle_work` the entries that Cycles(u) would read.
  Sums Trees(size_t u, uint64_t& cycle_work) const {
    const double d = matrix_.diagonal[u];
    double squares = 0;
    double fourths = 0;
    double mixed = 0;
    ForEachEdge(u, [&](NodeId v, double weight) {
      if (v == u) return;
      const double entry = weight * matrix_.scales[u] * matrix_.scales[v];
      squares += entry * entry;
      fourths += entry * entry * entry * entry;
      mixed += entry * entry * matrix_.diagonal[v];
      cycle_work += ranks_[v] < ranks_[u] ? degree(v) : 0;
    });
    return {1, d, d * d + squares, d * (d * d + 3 * squares),
            d * d * (d * d + 4 * squares) + 2 * d * mixed + 2 * squares * squares - fourths};
  }

  // The closed walks around triangles and 4-cycles in which `u` has the highest rank. `paths` has a
  // zero for each row, before and after, and `ends` has room for one more than the rows.
  Sums Cycles(size_t u, double* paths, NodeId* ends) const {
    const NodeId top = ranks_[u];
    size_t end_count = 0;
    double quadrangles = 0;
    ForEachEdge(u, [&](NodeId v, double first) {
      if (ranks_[v] >= top) return;
      const double through = first * matrix_.scales[u] * matrix_.scales[v] * matrix_.scales[v];
      // Both conditions are unpredictable, so they are computed without branches.
      ForEachEdge(v, [&](NodeId w, double second) {
        const auto counts = static_cast<uint64_t>(ranks_[w] < top) & static_cast<uint64_t>(w != v);
        const auto bits = std::bit_cast<uint64_t>(through * second * matrix_.scales[w]) & -counts;
        const double before = paths[w];
        ends[end_count] = w;
        end_count += static_cast<size_t>(std::bit_cast<uint64_t>(before) == 0) &
                     static_cast<size_t>(bits != 0);
        quadrangles += before * std::bit_cast<double>(bits);
        paths[w] = before + std::bit_cast<double>(bits);
      });
    });
    Sums sums = {0, 0, 0, 0, 8 * quadrangles};
    if (end_count == 0) return sums;
    ForEachEdge(u, [&](NodeId w, double weight) {
      // Each triangle is met here twice, once from each of its other nodes.
      const double triangles = OffDiagonalSign(matrix_.matrix) * paths[w] * weight *
                               matrix_.scales[u] * matrix_.scales[w];
      sums[3] += 3 * triangles;
      sums[4] += 4 * triangles * (matrix_.diagonal[u] + 2 * matrix_.diagonal[w]);
    });
    for (const NodeId w : std::span(ends, end_count)) paths[w] = 0;
    return sums;
  }

 private:
  size_t degree(size_t i) const {
    return matrix_.offsets[i + 1] - matrix_.offsets[i] - (matrix_.diagonal[i] != 0 ? 1 : 0);
  }

  // The matrix's own values have only single precision, so the weights are the graph's.
  template <class Visit>
  void ForEachEdge(size_t i, Visit visit) const {
    const SparseMatrix::Entry* const entries = &matrix_.entries[matrix_.offsets[i]];
    const float* const weights = graph_.weighted() ? graph_.row(matrix_.nodes[i]).weights : nullptr;
    for (size_t k = 0, count = degree(i); k < count; ++k)
      visit(entries[k].column, weights == nullptr ? 1.0 : weights[k]);
  }

  const CsrGraph& graph_;
  const SparseMatrix& matrix_;
  std::vector<NodeId> ranks_;
};

}  // namespace

absl::StatusOr<std::vector<double>> Moments(const CsrGraph& graph, const SparseMatrix& matrix,
                                            double products, const WorkContext& context) {
  const Walks walks(graph, matrix);
  const size_t stripes = matrix.stripes();
  std::vector<Sums> sums(stripes, Sums::Zero());
  std::atomic<uint64_t> cycle_work = 0;
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(stripes, [&](size_t stripe) {
    uint64_t work = 0;
    for (size_t u = matrix.stripe_starts[stripe]; u < matrix.stripe_starts[stripe + 1]; ++u)
      sums[stripe] += walks.Trees(u, work);
    cycle_work += work;
    return context.cancellation.Check();
  }));

  const bool with_cycles =
      static_cast<double>(cycle_work) <= products * static_cast<double>(matrix.offsets.back());
  const size_t threads =
      std::clamp<size_t>(context.pool.threads(), 1, std::min(kMaxCycleThreads, stripes));
  std::atomic<size_t> next = 0;
  SG_RETURN_IF_ERROR(
      context.pool.ParallelFor(with_cycles ? threads : 0, [&](size_t) -> absl::Status {
        const auto paths = MakeZeroedArray<double>(matrix.rows());
        const auto ends = std::make_unique_for_overwrite<NodeId[]>(matrix.rows() + 1);
        for (size_t stripe = next++; stripe < stripes; stripe = next++) {
          Sums sum = Sums::Zero();
          for (size_t u = matrix.stripe_starts[stripe]; u < matrix.stripe_starts[stripe + 1]; ++u)
            sum += walks.Cycles(u, paths.get(), ends.get());
          sums[stripe] += sum;
          SG_RETURN_IF_ERROR(
              context.Reach(static_cast<double>(stripe) / static_cast<double>(stripes)));
        }
        return absl::OkStatus();
      }));
  Sums total = Sums::Zero();
  for (const Sums& sum : sums) total += sum;
  return std::vector<double>(total.begin(), total.begin() + (with_cycles ? kMaxMoments : 3));
}

}  // namespace snapgraph
