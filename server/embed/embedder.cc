#include "server/embed/embedder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "algorithms/embedding/links.h"
#include "algorithms/learned/dmon/dmon.h"
#include "base/text.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {

absl::StatusOr<Embedder> Embedder::Prepare(const Store& store, std::string_view graph,
                                           EmbedOptions options, std::optional<double> scale) {
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  const GraphRecord& record = snapshot->record;
  options.scale = scale.value_or(record.scale.value_or(DefaultScale(record.nodes)));
  options.scale_is_default = !scale && !record.scale;
  if (!record.directed) options.direction = WalkDirection::kOut;
  SG_RETURN_IF_ERROR(options.Validate());
  return Embedder(std::move(snapshot), options);
}

absl::StatusOr<Embedder> Embedder::Prepare(ModelView model, bool assignment) {
  const ModelInfo& info = model.info();
  if (assignment && info.clusters == 0) {
    return InvalidArgument("the model %s is of %s, and only DMoN's and Leiden's have clusters",
                           Quoted(info.name), info.method);
  }
  if (!assignment) SG_RETURN_IF_ERROR(model.CheckHasVectors());
  Embedder embedder(
      model.snapshot(),
      {.dim = static_cast<int64_t>(assignment && !info.is_partition() ? info.clusters : info.dim),
       .scale = 0});
  embedder.model_ = std::move(model);
  embedder.assignment_ = assignment;
  return embedder;
}

uint64_t Embedder::Fingerprint() const {
  return is_own_space_ ? SplitMix64(RawFingerprint()) : RawFingerprint();
}

void Embedder::Finish(NodeEmbedding& result) const {
  if (normalizes_ && result.embedding) snapgraph::Normalize(result.embedding->vector);
}

uint64_t Embedder::RawFingerprint() const {
  if (!model_) {
    // An undirected graph is walked both ways. With a pinned scale it has the fingerprint of kOut
    // all the same, because users have stored that.
    EmbedOptions walked = options_;
    if (!graph().directed && walked.scale_is_default) walked.direction = WalkDirection::kBoth;
    return walked.Fingerprint();
  }
  return SplitMix64(model_->info().vectors_id + (assignment_ ? 1 : 0));
}

void Embedder::TakeFromModel(std::span<const float> row, NodeEmbedding& result) const {
  if (model_->info().is_partition()) {
    result.embedding.emplace();
    result.cluster = std::bit_cast<uint32_t>(row[0]);
    return;
  }
  const std::span<const float> assignment = row.subspan(model_->info().dim);
  const std::span<const float> vector = assignment_ ? assignment : row.first(model_->info().dim);
  result.embedding = Embedding{{vector.begin(), vector.end()}};
  if (!assignment.empty()) result.cluster = ClusterOf(assignment);
  Finish(result);
}

// Requires the result's key.
absl::Status Embedder::EmbedNode(Reader& reader, NodeId id, NodeEmbedding& result,
                                 const Cancellation& cancellation) const {
  if (model_) {
    const std::string_view key = result.key;
    SG_RETURN_IF_ERROR(model_->Get(
        {&key, 1}, [&](size_t, std::span<const float> row) { TakeFromModel(row, result); }));
    result.newer_than_model = !result.embedding;
    return cancellation.Check();
  }
  const Seed seed{id};
  SG_ASSIGN_OR_RETURN(result.embedding,
                      SnapEmbed(reader, {&seed, 1}, options_, cancellation, *ScratchLease()));
  Finish(result);
  return absl::OkStatus();
}

absl::StatusOr<SeedsEmbedding> Embedder::MixSeeds(const SeedKeys& seeds,
                                                  const Cancellation& cancellation) const {
  SG_ASSIGN_OR_RETURN(const auto ids, FindKeys(seeds.keys, Reader(*snapshot_), cancellation));
  const double unit = std::ranges::max(seeds.weights);
  if (ids.size() > 1) SG_RETURN_IF_ERROR(model_->CheckHasVectors());
  std::vector<double> sums(model_->info().row_floats());
  std::vector<float> last;
  std::vector<bool> known(ids.size());
  double total = 0;
  SG_RETURN_IF_ERROR(model_->Get(seeds.keys, [&](size_t i, std::span<const float> row) {
    if (!ids[i]) return;
    known[i] = true;
    if (ids.size() == 1) last.assign(row.begin(), row.end());
    total += seeds.weights[i] / unit;
    for (size_t k = 0; k < sums.size(); ++k) sums[k] += seeds.weights[i] / unit * row[k];
  }));
  SeedsEmbedding mixed;
  for (size_t i = 0; i < ids.size(); ++i) {
    if (known[i]) continue;
    if (total == 0)
      return ids[i] ? model_->NewerThanModel(seeds.keys[i]) : NoSuchNode(graph(), seeds.keys[i]);
    mixed.unknown.push_back(seeds.keys[i]);
  }
  std::vector<float> mean(sums.size());
  std::ranges::transform(sums, mean.begin(),
                         [&](double sum) { return static_cast<float>(sum / total); });
  TakeFromModel(ids.size() == 1 ? last : mean, mixed.result);
  return mixed;
}

absl::StatusOr<SeedsEmbedding> Embedder::EmbedSeeds(const SeedKeys& seeds,
                                                    const Cancellation& cancellation) const {
  if (model_) return MixSeeds(seeds, cancellation);
  Reader reader(*snapshot_, options_.direction);
  SG_ASSIGN_OR_RETURN(FoundSeeds found, FindSeeds(seeds, reader, cancellation));
  if (found.known.empty()) return NoSuchNode(graph(), found.unknown[0]);
  SG_ASSIGN_OR_RETURN(Embedding embedding,
                      SnapEmbed(reader, found.known, options_, cancellation, *ScratchLease()));
  SeedsEmbedding embedded{{.embedding = std::move(embedding)}, std::move(found.unknown)};
  Finish(embedded.result);
  return embedded;
}

absl::StatusOr<std::vector<NodeEmbedding>> Embedder::EmbedKeys(
    std::span<const std::string_view> keys, WorkerPool& pool,
    const Cancellation& cancellation) const {
  std::vector<NodeEmbedding> results(keys.size());
  SG_RETURN_IF_ERROR(PushEach(pool, keys.size(), [&](size_t i) -> absl::Status {
    results[i].key = keys[i];
    Reader reader(*snapshot_, options_.direction);
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(keys[i]));
    return id ? EmbedNode(reader, *id, results[i], cancellation) : absl::OkStatus();
  }));
  return results;
}

absl::StatusOr<std::vector<NodeEmbedding>> Embedder::EmbedNodes(
    std::span<const NodeId> ids, WorkerPool& pool, const Cancellation& cancellation) const {
  std::vector<NodeEmbedding> results(ids.size());
  SG_RETURN_IF_ERROR(PushEach(pool, ids.size(), [&](size_t i) -> absl::Status {
    Reader reader(*snapshot_, options_.direction);
    SG_ASSIGN_OR_RETURN(results[i].key, reader.Key(ids[i]));
    return EmbedNode(reader, ids[i], results[i], cancellation);
  }));
  return results;
}

}  // namespace snapgraph
