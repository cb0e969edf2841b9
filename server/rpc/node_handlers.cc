#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/node_key.h"
#include "server/engine/embedder.h"
#include "server/engine/page_rank.h"
#include "server/rpc/handlers.h"

namespace snapgraph::handlers {
namespace {

// Well under the 4 MiB that a default gRPC client accepts.
constexpr size_t kMessageBytes = size_t{1} << 20;

template <class Message>
PushOptions ConvertPush(const Message& message) {
  PushOptions options;
  if (message.has_alpha()) options.alpha = message.alpha();
  if (message.has_epsilon()) options.epsilon = message.epsilon();
  return options;
}

absl::StatusOr<Embedder> Prepare(Engine& engine, std::string_view graph,
                                 const v1::EmbedOptions& message) {
  EmbedOptions options{.push = ConvertPush(message),
                       .hash_seed = message.hash_seed(),
                       .settled_only = message.settled_only()};
  if (message.has_dim()) options.dim = message.dim();
  return Embedder::Prepare(engine.store(), graph, options,
                           message.has_scale() ? std::optional(message.scale()) : std::nullopt);
}

template <class Reply>
void FillContext(const Embedder& embedder, Reply& reply) {
  reply.set_revision(embedder.graph().revision);
  v1::EmbeddingSpace& space = *reply.mutable_space();
  space.set_dim(embedder.options().dim);
  space.set_scale(embedder.options().scale);
  space.set_fingerprint(absl::StrFormat("%016x", embedder.options().Fingerprint()));
}

void Fill(NodeEmbedding result, v1::Embedding& message) {
  message.set_node(std::move(result.key));
  if (!result.embedding) return;
  message.set_found(true);
  message.mutable_vector()->Add(result.embedding->vector.begin(), result.embedding->vector.end());
  message.set_residual(result.embedding->residual);
}

// Streams `total` nodes; embed(embedder, first, count, cancellation) answers a run of them.
template <class EmbedRun>
Producer<v1::Embeddings> StreamEmbeddings(Embedder embedder, size_t total, const WorkerPool& pool,
                                          EmbedRun embed) {
  // A run is short, so that other calls get their turn on the pool between two of them.
  const size_t node_bytes = embedder.options().dim * sizeof(float) + kMaxKeyBytes;
  const size_t run = std::min(kMessageBytes / node_bytes, 64 * pool.threads());
  return [embedder = std::move(embedder), total, embed, run, next = size_t{0}](
             const Cancellation& cancellation,
             v1::Embeddings& reply) mutable -> absl::StatusOr<Progress> {
    SG_ASSIGN_OR_RETURN(std::vector<NodeEmbedding> results,
                        embed(embedder, next, std::min(run, total - next), cancellation));
    FillContext(embedder, reply);
    reply.set_total(total);
    for (NodeEmbedding& result : results) Fill(std::move(result), *reply.add_embeddings());
    next += results.size();
    return next < total ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace

absl::StatusOr<Producer<v1::PageRankResponse>> PageRank(Engine& engine,
                                                        const v1::PageRankRequest& request) {
  PageRankQuery::Request converted{
      .graph = request.graph(), .push = ConvertPush(request), .kind = request.kind()};
  if (request.has_top()) converted.top = request.top();
  for (const v1::Seed& seed : request.seeds()) {
    converted.seeds.emplace_back(seed.node());
    converted.weights.push_back(seed.has_weight() ? seed.weight() : 1);
  }
  SG_ASSIGN_OR_RETURN(PageRankQuery query,
                      PageRankQuery::Prepare(engine.store(), std::move(converted)));
  return [query = std::move(query), ranking = Ranking(), next = size_t{0}](
             const Cancellation& cancellation,
             v1::PageRankResponse& reply) mutable -> absl::StatusOr<Progress> {
    if (next == 0) {
      SG_ASSIGN_OR_RETURN(ranking, query.Run(cancellation));
    }
    reply.set_revision(query.graph().revision);
    reply.set_error(ranking.error);
    for (size_t bytes = 0; next < ranking.entries.size() && bytes < kMessageBytes; ++next) {
      v1::ScoredNode& result = *reply.add_results();
      result.set_node(std::move(ranking.entries[next].key));
      result.set_score(ranking.entries[next].score);
      bytes += result.ByteSizeLong();
    }
    return next < ranking.entries.size() ? Progress::kMore : Progress::kDone;
  };
}

absl::StatusOr<Work> Embed(Engine& engine, const v1::EmbedRequest& request,
                           v1::EmbedResponse& reply) {
  SG_ASSIGN_OR_RETURN(Embedder embedder, Prepare(engine, request.graph(), request.options()));
  return [&request, &reply,
          embedder = std::move(embedder)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(Embedding embedding, embedder.EmbedOne(request.node(), cancellation));
    FillContext(embedder, reply);
    Fill({request.node(), std::move(embedding)}, *reply.mutable_embedding());
    return absl::OkStatus();
  };
}

absl::StatusOr<Producer<v1::Embeddings>> BatchEmbed(Engine& engine,
                                                    const v1::BatchEmbedRequest& request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of nodes", request.nodes_size(), 0, 1'000'000));
  for (const std::string& key : request.nodes()) {
    // Replies repeat the keys, and must stay small.
    if (key.size() > kMaxKeyBytes) return ValidateKey(key);
  }
  SG_ASSIGN_OR_RETURN(Embedder prepared, Prepare(engine, request.graph(), request.options()));
  WorkerPool& pool = engine.queries();
  const auto embed = [&request, &pool](const Embedder& embedder, size_t first, size_t count,
                                       const Cancellation& cancellation) {
    const auto begin = request.nodes().begin() + static_cast<int>(first);
    const std::vector<std::string_view> keys(begin, begin + static_cast<int>(count));
    return embedder.EmbedKeys(keys, pool, cancellation);
  };
  return StreamEmbeddings(std::move(prepared), request.nodes_size(), pool, embed);
}

absl::StatusOr<Producer<v1::Embeddings>> EmbedAll(Engine& engine,
                                                  const v1::EmbedAllRequest& request) {
  SG_ASSIGN_OR_RETURN(Embedder prepared, Prepare(engine, request.graph(), request.options()));
  WorkerPool& pool = engine.heavy();
  const auto embed = [&pool](const Embedder& embedder, size_t first, size_t count,
                             const Cancellation& cancellation) {
    return embedder.EmbedRange(first, count, pool, cancellation);
  };
  const size_t total = prepared.graph().nodes;
  return StreamEmbeddings(std::move(prepared), total, pool, embed);
}

}  // namespace snapgraph::handlers
