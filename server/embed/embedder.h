#ifndef SNAPGRAPH_SERVER_EMBED_EMBEDDER_H_
#define SNAPGRAPH_SERVER_EMBED_EMBEDDER_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/embedding/snap_embed.h"
#include "base/worker_pool.h"
#include "server/graphs/node_lookup.h"
#include "server/models/models.h"
#include "storage/store.h"

namespace snapgraph {

struct NodeEmbedding {
  std::string key;
  std::optional<Embedding> embedding;  // Absent if the graph or the model has no such node.
  bool newer_than_model = false;
  std::optional<uint32_t> cluster;  // From a DMoN or a Leiden model.
};

struct SeedsEmbedding {
  NodeEmbedding result;  // Without a key.
  std::vector<std::string_view> unknown;
};

// Embeds nodes of one revision with one set of options or from one model. Thread-safe.
class Embedder {
 public:
  // `scale` overrides the graph's own; the one in `options` is ignored.
  static absl::StatusOr<Embedder> Prepare(const Store& store, std::string_view graph,
                                          EmbedOptions options, std::optional<double> scale);

  // With `assignment`, a DMoN model's vectors are its soft assignments, and not its hidden ones.
  static absl::StatusOr<Embedder> Prepare(ModelView model, bool assignment);

  // Each vector is then scaled to length 1. With `is_own_space`, the fingerprint says so.
  void Normalize(bool is_own_space) {
    normalizes_ = true;
    is_own_space_ = is_own_space;
  }

  uint64_t Fingerprint() const;
  const Snapshot& snapshot() const { return *snapshot_; }
  const GraphRecord& graph() const { return snapshot_->record; }
  const EmbedOptions& options() const { return options_; }  // Of a model, only the length.

  // One vector for all the seeds, which must be valid; from a model, their weighted mean. NOT_FOUND
  // if none is known.
  absl::StatusOr<SeedsEmbedding> EmbedSeeds(const SeedKeys& seeds,
                                            const Cancellation& cancellation) const;

  // These spread over the pool's idle threads, and answer in order.
  absl::StatusOr<std::vector<NodeEmbedding>> EmbedKeys(std::span<const std::string_view> keys,
                                                       WorkerPool& pool,
                                                       const Cancellation& cancellation) const;
  absl::StatusOr<std::vector<NodeEmbedding>> EmbedNodes(std::span<const NodeId> ids,
                                                        WorkerPool& pool,
                                                        const Cancellation& cancellation) const;

 private:
  uint64_t RawFingerprint() const;
  void Finish(NodeEmbedding& result) const;

  Embedder(std::shared_ptr<const Snapshot> snapshot, const EmbedOptions& options)
      : snapshot_(std::move(snapshot)), options_(options) {}

  absl::Status EmbedNode(Reader& reader, NodeId id, NodeEmbedding& result,
                         const Cancellation& cancellation) const;
  absl::StatusOr<SeedsEmbedding> MixSeeds(const SeedKeys& seeds,
                                          const Cancellation& cancellation) const;
  void TakeFromModel(std::span<const float> row, NodeEmbedding& result) const;

  std::shared_ptr<const Snapshot> snapshot_;
  EmbedOptions options_;
  std::optional<ModelView> model_;
  bool assignment_ = false;
  bool normalizes_ = false;
  bool is_own_space_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EMBED_EMBEDDER_H_
