#ifndef SNAPGRAPH_STORAGE_BULK_EDGE_SPOOL_H_
#define SNAPGRAPH_STORAGE_BULK_EDGE_SPOOL_H_

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "graph/community_order.h"
#include "graph/edge.h"
#include "storage/bulk/scratch_file.h"

namespace snapgraph {

// An import's edges as they came, kept until its nodes have their ids. An edge takes 8 bytes, or 24
// among edges with weights or stamps. One thread at a time.
class EdgeSpool {
 public:
  using Ends = CommunityOrder::Ends;

  struct Block {
    EdgeValue value(size_t i) const { return values.empty() ? kPlain : values[i]; }

    std::vector<Ends> ends;
    std::vector<EdgeValue> values;  // Empty if all weigh 1 and have no stamp.
  };

  explicit EdgeSpool(std::filesystem::path path) : file_(std::move(path)) {}

  absl::Status Add(Ends ends, EdgeValue value) {
    if (value != kPlain || !open_.values.empty()) {
      open_.values.resize(open_.ends.size(), kPlain);
      open_.values.push_back(value);
    }
    open_.ends.push_back(ends);
    return open_.ends.size() < kBlockEdges ? absl::OkStatus() : CloseBlock();
  }

  bool has_values() const {
    return !open_.values.empty() || std::ranges::count(has_values_, true) > 0;
  }

  // Visits a copy of each block.
  absl::Status Replay(absl::FunctionRef<absl::Status(Block&)> visit) const;

  void Clear();

 private:
  static constexpr EdgeValue kPlain{1};
  static constexpr size_t kBlockEdges = 8192;

  absl::Status CloseBlock();

  ScratchFile file_;
  std::vector<bool> has_values_;  // For each block in the file.
  Block open_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_EDGE_SPOOL_H_
