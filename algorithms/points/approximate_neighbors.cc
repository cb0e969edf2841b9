// hnswlib defines functions in its header, so no other file may include it.
// Its own SIMD code is off, because its prefetching reads past the end of a list.
#define NO_MANUAL_VECTORIZATION
#include <hnswlib/hnswlib.h>

#include <Eigen/Core>
#include <algorithm>
#include <atomic>

#include "algorithms/embedding/links.h"
#include "algorithms/points/hnsw.h"
#include "algorithms/points/neighbor_search.h"

namespace snapgraph {
namespace {

class EuclideanSpace final : public hnswlib::SpaceInterface<float> {
 public:
  explicit EuclideanSpace(size_t dim) : dim_(static_cast<Eigen::Index>(dim)) {}

  size_t get_data_size() override { return dim_ * sizeof(float); }
  void* get_dist_func_param() override { return &dim_; }

  hnswlib::DISTFUNC<float> get_dist_func() override {
    return [](const void* a, const void* b, const void* dim) {
      const auto point = [&](const void* values) {
        return Eigen::Map<const Eigen::VectorXf>(static_cast<const float*>(values),
                                                 *static_cast<const Eigen::Index*>(dim));
      };
      return (point(a) - point(b)).squaredNorm();
    };
  }

 private:
  Eigen::Index dim_;
};

}  // namespace

absl::StatusOr<std::vector<NodeId>> ApproximateNeighbors(Points points, size_t k,
                                                         const WorkContext& context) {
  const size_t size = points.size();
  const auto share = [&](size_t i) { return static_cast<double>(i) / static_cast<double>(size); };
  EuclideanSpace space(points.dim);
  hnswlib::HierarchicalNSW<float> index(&space, size, /*M=*/16, /*ef_construction=*/100);
  for (size_t i = 0; i < size; ++i) {
    SG_RETURN_IF_ERROR(context.Reach(0.7 * share(i)));
    index.addPoint(points[i], i);
  }
  index.setEf(std::max<size_t>(64, 2 * k));

  std::vector<NodeId> neighbors(size * k);
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(size, [&](size_t i) {
    size_t found = 0;
    for (const auto& [distance, other] : index.searchKnnCloserFirst(points[i], k + 1)) {
      if (other != i && found < k) neighbors[i * k + found++] = static_cast<NodeId>(other);
    }
    // Among many equal points the search can come back short. A repeat adds no edge.
    for (; found < k; ++found)
      neighbors[i * k + found] = found > 0 ? neighbors[i * k] : static_cast<NodeId>((i + 1) % size);
    return context.Reach(0.7 + 0.3 * share(i));
  }));
  return neighbors;
}

absl::StatusOr<std::vector<HnswLinks>> BuildHnsw(const NodeVectors& vectors, size_t size,
                                                 bool one_thread, const WorkContext& context) {
  EuclideanSpace space(vectors.dim());  // Among vectors of length 1, it orders as the cosine does.
  hnswlib::HierarchicalNSW<float> index(&space, size, kHnswLinks, /*ef_construction=*/100);
  std::atomic<size_t> done = 0;
  const auto add = [&](size_t i) {
    // A graph's order keeps neighbours together, and an index that is built in it has few long
    // links.
    constexpr uint64_t kLargePrime = 4'294'967'311;
    const size_t place = i * (kLargePrime % size) % size;
    std::vector<float> unit(vectors[place].begin(), vectors[place].end());
    Normalize(unit);
    if (!IsZero(unit)) index.addPoint(unit.data(), place);
    return context.Reach(static_cast<double>(++done) / static_cast<double>(size));
  };
  // The first are added alone, since hnswlib's threads race for the entry point.
  const size_t alone = one_thread ? size : std::min<size_t>(size, 1000);
  for (size_t i = 0; i < alone; ++i) SG_RETURN_IF_ERROR(add(i));
  SG_RETURN_IF_ERROR(
      context.pool.ParallelFor(size - alone, [&](size_t i) { return add(alone + i); }));

  std::vector<HnswLinks> all(size);
  for (hnswlib::tableint id = 0; id < index.cur_element_count; ++id) {
    HnswLinks& links = all[index.getExternalLabel(id)];
    for (int level = 0; level <= index.element_levels_[id]; ++level) {
      hnswlib::linklistsizeint* const list = index.get_linklist_at_level(id, level);
      const uint32_t count = index.getListCount(list);
      links.reserve(links.size() + count + 1);
      links.push_back(count);
      for (uint32_t k = 1; k <= count; ++k)
        links.push_back(static_cast<uint32_t>(index.getExternalLabel(list[k])));
    }
  }
  return all;
}

}  // namespace snapgraph
