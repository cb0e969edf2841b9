#include "server/models/training.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "server/graphs/validation.h"
#include "storage/rows/reader.h"
#include "storage/rows/stored_rows.h"

namespace snapgraph {
namespace {

// From a sample.
absl::StatusOr<uint64_t> MeanKeyBytes(const Snapshot& snapshot) {
  Reader reader(snapshot);
  uint64_t bytes = 0;
  uint64_t count = 0;
  for (uint64_t id = 0; id < snapshot.record.ids; id += snapshot.record.ids / 100 + 1) {
    if (snapshot.nodes.vacant(static_cast<NodeId>(id))) continue;
    SG_ASSIGN_OR_RETURN(const std::string key, reader.Key(static_cast<NodeId>(id)));
    bytes += key.size();
    ++count;
  }
  return bytes / std::max<uint64_t>(count, 1);
}

}  // namespace

absl::StatusOr<std::shared_ptr<Training>> Training::Begin(Engine& engine, std::string_view graph,
                                                          std::string_view model) {
  SG_RETURN_IF_ERROR(ValidateName("model", model));
  SG_ASSIGN_OR_RETURN(NodeColumns::Begun begun, engine.store().columns().Begin(graph));
  SG_RETURN_IF_ERROR(begun.writer->CheckRoom(model));
  if (begun.snapshot->record.edges == 0) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "graph %s has no edges to learn from; add some first", Quoted(graph));
  }
  return std::shared_ptr<Training>(new Training(engine, model, std::move(begun)));
}

absl::StatusOr<Jobs::State> Training::Start(std::shared_ptr<Training> training, JobRecord record,
                                            Method method,
                                            std::function<std::string(const ModelInfo&)> encode) {
  constexpr uint64_t kKeyOverhead = 128;  // With what it takes to sort them.
  SG_ASSIGN_OR_RETURN(const uint64_t key_bytes, MeanKeyBytes(*training->begun_.snapshot));
  training->estimated_key_bytes_ = key_bytes * training->graph_.nodes;
  Engine& engine = training->engine_;
  record.graph = training->graph_.name;
  record.revision = training->graph_.revision;
  record.memory =
      method.memory + training->graph_bytes() + (kKeyOverhead + key_bytes) * training->graph_.nodes;
  SG_RETURN_IF_ERROR(engine.work_memory().CheckFits(record.memory));
  Jobs::Body body =
      [&engine, memory = record.memory, own = std::move(training), run = std::move(method.run),
       to_result = std::move(encode)](const WorkContext& context) -> absl::StatusOr<std::string> {
    SG_ASSIGN_OR_RETURN(const MemoryBudget::Lease lease,
                        engine.work_memory().Take(memory, IfBusy::kWait, context.cancellation));
    SG_ASSIGN_OR_RETURN(const ModelInfo info, run(*own, context));
    return to_result(info);
  };
  return engine.jobs().Start(std::move(record), std::move(body));
}

absl::StatusOr<CsrGraph> Training::ReadGraph(std::optional<Direction> only,
                                             const WorkContext& context) const {
  return ReadWhole(StoredRows(*begun_.snapshot, only), context.Stage(0, 0));
}

absl::StatusOr<std::vector<std::string>> Training::TakeKeys(const Cancellation& cancellation) {
  const std::shared_ptr<const Snapshot> snapshot = std::move(begun_.snapshot);
  std::vector<std::string> keys;
  keys.reserve(graph_.nodes);
  Reader reader(*snapshot);
  uint64_t bytes = 0;
  for (NodeId id = 0; id < graph_.ids; ++id) {
    if (id % 4096 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    if (snapshot->nodes.vacant(id)) continue;
    SG_ASSIGN_OR_RETURN(keys.emplace_back(), reader.Key(id));
    bytes += keys.back().size();
    if (bytes > estimated_key_bytes_)
      SG_RETURN_IF_ERROR(further_key_memory_.GrowTo(bytes - estimated_key_bytes_));
  }
  return keys;
}

absl::StatusOr<ModelInfo> Training::Publish(ModelInfo info, std::span<const std::string> keys,
                                            const NodeVectors& vectors,
                                            const NodeVectors* assignments,
                                            const Cancellation& cancellation) {
  if (info.revision == 0) info.revision = graph_.structure_revision;
  info.dim = vectors.dim();
  info.clusters = assignments == nullptr ? 0 : assignments->dim();
  const auto encode = [&](size_t node, std::string& out) {
    for (const NodeVectors* part : {&vectors, assignments}) {
      if (part != nullptr)
        out.append(reinterpret_cast<const char*>((*part)[node].data()), (*part)[node].size_bytes());
    }
  };
  SG_ASSIGN_OR_RETURN(const auto column,
                      begun_.writer->Publish(model_, info.Encode(), keys, encode, cancellation));
  return ModelInfo::Of(*column);
}

}  // namespace snapgraph
