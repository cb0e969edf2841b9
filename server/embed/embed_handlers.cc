#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/node_key.h"
#include "server/api/handlers.h"
#include "server/api/messages.h"
#include "server/embed/embedder.h"
#include "server/embed/link_scorer.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<Embedder> Prepare(Engine& engine, std::string_view graph,
                                 const v1::EmbedOptions& message) {
  if (!message.model().empty()) {
    SG_RETURN_IF_ERROR(CheckOnly(message, {"model", "assignment"}, "a trained model"));
    SG_ASSIGN_OR_RETURN(ModelView model, ModelView::Pin(engine.store(), graph, message.model()));
    return Embedder::Prepare(std::move(model), message.assignment());
  }
  if (message.assignment())
    return InvalidArgument("an assignment comes from a DMoN model; name one");
  EmbedOptions options{.push = ConvertPush(engine, message),
                       .hash_seed = message.hash_seed(),
                       .settled_only = message.settled_only()};
  SG_ASSIGN_OR_RETURN(options.direction,
                      ConvertDirection(message.direction(), WalkDirection::kBoth));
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
  space.set_fingerprint(absl::StrFormat("%016x", embedder.Fingerprint()));
}

void Fill(NodeEmbedding result, v1::Embedding& message) {
  message.set_node(std::move(result.key));
  message.set_newer_than_model(result.newer_than_model);
  if (!result.embedding) return;
  if (result.cluster) message.set_cluster(*result.cluster);
  message.set_found(true);
  message.mutable_vector()->Add(result.embedding->vector.begin(), result.embedding->vector.end());
  message.set_residual(result.embedding->residual);
}

// A run is short, so that other calls get their turn on the pool between two of them.
size_t RunLength(size_t vectors_each, const Embedder& embedder, const WorkerPool& pool) {
  const size_t bytes_each = vectors_each * (embedder.options().dim * sizeof(float) + kMaxKeyBytes);
  return std::min(kMessageBytes / bytes_each, 64 * pool.threads());
}

// Streams `total` nodes from `places` keys or ids; embed(embedder, first, count, cancellation)
// answers a run of those.
template <class EmbedRun>
Producer<v1::Embeddings> StreamEmbeddings(Embedder embedder, size_t total, size_t places,
                                          const WorkerPool& pool, EmbedRun embed) {
  const size_t run = RunLength(1, embedder, pool);
  return [embedder = std::move(embedder), total, places, embed = std::move(embed), run,
          next = size_t{0}](const Cancellation& cancellation,
                            v1::Embeddings& reply) mutable -> absl::StatusOr<Progress> {
    const size_t count = std::min(run, places - next);
    SG_ASSIGN_OR_RETURN(std::vector<NodeEmbedding> results,
                        embed(embedder, next, count, cancellation));
    FillContext(embedder, reply);
    reply.set_total(total);
    for (NodeEmbedding& result : results) Fill(std::move(result), *reply.add_embeddings());
    next += count;
    return next < places ? Progress::kMore : Progress::kDone;
  };
}

absl::StatusOr<LinkOptions> Convert(const v1::ScoreLinksRequest& request) {
  constexpr std::array<std::optional<EdgeOperator>, v1::EdgeOperator_ARRAYSIZE> kOperators = {
      std::nullopt,
      EdgeOperator::kAverage,
      EdgeOperator::kConcatenate,
      EdgeOperator::kHadamard,
      EdgeOperator::kL1,
      EdgeOperator::kL2};
  SG_ASSIGN_OR_RETURN(const auto edge_operator,
                      ConvertEnum("edge_operator", request.edge_operator(), kOperators));
  return LinkOptions{edge_operator, request.normalize()};
}

void Fill(const std::optional<Link>& link, v1::Link& message) {
  if (!link) return;
  message.set_found(true);
  message.set_dot(link->scores.dot);
  message.set_cosine(link->scores.cosine);
  message.mutable_vector()->Add(link->vector.begin(), link->vector.end());
}

}  // namespace

absl::StatusOr<Work> Embed(Engine& engine, const v1::EmbedRequest& request,
                           v1::EmbedResponse& reply) {
  if (!request.seeds().empty() && !request.node().empty())
    return InvalidArgument("give a node or seeds, not both");
  SeedKeys seeds =
      request.seeds().empty() ? SeedKeys{{request.node()}, {1}} : ConvertSeeds(request.seeds());
  SG_RETURN_IF_ERROR(seeds.Validate());
  SG_ASSIGN_OR_RETURN(Embedder embedder, Prepare(engine, request.graph(), request.options()));
  return [&request, &reply, seeds = std::move(seeds),
          embedder = std::move(embedder)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(SeedsEmbedding mixed, embedder.EmbedSeeds(seeds, cancellation));
    FillContext(embedder, reply);
    mixed.result.key = request.node();
    Fill(std::move(mixed.result), *reply.mutable_embedding());
    FillKeys(mixed.unknown, *reply.mutable_unknown_seeds());
    return CheckAnswerSize(reply.ByteSizeLong());
  };
}

absl::StatusOr<Producer<v1::Embeddings>> BatchEmbed(Engine& engine,
                                                    const v1::BatchEmbedRequest& request) {
  const size_t total = request.nodes_size();
  SG_RETURN_IF_ERROR(CheckRange("the number of nodes", total, 0, 1'000'000));
  std::vector<std::string_view> keys = ConvertKeys(request.nodes());
  SG_RETURN_IF_ERROR(CheckKeyLengths(keys));
  SG_ASSIGN_OR_RETURN(Embedder prepared, Prepare(engine, request.graph(), request.options()));
  auto embed = [keys = std::move(keys), &engine](const Embedder& embedder, size_t first,
                                                 size_t count, const Cancellation& cancellation) {
    return embedder.EmbedKeys(std::span(keys).subspan(first, count), engine.current_queries(),
                              cancellation);
  };
  return StreamEmbeddings(std::move(prepared), total, total, engine.queries(), std::move(embed));
}

absl::StatusOr<Producer<v1::Embeddings>> EmbedAll(Engine& engine,
                                                  const v1::EmbedAllRequest& request) {
  SG_ASSIGN_OR_RETURN(Embedder prepared, Prepare(engine, request.graph(), request.options()));
  WorkerPool& pool = engine.heavy();
  const auto embed = [&pool](const Embedder& embedder, size_t first, size_t count,
                             const Cancellation& cancellation) {
    return embedder.EmbedRange(first, count, pool, cancellation);
  };
  const GraphRecord& graph = prepared.graph();
  return StreamEmbeddings(prepared, graph.nodes, graph.ids, pool, embed);
}

absl::StatusOr<Producer<v1::Links>> ScoreLinks(Engine& engine,
                                               const v1::ScoreLinksRequest& request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of pairs", request.sources_size(), 0, 1'000'000));
  if (request.sources_size() != request.targets_size()) {
    return InvalidArgument("there are %d sources and %d targets; send as many of each",
                           request.sources_size(), request.targets_size());
  }
  std::vector<std::string_view> sources = ConvertKeys(request.sources());
  std::vector<std::string_view> targets = ConvertKeys(request.targets());
  SG_RETURN_IF_ERROR(CheckKeyLengths(sources));
  SG_RETURN_IF_ERROR(CheckKeyLengths(targets));
  SG_ASSIGN_OR_RETURN(const LinkOptions options, Convert(request));
  SG_ASSIGN_OR_RETURN(Embedder embedder, Prepare(engine, request.graph(), request.options()));
  return [&engine,
          scorer = std::make_shared<LinkScorer>(std::move(embedder), options,
                                                engine.link_cache_memory()),
          sources = std::move(sources), targets = std::move(targets),
          next = size_t{0}](const Cancellation& cancellation,
                            v1::Links& reply) mutable -> absl::StatusOr<Progress> {
    WorkerPool& pool = engine.current_queries();
    const size_t count = std::min(RunLength(2, scorer->embedder(), pool), sources.size() - next);
    SG_ASSIGN_OR_RETURN(const auto links,
                        scorer->Score(std::span(sources).subspan(next, count),
                                      std::span(targets).subspan(next, count), pool, cancellation));
    FillContext(scorer->embedder(), reply);
    for (const std::optional<Link>& link : links) {
      v1::Link& message = *reply.add_links();
      message.set_newer_than_model(scorer->IsNewerThanModel(sources[next]) ||
                                   scorer->IsNewerThanModel(targets[next]));
      message.mutable_source()->assign(sources[next]);
      message.mutable_target()->assign(targets[next++]);
      Fill(link, message);
    }
    return next < sources.size() ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace snapgraph::handlers
