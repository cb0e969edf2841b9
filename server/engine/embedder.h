#ifndef SNAPGRAPH_SERVER_ENGINE_EMBEDDER_H_
#define SNAPGRAPH_SERVER_ENGINE_EMBEDDER_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/embedding/snap_embed.h"
#include "base/worker_pool.h"
#include "server/engine/node_query.h"
#include "storage/store.h"

namespace snapgraph {

struct NodeEmbedding {
  std::string key;
  std::optional<Embedding> embedding;  // Absent if the graph has no such node.
};

struct SeedsEmbedding {
  Embedding embedding;
  std::vector<std::string_view> unknown;
};

// Embeds nodes of one revision with one set of options. Thread-safe.
class Embedder {
 public:
  // `scale` overrides the graph's own; the one in `options` is ignored.
  static absl::StatusOr<Embedder> Prepare(const Store& store, std::string_view graph,
                                          EmbedOptions options, std::optional<double> scale);

  const GraphRecord& graph() const { return snapshot_->record; }
  const EmbedOptions& options() const { return options_; }

  // One vector for all the seeds, which must be valid. NOT_FOUND if none is known.
  absl::StatusOr<SeedsEmbedding> EmbedSeeds(const SeedKeys& seeds,
                                            const Cancellation& cancellation) const;

  // These spread over the pool's idle threads, and answer in order. Vacant ids are passed over.
  absl::StatusOr<std::vector<NodeEmbedding>> EmbedKeys(std::span<const std::string_view> keys,
                                                       WorkerPool& pool,
                                                       const Cancellation& cancellation) const;
  absl::StatusOr<std::vector<NodeEmbedding>> EmbedRange(size_t first_id, size_t count,
                                                        WorkerPool& pool,
                                                        const Cancellation& cancellation) const;

 private:
  Embedder(std::shared_ptr<const Snapshot> snapshot, const EmbedOptions& options)
      : snapshot_(std::move(snapshot)), options_(options) {}

  absl::StatusOr<std::optional<Embedding>> EmbedIfKnown(std::string_view key,
                                                        const Cancellation& cancellation) const;

  std::shared_ptr<const Snapshot> snapshot_;
  EmbedOptions options_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ENGINE_EMBEDDER_H_
