// The generated graphs that SGR learns from, and their labels.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_GRAPHS_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_GRAPHS_H_

#include <array>
#include <cstddef>

#include "algorithms/learned/random.h"
#include "graph/csr_graph.h"

namespace snapgraph {

struct BlockModel {
  size_t nodes = 0;
  double mean_degree = 0;
  size_t communities = 1;  // Node i is in community i modulo this. One makes it Erdős and Rényi's.
  double snr = 0;          // Communities can be detected above 1. At most mean_degree.
};

CsrGraph Generate(const BlockModel& model, Random& random);

// For p from 1: the share of a node's pairs of neighbours that are p steps apart without it
// (Abdo and de Moura, 2006), as the mean over each degree's nodes and then over the degrees from 1
// to the largest. `graph` is undirected, without self-loops.
using RingClustering = std::array<double, 5>;
RingClustering MeasureRings(const CsrGraph& graph);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_GRAPHS_H_
