#ifndef SNAPGRAPH_ALGORITHMS_POINTS_HNSW_H_
#define SNAPGRAPH_ALGORITHMS_POINTS_HNSW_H_

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "algorithms/learned/node_vectors.h"
#include "algorithms/pagerank/ranking.h"
#include "base/status.h"
#include "base/work_context.h"

namespace snapgraph {

// Search by cosine in a hierarchical navigable small world (Malkov and Yashunin, 2020). hnswlib
// builds the links. The search is ours, since Debian's hnswlib takes no filter.

inline constexpr size_t kHnswLinks =
    16;  // For a vector on each level, and twice that on the lowest.

// One vector's links: for each of its levels from the lowest, their number and then their places.
// A zero vector has no levels.
using HnswLinks = std::vector<uint32_t>;

// For the first `size` vectors. On several threads, the links differ from run to run.
// approximate_neighbors.cc defines it.
absl::StatusOr<std::vector<HnswLinks>> BuildHnsw(const NodeVectors& vectors, size_t size,
                                                 bool one_thread, const WorkContext& context);

// Beside the vectors.
constexpr uint64_t HnswBuildMemory(uint64_t size, uint64_t dim) { return size * (4 * dim + 520); }

// The vectors and their links, in memory. Once filled, it is safe to search from many threads.
class HnswIndex {
 public:
  // What a search may do with the vector at a place.
  enum class Use { kNone, kPassThrough, kResult };
  using UseOf = absl::FunctionRef<Use(uint32_t place)>;

  static constexpr uint64_t BytesFor(uint64_t size, uint64_t dim) {
    return size * (4 * NodeVectors::StrideFor(dim) + 4 * kLowestRow + 16);
  }

  HnswIndex(size_t size, size_t dim) : vectors_(size, dim), lowest_(size * kLowestRow) {}

  // False if the place or the links are out of range. A place that is never filled must be kNone.
  [[nodiscard]] bool Add(uint32_t place, std::span<const float> vector,
                         std::span<const uint32_t> links);

  // The places of up to `count` results with their cosines, in no set order. If few places are
  // results, it compares with all of those instead.
  absl::StatusOr<std::vector<ScoredNode>> Search(std::span<const float> query, size_t count,
                                                 UseOf use, const Cancellation& cancellation) const;

 private:
  class Beam;

  static constexpr size_t kLowestRow = 2 * kHnswLinks + 1;

  std::span<const uint32_t> LinksOf(uint32_t place, size_t level) const;
  bool AreResultsRare(UseOf use) const;

  NodeVectors vectors_;  // Of length 1.
  std::vector<uint32_t> lowest_;
  absl::flat_hash_map<uint32_t, HnswLinks> upper_;
  std::set<std::pair<int, uint32_t>> entries_;  // The upper places, after minus their top level.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_POINTS_HNSW_H_
