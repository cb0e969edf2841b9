// DMoN (Tsitsulin, Palowitch, Perozzi and Mueller, 2020): a graph convolution over the nodes'
// features, trained to assign them to clusters of high modularity.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_DMON_DMON_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_DMON_DMON_H_

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/communities/cluster_quality.h"
#include "algorithms/learned/node_vectors.h"
#include "base/status.h"
#include "base/work_context.h"
#include "graph/csr_graph.h"

namespace snapgraph {

struct DmonOptions {
  absl::Status Validate() const;

  int64_t dim = 512;  // The hidden units.
  int64_t clusters = 16;
  int64_t epochs = 1000;
  double rate = 0.001;
  double dropout = 0.5;
  double resolution = 1;   // The weight of modularity's null model. Lower makes larger clusters.
  double collapse = 0.25;  // The weight of the term that keeps the clusters' sizes even.
  uint64_t seed = 0;
};

// One finite feature of one node.
struct Feature {
  NodeId node = 0;
  uint32_t index = 0;
  float value = 0;
};

// The index of the largest assignment. Ties go to the lowest index.
uint32_t ClusterOf(std::span<const float> assignment);

struct Dmon {
  NodeVectors hidden;
  NodeVectors assignments;  // Each sums to 1.
  ClusterQuality quality;
};

// `graph` is undirected and `options` are valid. Features are distinct and not 0, and are scaled by
// FeatureMatrix(). FAILED_PRECONDITION without edges, or without features that differ.
absl::StatusOr<Dmon> TrainDmon(const CsrGraph& graph, std::vector<Feature> features,
                               const DmonOptions& options, const WorkContext& context);

// The bytes that this takes beside the graph, for `values` features of `indices` distinct indices.
uint64_t DmonMemory(uint64_t nodes, uint64_t arcs, uint64_t values, uint64_t indices,
                    const DmonOptions& options, size_t threads);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_DMON_DMON_H_
