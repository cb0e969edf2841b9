#ifndef SNAPGRAPH_BENCH_NETWORKIT_PEER_H_
#define SNAPGRAPH_BENCH_NETWORKIT_PEER_H_

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "graph/csr_graph.h"

namespace snapgraph {

using PeerPush = std::function<std::vector<std::pair<uint64_t, double>>(NodeId seed)>;

// NetworKit's ApproximatePageRank on its own copy of an unweighted, undirected graph, called from
// C++ so that no binding's overhead is timed. Its walk is lazy.
PeerPush NetworKitPush(const CsrGraph& graph, double lazy_alpha, double epsilon);

}  // namespace snapgraph

#endif  // SNAPGRAPH_BENCH_NETWORKIT_PEER_H_
