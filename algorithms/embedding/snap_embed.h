// SnapEmbed, published as InstantEmbedding (Postavaru, Tsitsulin, de Almeida, Tian, Lattanzi and
// Perozzi, 2020): a node's vector is its row of ln(scale * PageRank), clipped at 0 and hashed into
// `dim` signed buckets.
//
// Users store these vectors, so their bytes are a format: docs/embeddings.md defines it, and any
// change to them needs a new kFormatVersion in snap_embed.cc.

#ifndef SNAPGRAPH_ALGORITHMS_EMBEDDING_SNAP_EMBED_H_
#define SNAPGRAPH_ALGORITHMS_EMBEDDING_SNAP_EMBED_H_

#include <cstdint>
#include <span>
#include <vector>

#include "algorithms/pagerank/forward_push.h"

namespace snapgraph {

struct EmbedOptions {
  absl::Status Validate() const;

  // Vectors are comparable when their options have the same fingerprint.
  uint64_t Fingerprint() const;

  PushOptions push;
  int64_t dim = 512;          // 1 to 65,536.
  uint64_t hash_seed = 0;     // Picks the buckets and signs.
  double scale = 1;           // 1 to 1e12; see DefaultScale.
  bool settled_only = false;  // Leaves the residual mass out, as the published method does.

  // These two say where the graph's rows and the scale came from, for the fingerprint alone.
  WalkDirection direction = WalkDirection::kOut;
  bool scale_is_default = false;  // It then counts only by its power of two.
};

struct Embedding {
  std::vector<float> vector;
  double residual = 0;  // The mass that the push left unsettled.
  uint64_t edge_visits = 0;
};

// Twice the node count, so that vectors move smoothly as a graph grows.
double DefaultScale(uint64_t node_count);

absl::Status ValidateScale(double scale);

Embedding Project(const PushResult& push, const EmbedOptions& options);

// Requires valid options and seed weights.
template <LocalGraph Graph>
absl::StatusOr<Embedding> SnapEmbed(Graph& graph, std::span<const Seed> seeds,
                                    const EmbedOptions& options, const Cancellation& cancellation,
                                    PushScratch& scratch) {
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(graph, seeds, options.push, cancellation, scratch));
  return Project(push, options);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_EMBEDDING_SNAP_EMBED_H_
