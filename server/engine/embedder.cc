#include "server/engine/embedder.h"

#include <utility>

namespace snapgraph {
namespace {

absl::StatusOr<Embedding> EmbedNode(Reader& reader, NodeId id, const EmbedOptions& options,
                                    const Cancellation& cancellation) {
  const Seed seed{id};
  return SnapEmbed(reader, {&seed, 1}, options, cancellation, WorkerScratch());
}

}  // namespace

absl::StatusOr<Embedder> Embedder::Prepare(const Store& store, std::string_view graph,
                                           EmbedOptions options, std::optional<double> scale) {
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  const GraphRecord& record = snapshot->record;
  options.scale = scale.value_or(record.scale.value_or(DefaultScale(record.nodes)));
  SG_RETURN_IF_ERROR(options.Validate());
  return Embedder(std::move(snapshot), options);
}

absl::StatusOr<std::optional<Embedding>> Embedder::EmbedIfKnown(
    std::string_view key, const Cancellation& cancellation) const {
  Reader reader(*snapshot_);
  SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(key));
  if (!id) return std::optional<Embedding>();
  return EmbedNode(reader, *id, options_, cancellation);
}

absl::StatusOr<SeedsEmbedding> Embedder::EmbedSeeds(const SeedKeys& seeds,
                                                    const Cancellation& cancellation) const {
  Reader reader(*snapshot_);
  SG_ASSIGN_OR_RETURN(FoundSeeds found, FindSeeds(seeds, reader));
  if (found.known.empty()) return NoSuchNode(graph(), found.unknown[0]);
  SG_ASSIGN_OR_RETURN(Embedding embedding,
                      SnapEmbed(reader, found.known, options_, cancellation, WorkerScratch()));
  return SeedsEmbedding{std::move(embedding), std::move(found.unknown)};
}

absl::StatusOr<std::vector<NodeEmbedding>> Embedder::EmbedKeys(
    std::span<const std::string_view> keys, WorkerPool& pool,
    const Cancellation& cancellation) const {
  std::vector<NodeEmbedding> results(keys.size());
  SG_RETURN_IF_ERROR(pool.ParallelFor(keys.size(), [&](size_t i) -> absl::Status {
    results[i].key = keys[i];
    SG_ASSIGN_OR_RETURN(results[i].embedding, EmbedIfKnown(keys[i], cancellation));
    return absl::OkStatus();
  }));
  return results;
}

absl::StatusOr<std::vector<NodeEmbedding>> Embedder::EmbedRange(
    size_t first_id, size_t count, WorkerPool& pool, const Cancellation& cancellation) const {
  std::vector<NodeEmbedding> results(count);
  SG_RETURN_IF_ERROR(pool.ParallelFor(count, [&](size_t i) -> absl::Status {
    const auto id = static_cast<NodeId>(first_id + i);
    if (snapshot_->nodes.vacant(id)) return absl::OkStatus();
    Reader reader(*snapshot_);
    SG_ASSIGN_OR_RETURN(results[i].key, reader.Key(id));
    SG_ASSIGN_OR_RETURN(results[i].embedding, EmbedNode(reader, id, options_, cancellation));
    return absl::OkStatus();
  }));
  std::erase_if(results, [](const NodeEmbedding& result) { return !result.embedding; });
  return results;
}

}  // namespace snapgraph
