#include "algorithms/learned/frede/log_page_rank.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace snapgraph {

LogPageRank::LogPageRank(const CsrGraph& graph, double alpha)
    : alpha_(alpha), onward_(EdgeMatrix(graph, [&](NodeId node, NodeId, double weight) {
                               return (1 - alpha) * weight / graph.row(node).strength;
                             }).transpose()) {
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.node(node).degree == 0) dead_ends_.push_back(node);
  }
}

absl::Status LogPageRank::Solve(std::span<const NodeId> sources, DenseOut out,
                                const WorkContext& context) const {
  using Sums = Eigen::Array<float, 1, kPanel>;
  constexpr Eigen::Index kStripe = 16384;
  const Eigen::Index nodes = onward_.rows();
  Dense ranks = Dense::Zero(nodes, kPanel);
  Dense next(nodes, kPanel);
  for (Eigen::Index j = 0; j < std::ssize(sources); ++j) ranks(sources[j], j) = 1;
  // By then even a graph that mixes nothing has converged, whatever rounding says.
  const auto most = static_cast<int>(std::log(kTolerance / 2) / std::log(1 - alpha_)) + 1;
  std::vector<Eigen::Index> open(sources.size());
  std::iota(open.begin(), open.end(), 0);
  for (int step = 1; !open.empty(); ++step) {
    SG_RETURN_IF_ERROR(
        context.pool.ParallelFor((nodes + kStripe - 1) / kStripe, [&](size_t stripe) {
          const Eigen::Index first = static_cast<Eigen::Index>(stripe) * kStripe;
          AddProduct(next.middleRows(first, std::min(kStripe, nodes - first)).setZero(), onward_,
                     ranks, first);
          return context.cancellation.Check();
        }));
    Sums stuck = Sums::Zero();
    for (const NodeId node : dead_ends_) stuck += ranks.row(node).array();
    for (Eigen::Index j = 0; j < std::ssize(sources); ++j)
      next(sources[j], j) += static_cast<float>(alpha_ + (1 - alpha_) * stuck[j]);
    ranks.swap(next);
    if (step % 4 != 0) continue;
    Sums moved = Sums::Zero();
    for (Eigen::Index node = 0; node < nodes; ++node)
      moved += (ranks.row(node).head<kPanel>() - next.row(node).head<kPanel>()).array().abs();
    // Each column is taken as it converges, so that it does not depend on the others.
    const auto done = std::ranges::partition(
        open, [&](Eigen::Index j) { return moved[j] > kTolerance && step < most; });
    for (Eigen::Index node = 0; node < nodes && !done.empty(); ++node) {
      for (const Eigen::Index j : done) out(node, j) = ranks(node, j);
    }
    open.erase(done.begin(), done.end());
  }
  return absl::OkStatus();
}

absl::Status LogPageRank::Fill(std::span<const NodeId> sources, DenseOut out,
                               const WorkContext& context) const {
  return context.pool.ParallelFor(
      (sources.size() + kPanel - 1) / kPanel, [&](size_t panel) -> absl::Status {
        const Eigen::Index first = static_cast<Eigen::Index>(panel) * kPanel;
        const Eigen::Index count = std::min(kPanel, std::ssize(sources) - first);
        auto ranks = out.middleCols(first, count);
        SG_RETURN_IF_ERROR(Solve(sources.subspan(first, count), ranks, context));
        const auto nodes = static_cast<float>(ranks.rows());
        Eigen::Array<float, 1, kPanel> logs = Eigen::Array<float, 1, kPanel>::Zero();
        for (auto row : ranks.rowwise()) {
          logs.head(count) = nodes * row;
          for (float& entry : logs) entry = entry < kResolution ? 1 : entry;
          logs = logs.log();
          row = logs.head(count);
        }
        return absl::OkStatus();
      });
}

}  // namespace snapgraph
