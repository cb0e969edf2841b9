#include "algorithms/learned/frede/frede.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "algorithms/learned/frede/log_page_rank.h"

namespace snapgraph {

absl::Status FredeOptions::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("dim", dim, 1, kMaxModelDim));
  SG_RETURN_IF_ERROR(CheckRange("alpha", alpha, 0.01, 0.99));
  return CheckRange("shards", shards, 1, 64);
}

absl::Status FredeGoal::Validate(const FredeOptions& options) const {
  SG_RETURN_IF_ERROR(CheckRange("shard", shard.value_or(0), 0, options.shards - 1));
  return CheckRange("rows", rows, 1e-9, 1);
}

Frede::Frede(size_t nodes, const FredeOptions& options)
    : options_(options),
      state_{std::vector<uint64_t>(options.shards), std::vector<double>(options.dim)},
      buffer_(nodes, 2 * options.dim) {}

Frede::Frede(const NodeVectors& vectors, const FredeOptions& options, FredeState state)
    : options_(options), state_(std::move(state)), buffer_(vectors.nodes(), 2 * options.dim) {
  const Eigen::Map<const Eigen::VectorXd> values(state_.singular_values.data(), options.dim);
  AsDense(buffer_).leftCols(options.dim) =
      AsDense(vectors) * values.cwiseSqrt().cast<float>().asDiagonal();
}

NodeVectors Frede::Vectors() const {
  const Eigen::Map<const Eigen::ArrayXd> values(state_.singular_values.data(), options_.dim);
  const Eigen::VectorXf scales = (values > 0).select(values.rsqrt(), 0).cast<float>();
  NodeVectors vectors(buffer_.nodes(), options_.dim);
  AsDense(vectors) = AsDense(buffer_).leftCols(options_.dim) * scales.asDiagonal();
  return vectors;
}

// Takes the SVD through the small Gram matrix, and lowers each squared singular value by the first
// that is dropped. That is also the most by which this step can be off.
absl::Status Frede::Shrink(const WorkContext& context) {
  const Eigen::Index dim = options_.dim;
  auto buffer = AsDense(buffer_);
  Dense gram = Dense::Zero(2 * dim, 2 * dim);
  SG_RETURN_IF_ERROR(AddProduct(gram, buffer, buffer, Left::kTransposed, context));
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(gram.cast<double>());
  if (solver.info() != Eigen::Success)
    return absl::InternalError("the sketch's SVD did not converge");
  const Eigen::VectorXd squares = solver.eigenvalues().reverse().cwiseMax(0);
  const double rounding = 1e-6 * squares[0];
  state_.error_bound += squares[dim] + rounding;

  Dense rotation = Dense::Zero(2 * dim, dim);
  for (Eigen::Index k = 0; k < dim; ++k) {
    const double kept = squares[k] - squares[dim];
    state_.singular_values[k] = std::sqrt(kept);
    if (kept > 0)
      rotation.col(k) =
          (solver.eigenvectors().col(2 * dim - 1 - k) * std::sqrt(kept / squares[k])).cast<float>();
  }
  constexpr Eigen::Index kRows = 192;
  return context.pool.ParallelFor((buffer.rows() + kRows - 1) / kRows, [&](size_t part) {
    const Eigen::Index first = static_cast<Eigen::Index>(part) * kRows;
    auto block = buffer.middleRows(first, std::min(kRows, buffer.rows() - first));
    Dense rotated = Dense::Zero(block.rows(), dim);
    AddProduct(rotated, block, rotation);
    block.setZero().leftCols(dim) = rotated;
    return context.cancellation.Check();
  });
}

absl::Status Frede::Train(const CsrGraph& graph, const FredeGoal& goal, const WorkContext& context,
                          absl::FunctionRef<absl::Status()> pause) {
  std::vector<std::pair<uint64_t, NodeId>> order;
  order.reserve(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node)
    order.emplace_back(SplitMix64(graph.node(node).key_hash ^ SplitMix64(options_.seed)), node);
  std::ranges::sort(order);
  const size_t shards = options_.shards;
  std::vector<NodeId> sources;
  std::vector<uint8_t> their_shards;
  for (size_t rank = 0; rank < order.size(); ++rank) {
    const size_t shard = rank % shards;
    const size_t place = rank / shards;
    const size_t size = (order.size() - shard + shards - 1) / shards;
    if (std::cmp_not_equal(goal.shard.value_or(shard), shard) || place < state_.rows_done[shard] ||
        static_cast<double>(place) >= goal.rows * static_cast<double>(size))
      continue;
    sources.push_back(order[rank].second);
    their_shards.push_back(static_cast<uint8_t>(shard));
  }

  const LogPageRank matrix(graph, options_.alpha);
  for (size_t first = 0; first < sources.size(); first += options_.dim) {
    SG_RETURN_IF_ERROR(
        context.Reach(static_cast<double>(first) / static_cast<double>(sources.size())));
    if (first > 0) SG_RETURN_IF_ERROR(pause());
    const size_t count = std::min<size_t>(options_.dim, sources.size() - first);
    auto incoming = AsDense(buffer_).rightCols(options_.dim);
    SG_RETURN_IF_ERROR(matrix.Fill(std::span(sources).subspan(first, count), incoming, context));
    for (const auto row : incoming.rowwise()) state_.squared_norm += row.squaredNorm();
    SG_RETURN_IF_ERROR(Shrink(context));
    for (size_t i = first; i < first + count; ++i) ++state_.rows_done[their_shards[i]];
  }
  return absl::OkStatus();
}

absl::Status Frede::Merge(const Frede& other, const WorkContext& context) {
  for (size_t shard = 0; shard < state_.rows_done.size(); ++shard) {
    if (state_.rows_done[shard] > 0 && other.state_.rows_done[shard] > 0) {
      return InvalidArgument(
          "two of the models have rows of shard %d; train each part on a shard of its own", shard);
    }
    state_.rows_done[shard] += other.state_.rows_done[shard];
  }
  state_.squared_norm += other.state_.squared_norm;
  state_.error_bound += other.state_.error_bound;
  AsDense(buffer_).rightCols(options_.dim) = AsDense(other.buffer_).leftCols(options_.dim);
  return Shrink(context);
}

uint64_t FredeMemory(uint64_t nodes, uint64_t arcs, const FredeOptions& options, size_t threads) {
  const uint64_t dim = NodeVectors::StrideFor(options.dim);
  const uint64_t panels = std::min<uint64_t>(threads, dim / LogPageRank::kPanel + 1);
  return nodes * (20 * dim + 8 * LogPageRank::kPanel * panels + 48) + 24 * arcs + 128 * dim * dim;
}

}  // namespace snapgraph
