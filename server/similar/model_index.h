#ifndef SNAPGRAPH_SERVER_SIMILAR_MODEL_INDEX_H_
#define SNAPGRAPH_SERVER_SIMILAR_MODEL_INDEX_H_

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "algorithms/points/hnsw.h"
#include "server/runtime/engine.h"
#include "server/similar/nearest_nodes.h"

namespace snapgraph {

// A model's stored index, in memory. A node that is erased later takes no part in a search.
// Thread-safe.
class ModelIndex {
 public:
  // The model must have an index. The engine keeps it for later calls, and it counts against the
  // engine's memory.
  static absl::StatusOr<std::shared_ptr<const ModelIndex>> Of(Engine& engine,
                                                              const ModelView& model,
                                                              const Cancellation& cancellation);

  // `model` is the one that it is of.
  absl::StatusOr<std::vector<NearestNodes>> Find(const ModelView& model, const NearestQuery& query,
                                                 WorkerPool& pool) const;

 private:
  struct Node {
    NodeId id = 0;
    bool is_present = false;
    uint64_t key_hash = 0;  // Tells it from a later node with its id.
  };

  ModelIndex(MemoryReservation memory, const ModelInfo& info)
      : memory_(std::move(memory)),
        index_(info.index_places, info.dim),
        nodes_(info.index_places) {}

  absl::Status Load(const ModelView& model, const Cancellation& cancellation);

  const MemoryReservation memory_;
  HnswIndex index_;
  std::vector<Node> nodes_;  // By place.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_SIMILAR_MODEL_INDEX_H_
