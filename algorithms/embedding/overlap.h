#ifndef SNAPGRAPH_ALGORITHMS_EMBEDDING_OVERLAP_H_
#define SNAPGRAPH_ALGORITHMS_EMBEDDING_OVERLAP_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <vector>

#include "base/status.h"
#include "graph/local_graph.h"

namespace snapgraph {

// The classic scores of a pair of nodes, which count neighbours (Liben-Nowell and Kleinberg, 2007).
struct Overlap {
  uint64_t common_neighbors = 0;  // Besides the two themselves.
  double adamic_adar = 0;         // Adamic and Adar, 2003.
  double degree_product = 0;
};

// `graph` must be undirected, or be walked both ways. `common` is scratch.
template <DirectionalGraph Graph>
absl::StatusOr<Overlap> OverlapOf(Graph& graph, NodeId a, NodeId b, std::vector<NodeId>& common) {
  std::array<Row, 2> rows;
  SG_RETURN_IF_ERROR(graph.ReadRows(std::array{a, b}, rows));
  std::ranges::sort(rows, {}, [](const Row& row) { return row.neighbors.size(); });
  const auto shorter = rows[0].neighbors;
  const auto longer = rows[1].neighbors;
  common.clear();
  if (longer.size() < 16 * shorter.size()) {
    std::ranges::set_intersection(shorter, longer, std::back_inserter(common));
  } else {  // A hub costs little more than its partner.
    std::ranges::copy_if(shorter, std::back_inserter(common),
                         [&](NodeId node) { return std::ranges::binary_search(longer, node); });
  }
  std::erase_if(common, [&](NodeId node) { return node == a || node == b; });
  Overlap overlap{
      .common_neighbors = common.size(),
      .degree_product = static_cast<double>(shorter.size()) * static_cast<double>(longer.size())};

  constexpr double kUnits = 0x1p31;  // Whole numbers add up alike in any order.
  uint64_t sum = 0;
  for (const NodeId node : common) {
    const DegreeRange range = graph.degree_range(node);
    size_t degree = range.least;
    if (range.least != range.most) {
      SG_RETURN_IF_ERROR(graph.ReadRows({&node, 1}, {rows.data(), 1}));
      degree = rows[0].neighbors.size();
    }
    if (degree > 1) sum += std::llround(kUnits / std::log(degree));
  }
  overlap.adamic_adar = static_cast<double>(sum) / kUnits;
  return overlap;
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_EMBEDDING_OVERLAP_H_
