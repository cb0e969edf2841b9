#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_SIMILARITY_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_SIMILARITY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/learned/random.h"
#include "graph/csr_graph.h"

namespace snapgraph {

enum class Similarity {
  kPageRank,   // Where a walk ends that stops with the chance alpha before each step.
  kAdjacency,  // One step.
  kSimRank,    // Such a walk against the edges, and then as many steps along them.
};

// In an undirected graph both are the same. Only SimRank reads `in`.
struct DirectedGraph {
  const CsrGraph& out;
  const CsrGraph& in;
};

// Draws nodes in proportion to their similarity. Steps follow the weights, and one from a dead end
// leads back to the source. Thread-safe. The graph must outlive it.
class SimilaritySampler {
 public:
  static constexpr size_t kBatch = 256;

  SimilaritySampler(const DirectedGraph& graph, Similarity similarity, double alpha);

  // For up to kBatch sources. Their walks take turns, so that their cache misses overlap.
  void Draw(std::span<const NodeId> sources, Random& random, NodeId* drawn) const;

 private:
  class Steps {
   public:
    Steps(const CsrGraph& graph, bool used);
    NodeId From(NodeId node, uint32_t bits, NodeId if_dead_end) const;
    uint32_t degree(NodeId node) const { return graph_.node(node).degree; }

   private:
    const CsrGraph& graph_;
    std::vector<uint32_t> bounds_;  // Each row's cumulative weights, scaled to 2^32.
  };

  const Similarity similarity_;
  const uint64_t stop_;  // The chance of stopping, scaled to 2^32.
  const Steps along_;
  const Steps against_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_SIMILARITY_H_
