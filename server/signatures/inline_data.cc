#include "server/signatures/inline_data.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "server/graphs/validation.h"

namespace snapgraph {

absl::Status InlineGraph::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("nodes", nodes, 1, 1'000'000));
  if (targets.size() != sources.size() || (!weights.empty() && weights.size() != sources.size())) {
    return InvalidArgument(
        "there are %d sources, %d targets and %d weights; send as many of each, or no weights",
        sources.size(), targets.size(), weights.size());
  }
  for (const auto ids : {sources, targets}) {
    if (!ids.empty())
      SG_RETURN_IF_ERROR(
          CheckRange<uint64_t>("a node's number", std::ranges::max(ids), 0, nodes - 1));
  }
  for (const float weight : weights) SG_RETURN_IF_ERROR(ValidateWeight(weight));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Signature>> DescribeInline(Engine& engine,
                                                      std::span<const InlineGraph> graphs,
                                                      size_t first_number,
                                                      const SignatureOptions& options,
                                                      const Cancellation& cancellation) {
  WorkerPool& pool = engine.heavy();
  std::vector<uint64_t> needs;
  for (const InlineGraph& graph : graphs) {
    needs.push_back(48 * graph.sources.size() +
                    SignatureMemory(graph.nodes, 2 * graph.sources.size(), options));
  }
  std::ranges::sort(needs, std::greater());
  needs.resize(pool.threads());  // The largest may all run at once.
  SG_ASSIGN_OR_RETURN(const MemoryBudget::Lease lease,
                      engine.work_memory().Take(std::reduce(needs.begin(), needs.end()),
                                                IfBusy::kFail, cancellation));

  std::vector<Signature> signatures(graphs.size());
  SG_RETURN_IF_ERROR(pool.ParallelFor(graphs.size(), [&](size_t i) -> absl::Status {
    const auto& [nodes, sources, targets, weights] = graphs[i];
    std::vector<Edge> edges(sources.size());
    for (size_t e = 0; e < edges.size(); ++e)
      edges[e] = {sources[e], targets[e], weights.empty() ? 1 : weights[e]};
    absl::StatusOr<Signature> signature =
        ComputeSignature(FromEdges(nodes, edges), options, {pool, cancellation});
    if (!signature.ok())
      return Error(signature.status().code(), "graph %d: %s", first_number + i,
                   signature.status().message());
    signatures[i] = *std::move(signature);
    return cancellation.Check();
  }));
  return signatures;
}

absl::StatusOr<PointCloud> PointCloud::Begin(Engine& engine, uint64_t points, uint64_t dim,
                                             const ImdOptions& options) {
  PointCloud cloud;
  cloud.points_ = points;
  cloud.dim_ = dim;
  SG_ASSIGN_OR_RETURN(cloud.options_, options.Resolve(points, dim));
  SG_RETURN_IF_ERROR(
      engine.work_memory().CheckFits(PointSignatureMemory(points, dim, cloud.options_)));
  cloud.memory_ = MemoryReservation(&engine.work_memory());
  return cloud;
}

absl::Status PointCloud::Add(std::span<const float> values) {
  if (values.size() > points_ * dim_ - values_.size()) {
    return InvalidArgument("there are more numbers than the header's %d points of %d dimensions",
                           points_, dim_);
  }
  const auto bad =
      std::ranges::find_if_not(values, [](float value) { return std::isfinite(value); });
  if (bad != values.end()) {
    return InvalidArgument("row %d, counting from 1, holds %g; remove it or fill it in",
                           (values_.size() + (bad - values.begin())) / dim_ + 1, *bad);
  }
  if (const size_t needed = values_.size() + values.size(); needed > values_.capacity()) {
    const size_t capacity = std::min(std::max(needed, 2 * values_.capacity()), points_ * dim_);
    // The old array and the new one exist together while the values are copied.
    SG_RETURN_IF_ERROR(memory_.GrowTo((values_.capacity() + capacity) * sizeof(float)));
    values_.reserve(capacity);
    memory_.ShrinkTo(capacity * sizeof(float));
  }
  values_.insert(values_.end(), values.begin(), values.end());
  return absl::OkStatus();
}

absl::StatusOr<Signature> PointCloud::Describe(const WorkContext& context) {
  SG_RETURN_IF_ERROR(memory_.GrowTo(PointSignatureMemory(points_, dim_, options_)));
  return PointSignature(std::move(values_), dim_, options_, context);
}

}  // namespace snapgraph
