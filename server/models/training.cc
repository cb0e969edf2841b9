#include "server/models/training.h"

#include <algorithm>
#include <array>
#include <utility>

#include "algorithms/points/hnsw.h"
#include "base/text.h"
#include "server/graphs/validation.h"
#include "storage/rows/reader.h"
#include "storage/rows/stored_rows.h"

namespace snapgraph {
namespace {

template <class Range>
void AppendBytes(const Range& values, std::string& out) {
  out.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0]));
}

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
  if (training->builds_index_ && method.dim > 0)
    record.memory += HnswBuildMemory(training->graph_.nodes, method.dim);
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

void Training::SetIndexing(std::optional<bool> wanted, bool one_thread) {
  constexpr uint64_t kSlowScanNodes = 50'000;
  builds_index_ = wanted.value_or(graph_.nodes >= kSlowScanNodes);
  builds_on_one_thread_ = one_thread;
}

absl::StatusOr<ModelInfo> Training::Publish(ModelInfo info, std::span<const std::string> keys,
                                            const NodeVectors& vectors,
                                            const NodeVectors* assignments,
                                            const WorkContext& context) {
  info.dim = vectors.dim();
  info.clusters = assignments == nullptr ? 0 : assignments->dim();
  std::vector<HnswLinks> links;
  if (builds_index_ && !keys.empty()) {
    SG_ASSIGN_OR_RETURN(links, BuildHnsw(vectors, keys.size(), builds_on_one_thread_, context));
  }
  const auto encode = [&](size_t node, std::string& out) {
    AppendBytes(vectors[node], out);
    if (assignments != nullptr) AppendBytes((*assignments)[node], out);
    if (links.empty()) return;
    AppendBytes(std::array{static_cast<uint32_t>(node)}, out);
    AppendBytes(links[node], out);
  };
  info.index_places = links.size();
  return Write(std::move(info), keys, encode, context.cancellation);
}

absl::StatusOr<ModelInfo> Training::PublishEarly(ModelInfo info, std::span<const std::string> keys,
                                                 const NodeVectors& vectors,
                                                 const WorkContext& context) {
  const bool builds_index = std::exchange(builds_index_, false);
  absl::StatusOr<ModelInfo> published = Publish(std::move(info), keys, vectors, nullptr, context);
  builds_index_ = builds_index;
  return published;
}

absl::StatusOr<ModelInfo> Training::PublishPartition(ModelInfo info,
                                                     std::span<const std::string> keys,
                                                     std::span<const uint32_t> communities,
                                                     const Cancellation& cancellation) {
  const auto encode = [&](size_t node, std::string& out) {
    AppendBytes(communities.subspan(node, 1), out);
  };
  return Write(std::move(info), keys, encode, cancellation);
}

absl::StatusOr<ModelInfo> Training::Write(ModelInfo info, std::span<const std::string> keys,
                                          NodeColumns::Writer::Encoder encode,
                                          const Cancellation& cancellation) {
  if (!keeps_vectors_) info.vectors_id = 0;
  if (info.revision == 0) info.revision = graph_.structure_revision;
  SG_ASSIGN_OR_RETURN(const auto column,
                      begun_.writer->Publish(model_, info.Encode(), keys, encode, cancellation));
  return ModelInfo::Of(*column);
}

}  // namespace snapgraph
