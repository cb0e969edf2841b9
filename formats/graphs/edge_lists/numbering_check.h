#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_NUMBERING_CHECK_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_NUMBERING_CHECK_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/status.h"

namespace snapgraph {

// Tells whether the sources and the targets of a list of edges are numbered separately, as users
// and items are, so that equal ids would merge two nodes. It takes under a megabyte, and its answer
// does not depend on the order of the edges. docs/formats.md has the rule. One thread at a time.
class NumberingCheck {
 public:
  // Keys that are not whole numbers are passed over.
  void AddEdge(std::string_view source, std::string_view target, float weight);

  // A source without edges.
  void AddSource(std::string_view key) { columns_[0].Add(key); }

  // AskForKinds() if the edges so far look like two numberings.
  absl::Status Check() const;

 private:
  // Separate numberings both start low, so that is where they collide.
  static constexpr uint32_t kLowIds = 1 << 20;

  struct IdColumn {
    std::optional<uint64_t> Add(std::string_view key);

    std::vector<bool> has = std::vector<bool>(kLowIds);
    uint64_t distinct = 0;  // How many different ids below kLowIds it has.
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
  };

  bool RangesEndApart() const;
  bool CollideByChance(uint64_t first, uint64_t last) const;
  bool LooksLikeOneGraph(uint64_t first, uint64_t last) const;

  std::array<IdColumn, 2> columns_;
  uint64_t rising_ = 0;  // Rows whose source is below their target.
  uint64_t falling_ = 0;
  uint64_t loops_ = 0;

  // Every distinct pair whose two ids are below `bound_`. The bound is lowered as needed to keep at
  // most 16,384 pairs.
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> pairs_;
  uint32_t bound_ = kLowIds;
};

// The INVALID_ARGUMENT that asks whether sources and targets are two kinds of node.
absl::Status AskForKinds();

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_NUMBERING_CHECK_H_
