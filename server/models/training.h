#ifndef SNAPGRAPH_SERVER_MODELS_TRAINING_H_
#define SNAPGRAPH_SERVER_MODELS_TRAINING_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/csr_graph.h"
#include "server/models/models.h"
#include "server/runtime/engine.h"

namespace snapgraph {

// The way from one revision of a graph to a stored model, which is the same for every method. One
// thread at a time.
class Training {
 public:
  // A method's part in it; see trainers.h.
  struct Method {
    uint64_t memory = 0;  // Beside one copy of the graph.
    std::function<absl::StatusOr<ModelInfo>(Training&, const WorkContext&)> run;
    uint64_t dim = 0;  // Of its vectors, if it has any.
  };

  // Pins the graph's current revision. It waits for the graph's lock.
  static absl::StatusOr<std::shared_ptr<Training>> Begin(Engine& engine, std::string_view graph,
                                                         std::string_view model);

  // Queues the job. RESOURCE_EXHAUSTED if it would not fit the engine's memory budget. `encode`
  // makes the job's result.
  static absl::StatusOr<Jobs::State> Start(std::shared_ptr<Training> training, JobRecord record,
                                           Method method,
                                           std::function<std::string(const ModelInfo&)> encode);

  // Call it before Start(). By default a large model gets an index.
  void SetIndexing(std::optional<bool> wanted, bool one_thread);

  // It then publishes only if the model of its name still has this id.
  void RequireModel(uint64_t id) {
    begun_.writer->RequireColumn(id);
    keeps_vectors_ = true;
  }

  Engine& engine() const { return engine_; }
  const GraphRecord& graph() const { return graph_; }
  const std::string& model() const { return model_; }
  uint64_t arcs() const { return 2 * graph_.edges; }  // At most.
  uint64_t graph_bytes() const { return 28 * graph_.nodes + 8 * arcs(); }

  // As StoredRows reads it.
  absl::StatusOr<CsrGraph> ReadGraph(std::optional<Direction> only,
                                     const WorkContext& context) const;

  // In the order of the graph's nodes. It lets go of the revision, so it must come after
  // ReadGraph().
  absl::StatusOr<std::vector<std::string>> TakeKeys(const Cancellation& cancellation);

  // Replaces the model. Fills in `info`'s shape, and its revision unless that is set.
  absl::StatusOr<ModelInfo> Publish(ModelInfo info, std::span<const std::string> keys,
                                    const NodeVectors& vectors, const NodeVectors* assignments,
                                    const WorkContext& context);

  // Likewise, and without an index, for a model that is still training.
  absl::StatusOr<ModelInfo> PublishEarly(ModelInfo info, std::span<const std::string> keys,
                                         const NodeVectors& vectors, const WorkContext& context);

  absl::StatusOr<ModelInfo> PublishPartition(ModelInfo info, std::span<const std::string> keys,
                                             std::span<const uint32_t> communities,
                                             const Cancellation& cancellation);

 private:
  absl::StatusOr<ModelInfo> Write(ModelInfo info, std::span<const std::string> keys,
                                  NodeColumns::Writer::Encoder encode,
                                  const Cancellation& cancellation);

  Training(Engine& engine, std::string_view model, NodeColumns::Begun begun)
      : engine_(engine),
        graph_(begun.snapshot->record),
        model_(model),
        begun_(std::move(begun)),
        further_key_memory_(&engine.memory()) {}

  Engine& engine_;
  const GraphRecord graph_;
  const std::string model_;
  NodeColumns::Begun begun_;
  uint64_t estimated_key_bytes_ = 0;  // From a sample, which may be far too low.
  bool keeps_vectors_ = false;
  bool builds_index_ = false;
  bool builds_on_one_thread_ = false;
  MemoryReservation further_key_memory_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_MODELS_TRAINING_H_
