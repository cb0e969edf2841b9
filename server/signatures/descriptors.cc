#include "server/signatures/descriptors.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "base/log.h"
#include "base/text.h"
#include "storage/rows/stored_rows.h"

namespace snapgraph {

absl::StatusOr<SignatureQuery> SignatureQuery::Prepare(Engine& engine, const Source& source,
                                                       const SignatureOptions& options) {
  SignatureQuery query(engine);
  SG_ASSIGN_OR_RETURN(query.options_, options.Resolve());
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, engine.store().Pin(source.graph));
  const GraphRecord& record = snapshot->record;
  query.graph_ = record.name;
  query.revision_ = source.revision.value_or(record.revision);
  if (query.revision_ < record.structure_revision || query.revision_ > record.revision)
    return query;
  query.revision_ = record.structure_revision;  // A new model leaves the signature as it is.

  query.memory_ = SignatureMemory(record.nodes, 2 * record.edges, query.options_);
  const bool fits = engine.work_memory().CheckFits(query.memory_).ok();
  if ((query.memory_ > engine.stream_above_bytes() || !fits) && CanStream(query.options_)) {
    const uint64_t streamed = StreamedSignatureMemory(record.nodes, 2 * record.edges,
                                                      query.options_, engine.heavy().threads());
    query.streams_ = streamed < query.memory_;
    query.memory_ = std::min(streamed, query.memory_);
  }
  if (query.streams_ && query.memory_ < engine.stream_above_bytes()) {
    const uint64_t spare = std::min(engine.stream_above_bytes() - query.memory_,
                                    StreamedMatrixBytes(record.nodes, 2 * record.edges));
    if (engine.work_memory().CheckFits(query.memory_ + spare).ok())
      query.memory_ += query.spare_bytes_ = spare;
  }
  SG_RETURN_IF_ERROR(engine.work_memory().CheckFits(query.memory_));
  query.recompute_ = source.recompute;
  query.snapshot_ = std::move(snapshot);
  return query;
}

absl::StatusOr<Signature> SignatureQuery::Compute(std::shared_ptr<const Snapshot> snapshot,
                                                  const WorkContext& context,
                                                  SharedProbes* shared) const {
  if (streams_)
    return ComputeSignature(StoredRows(*snapshot), options_, context, shared, spare_bytes_);
  SG_ASSIGN_OR_RETURN(const CsrGraph graph,
                      ReadWhole(StoredRows(*snapshot), context.Stage(0, 0.1)));
  snapshot.reset();
  return ComputeSignature(graph, options_, context.Stage(0.1, 1), shared);
}

absl::StatusOr<DatedSignature> SignatureQuery::Run(IfBusy if_busy, const WorkContext& context,
                                                   SharedProbes* shared) {
  SignatureHistory& signature_history = engine_->store().signature_history();
  std::shared_ptr<const Snapshot> snapshot = std::move(snapshot_);
  if (!recompute_ && shared == nullptr) {
    SG_ASSIGN_OR_RETURN(std::optional<DatedSignature> kept,
                        LatestSignature(signature_history, graph_, options_, revision_));
    if (kept && kept->revision == revision_) return *std::move(kept);
  }
  if (!snapshot) {
    return Error(absl::StatusCode::kNotFound,
                 "graph %s has no kept signature of revision %d with these options; its drift "
                 "lists those that it has",
                 Quoted(graph_), revision_);
  }
  SG_ASSIGN_OR_RETURN(const MemoryBudget::Lease lease,
                      engine_->work_memory().Take(memory_, if_busy, context.cancellation));
  SG_ASSIGN_OR_RETURN(Signature signature, Compute(std::move(snapshot), context, shared));
  DatedSignature dated{std::move(signature), revision_, Now()};
  if (shared != nullptr) return dated;
  // A full disk does not stop reads.
  if (const absl::Status status = KeepSignature(engine_->store(), graph_, options_, dated);
      !status.ok()) {
    Log(Severity::kError, "signature_not_kept", {{"graph", graph_}, {"error", status.ToString()}});
  }
  return dated;
}

absl::StatusOr<NearestGraphs> FindNearestGraphs(Engine& engine, SignatureQuery& query,
                                                Metric metric, size_t top, IfBusy if_busy,
                                                const WorkContext& context) {
  const std::vector<GraphRecord> records =
      engine.store().List("", std::numeric_limits<size_t>::max());
  const auto stage = [&](size_t i) {
    const auto count = static_cast<double>(records.size() + 1);
    return context.Stage(static_cast<double>(i) / count, static_cast<double>(i + 1) / count);
  };
  SG_ASSIGN_OR_RETURN(const DatedSignature own, query.Run(if_busy, stage(0)));
  NearestGraphs found;
  for (size_t i = 0; i < records.size(); ++i) {
    const std::string& name = records[i].name;
    SG_RETURN_IF_ERROR(stage(i + 1).Reach(0));
    if (name == query.graph()) continue;
    absl::StatusOr<SignatureQuery> other = SignatureQuery::Prepare(engine, {name}, query.options());
    const absl::StatusOr<DatedSignature> dated =
        other.ok() ? other->Run(if_busy, stage(i + 1)) : other.status();
    SG_RETURN_IF_ERROR(context.cancellation.Check());
    if (dated.ok()) {
      SG_ASSIGN_OR_RETURN(const Distance distance,
                          SignatureDistance(own.signature, dated->signature, metric));
      found.nearest.push_back({name, dated->revision, dated->time, distance});
    } else if (absl::IsUnavailable(dated.status())) {
      return dated.status();
    } else if (!absl::IsNotFound(dated.status()) && found.skipped.size() < 100) {
      found.skipped.emplace_back(name, dated.status());
    }
  }
  std::ranges::sort(found.nearest, {}, [](const Comparison& other) {
    return std::tie(other.distance.value, other.graph);
  });
  found.nearest.resize(std::min(top, found.nearest.size()));
  return found;
}

absl::StatusOr<std::vector<DatedSignature>> EarlierSignatures(Engine& engine,
                                                              const SignatureQuery& query,
                                                              uint64_t revision, size_t limit) {
  std::vector<DatedSignature> history;
  while (history.size() < limit) {
    SG_ASSIGN_OR_RETURN(std::optional<DatedSignature> past,
                        LatestSignature(engine.store().signature_history(), query.graph(),
                                        query.options(), revision));
    if (!past) break;
    revision = history.emplace_back(*std::move(past)).revision - 1;
  }
  return history;
}

}  // namespace snapgraph
