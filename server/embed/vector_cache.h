#ifndef SNAPGRAPH_SERVER_EMBED_VECTOR_CACHE_H_
#define SNAPGRAPH_SERVER_EMBED_VECTOR_CACHE_H_

#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/embedding/links.h"
#include "server/embed/embedder.h"

namespace snapgraph {

// Keeps the vectors that one call has computed, while `budget` has room. One thread at a time.
class VectorCache {
 public:
  struct Entry {
    std::vector<float> vector;
    double squared_length = 0;
    bool found = false;  // False if the embedder's model lacks the node.
  };

  VectorCache(Embedder embedder, MemoryBudget& budget)
      : embedder_(std::move(embedder)), memory_(&budget) {}

  const Embedder& embedder() const { return embedder_; }
  bool Has(NodeId id) const { return entries_.contains(id); }

  // Afterwards it has these nodes, and may have lost any others. The caller must keep them few.
  absl::Status Fetch(std::span<const NodeId> ids, WorkerPool& pool,
                     const Cancellation& cancellation);

  const Entry& operator[](NodeId id) const { return entries_.at(id); }

 private:
  const Embedder embedder_;
  MemoryReservation memory_;
  bool is_over_budget_ = false;
  absl::flat_hash_map<NodeId, Entry> entries_;
};

LinkScores ScoreLink(const VectorCache::Entry& a, const VectorCache::Entry& b);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EMBED_VECTOR_CACHE_H_
