// Signatures of data that comes with the request. Nothing of it is stored.

#ifndef SNAPGRAPH_SERVER_SIGNATURES_INLINE_DATA_H_
#define SNAPGRAPH_SERVER_SIGNATURES_INLINE_DATA_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/points/imd.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// An undirected graph whose lists belong to the caller.
struct InlineGraph {
  absl::Status Validate() const;

  uint64_t nodes = 0;
  std::span<const NodeId> sources;
  std::span<const NodeId> targets;
  std::span<const float> weights;  // Empty if all are 1.
};

// Spreads valid graphs over the heavy pool. `options` are resolved. An error names the graph by its
// place, counting on from `first_number`.
absl::StatusOr<std::vector<Signature>> DescribeInline(Engine& engine,
                                                      std::span<const InlineGraph> graphs,
                                                      size_t first_number,
                                                      const SignatureOptions& options,
                                                      const Cancellation& cancellation);

// Gathers a point cloud. It reserves memory as the points arrive, and the rest only to describe
// them, so a client that falls silent holds no more than it has sent. One thread at a time.
class PointCloud {
 public:
  static absl::StatusOr<PointCloud> Begin(Engine& engine, uint64_t points, uint64_t dim,
                                          const ImdOptions& options);

  // The next numbers, row by row; a row may span calls.
  absl::Status Add(std::span<const float> values);

  bool complete() const { return values_.size() == points_ * dim_; }

  // Requires all the points. Call it once.
  absl::StatusOr<Signature> Describe(const WorkContext& context);

 private:
  uint64_t points_ = 0;
  uint64_t dim_ = 0;
  ImdOptions options_;
  MemoryReservation memory_;
  std::vector<float> values_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIGNATURES_INLINE_DATA_H_
