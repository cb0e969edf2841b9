#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "algorithms/points/neighbor_search.h"
#include "base/zeroed_memory.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/points/exact_neighbors.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef SNAPGRAPH_ALGORITHMS_POINTS_TILE_
#define SNAPGRAPH_ALGORITHMS_POINTS_TILE_
namespace snapgraph {

// A tile is the distances from a few queries to a panel: points stored coordinate by coordinate.
constexpr size_t kTileQueries = 6;
constexpr size_t kPanelPoints = 32;

struct Tile {
  std::array<const float*, kTileQueries> queries;
  std::array<float, kTileQueries> limits;
  std::array<std::array<float, kPanelPoints>, kTileQueries> distances;
};

}  // namespace snapgraph
#endif

HWY_BEFORE_NAMESPACE();
namespace snapgraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Fills in the squared distances, and returns whether any is below its query's limit. Differences
// are squared directly: expanding the square would lose the near pairs of a far cluster.
bool MeasureTile(const float* panel, size_t dim, Tile& tile) {
  const hn::CappedTag<float, kPanelPoints / 2> tag;
  const size_t lanes = hn::Lanes(tag);
  bool any = false;
  for (size_t first = 0; first < kPanelPoints; first += 2 * lanes) {
    hn::Vec<decltype(tag)> sums[kTileQueries][2];
    for (auto& pair : sums) pair[0] = pair[1] = hn::Zero(tag);
    for (size_t d = 0; d < dim; ++d) {
      const auto left = hn::Load(tag, panel + d * kPanelPoints + first);
      const auto right = hn::Load(tag, panel + d * kPanelPoints + first + lanes);
      for (size_t q = 0; q < kTileQueries; ++q) {
        const auto query = hn::Set(tag, tile.queries[q][d]);
        const auto to_left = hn::Sub(left, query);
        const auto to_right = hn::Sub(right, query);
        sums[q][0] = hn::MulAdd(to_left, to_left, sums[q][0]);
        sums[q][1] = hn::MulAdd(to_right, to_right, sums[q][1]);
      }
    }
    for (size_t q = 0; q < kTileQueries; ++q) {
      hn::StoreU(sums[q][0], tag, &tile.distances[q][first]);
      hn::StoreU(sums[q][1], tag, &tile.distances[q][first + lanes]);
      any |=
          !hn::AllFalse(tag, hn::Lt(hn::Min(sums[q][0], sums[q][1]), hn::Set(tag, tile.limits[q])));
    }
  }
  return any;
}

}  // namespace snapgraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace snapgraph {

HWY_EXPORT(MeasureTile);

namespace {

// These stay in the L2 cache while the panels stream past.
constexpr size_t kBlockQueries = 24 * kTileQueries;

using Candidate = std::pair<float, NodeId>;

// `nearest` ascends.
void Offer(std::span<Candidate> nearest, Candidate candidate) {
  if (candidate.first >= nearest.back().first) return;
  nearest.back() = candidate;
  std::rotate(std::upper_bound(nearest.begin(), nearest.end() - 1, candidate), nearest.end() - 1,
              nearest.end());
}

absl::Status SearchBlock(Points points, const float* panels, size_t begin, size_t k,
                         const Cancellation& cancellation, std::span<NodeId> neighbors) {
  const size_t count = std::min(kBlockQueries, points.size() - begin);
  std::vector<Candidate> nearest(count * k, {std::numeric_limits<float>::infinity(), 0});
  const auto nearest_to = [&](size_t query) { return std::span(nearest).subspan(query * k, k); };
  Tile tile{};
  for (size_t panel = 0; panel < points.size(); panel += kPanelPoints) {
    if (panel % (64 * kPanelPoints) == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    for (size_t first = 0; first < count; first += kTileQueries) {
      for (size_t q = 0; q < kTileQueries; ++q) {
        const size_t query = std::min(first + q, count - 1);
        tile.queries[q] = points[begin + query];
        tile.limits[q] = nearest_to(query).back().first;
      }
      if (!HWY_DYNAMIC_DISPATCH(MeasureTile)(panels + panel * points.dim, points.dim, tile))
        continue;
      for (size_t query = first; query < std::min(first + kTileQueries, count); ++query) {
        for (size_t other = panel; other < std::min(panel + kPanelPoints, points.size()); ++other) {
          if (other != begin + query)
            Offer(nearest_to(query),
                  {tile.distances[query - first][other - panel], static_cast<NodeId>(other)});
        }
      }
    }
  }
  std::ranges::transform(nearest, neighbors.subspan(begin * k).begin(), &Candidate::second);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<NodeId>> ExactNeighbors(Points points, size_t k,
                                                   const WorkContext& context) {
  const size_t size = points.size();
  const auto panels = MakeZeroedArray<float>((size + kPanelPoints) * points.dim);
  for (size_t i = 0; i < size; ++i) {
    float* const column = &panels[i / kPanelPoints * kPanelPoints * points.dim + i % kPanelPoints];
    for (size_t d = 0; d < points.dim; ++d) column[d * kPanelPoints] = points[i][d];
  }
  std::vector<NodeId> neighbors(size * k);
  const size_t blocks = (size + kBlockQueries - 1) / kBlockQueries;
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(blocks, [&](size_t block) {
    SG_RETURN_IF_ERROR(context.Reach(static_cast<double>(block) / static_cast<double>(blocks)));
    return SearchBlock(points, panels.get(), block * kBlockQueries, k, context.cancellation,
                       neighbors);
  }));
  return neighbors;
}

}  // namespace snapgraph
#endif  // HWY_ONCE
