#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_SCRATCH_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_SCRATCH_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "algorithms/pagerank/slots.h"

namespace snapgraph {

// The working memory of ForwardPush. It holds nothing of any graph between pushes, so a worker
// keeps one for all its requests and allocates nothing once warm. One thread at a time.
struct PushScratch {
  // A list with spare room behind its end, which a branch-free loop may write to without keeping.
  template <class T>
  class Buffer {
   public:
    T* WithRoomFor(size_t count) {
      if (items_.size() < count) items_.resize(std::max(count, 2 * items_.size()));
      return items_.data();
    }
    T* data() { return items_.data(); }
    size_t capacity() const { return items_.size(); }

   private:
    std::vector<T> items_;
  };

  // Gives back the memory of an unusually large push.
  void Trim();

  // Graphs of more nodes use `sparse`. The default caps `dense` at 32 MiB.
  size_t dense_node_limit = size_t{1} << 22;
  DenseSlots dense;
  SparseSlots sparse;

  // One entry a node reached.
  Buffer<NodeId> nodes;
  Buffer<uint64_t> key_hashes;
  Buffer<Mass> thresholds;
  Buffer<Mass> settled;
  Buffer<Mass> residual;

  // One entry a push: who pushes, and the mass that it holds before and keeps after.
  Buffer<NodeId> pushers;
  Buffer<Mass> pushed;

  // The nodes whose slots turned negative in this round.
  Buffer<NodeId> alerted;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_SCRATCH_H_
