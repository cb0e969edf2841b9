#ifndef SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_SCRATCH_H_
#define SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_SCRATCH_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorithms/pagerank/local_id_index.h"
#include "algorithms/pagerank/push_options.h"
#include "base/memory_budget.h"
#include "graph/local_graph.h"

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

  // A row in terms of local ids.
  struct LocalRow {
    size_t neighbors = 0;  // The offset in `neighbors`.
    size_t weights = 0;    // The offset in `weights`; 0 if all are 1.
    size_t count = 0;
    double strength = 0;
  };

  // Call it before the buffers grow to this many local ids, and entries of rows or a schedule.
  absl::Status Reserve(size_t local_ids, size_t entries) {
    // Twice the bytes in use, since a buffer doubles. A row is also decoded before it is kept.
    constexpr uint64_t kNodeBytes = 256;
    constexpr uint64_t kEntryBytes = 24;
    return memory.GrowTo(kNodeBytes * local_ids + kEntryBytes * entries);
  }

  // Whether `dense` may be used, and if so makes it cover the nodes.
  bool TryCoverDensely(size_t node_count);

  // Gives back the memory of an unusually large push, which invalidates its result.
  void Trim();

  MemoryReservation memory;        // For all but `dense`.
  MemoryReservation dense_memory;  // If that is refused, `sparse` is used.

  // Graphs of more nodes use `sparse`. The default caps `dense` at 32 MiB.
  size_t dense_node_limit = size_t{1} << 23;
  DenseIndex dense;
  SparseIndex sparse;

  // Indexed by local id.
  Buffer<NodeId> nodes;
  Buffer<uint64_t> key_hashes;
  Buffer<Mass> thresholds;
  Buffer<Mass> slack;  // The threshold less the residual: negative just when the node must push.
  Buffer<Mass> settled;
  Buffer<uint32_t> row_numbers;  // In `rows`; 0 until the row is there.
  Buffer<DegreeRange> degrees;   // Only for walks of kIn and kBoth.
  Buffer<Mass> residuals;        // Only for PushControl::is_enough.

  // The rows of the nodes that have pushed. They are evicted when they hold this many neighbours,
  // and four more for each local id, so memory follows the nodes and not the edges.
  size_t kept_neighbors = size_t{1} << 20;
  Buffer<LocalRow> rows;
  Buffer<LocalId> neighbors;
  Buffer<float> weights;

  // The nodes that push in this round, the mass that each pushes, and the last round's nodes.
  Buffer<LocalId> pushers;
  Buffer<Mass> pushed_mass;
  Buffer<LocalId> earlier_pushers;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_PAGERANK_PUSH_SCRATCH_H_
