#include "server/embed/embed_handlers.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/node_key.h"
#include "server/api/messages.h"
#include "server/attributes/attribute_handlers.h"
#include "server/embed/embed_messages.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {
namespace {

// A run is short, so that other calls get their turn on the pool between two of them.
size_t RunLength(const Embedder& embedder, const WorkerPool& pool) {
  const size_t bytes_each = embedder.options().dim * sizeof(float) + kMaxKeyBytes;
  return std::min(kMessageBytes / bytes_each, 64 * pool.threads());
}

// Streams the vectors of as many nodes as count(cancellation) returns.
// embed(embedder, first, count, cancellation) answers the next run of them.
template <class CountNodes, class EmbedRun>
Producer<v1::Embeddings> StreamEmbeddings(Embedder embedder, const WorkerPool& pool,
                                          CountNodes count_nodes, EmbedRun embed) {
  const size_t run = RunLength(embedder, pool);
  return [embedder = std::move(embedder), count_nodes, embed = std::move(embed), run,
          total = size_t{0},
          next = size_t{0}](const Cancellation& cancellation,
                            v1::Embeddings& reply) mutable -> absl::StatusOr<Progress> {
    if (next == 0) {
      SG_ASSIGN_OR_RETURN(total, count_nodes(cancellation));
    }
    const size_t count = std::min(run, total - next);
    SG_ASSIGN_OR_RETURN(std::vector<NodeEmbedding> results,
                        embed(embedder, next, count, cancellation));
    FillRevisionAndSpace(embedder, reply);
    reply.set_total(total);
    for (NodeEmbedding& result : results) FillEmbedding(std::move(result), *reply.add_embeddings());
    next += count;
    return next < total ? Progress::kMore : Progress::kDone;
  };
}

}  // namespace

absl::StatusOr<Work> Embed(Engine& engine, const v1::EmbedRequest& request,
                           v1::EmbedResponse& reply) {
  if (!request.seeds().empty() && !request.node().empty())
    return InvalidArgument("give a node or seeds, not both");
  SeedKeys seeds =
      request.seeds().empty() ? SeedKeys{{request.node()}, {1}} : ConvertSeeds(request.seeds());
  SG_RETURN_IF_ERROR(seeds.Validate());
  SG_ASSIGN_OR_RETURN(Embedder embedder,
                      PrepareEmbedder(engine, request.graph(), request.options()));
  return [&request, &reply, seeds = std::move(seeds),
          embedder = std::move(embedder)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(SeedsEmbedding mixed, embedder.EmbedSeeds(seeds, cancellation));
    FillRevisionAndSpace(embedder, reply);
    mixed.result.key = request.node();
    FillEmbedding(std::move(mixed.result), *reply.mutable_embedding());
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
  SG_ASSIGN_OR_RETURN(Embedder prepared,
                      PrepareEmbedder(engine, request.graph(), request.options()));
  auto embed = [keys = std::move(keys), &engine](const Embedder& embedder, size_t first,
                                                 size_t count, const Cancellation& cancellation) {
    return embedder.EmbedKeys(std::span(keys).subspan(first, count), engine.current_queries(),
                              cancellation);
  };
  const auto count_nodes = [total](const Cancellation&) -> absl::StatusOr<size_t> { return total; };
  return StreamEmbeddings(std::move(prepared), engine.queries(), count_nodes, std::move(embed));
}

absl::StatusOr<Producer<v1::Embeddings>> EmbedAll(Engine& engine,
                                                  const v1::EmbedAllRequest& request) {
  SG_ASSIGN_OR_RETURN(Embedder prepared,
                      PrepareEmbedder(engine, request.graph(), request.options()));
  SG_ASSIGN_OR_RETURN(const NodeFilter filter,
                      NodeFilter::For(prepared.snapshot(), ConvertFilter(request)));
  WorkerPool& pool = engine.heavy();
  const auto embed =
      [&pool, filter, next_id = size_t{0}](
          const Embedder& embedder, size_t /*first*/, size_t count,
          const Cancellation& cancellation) mutable -> absl::StatusOr<std::vector<NodeEmbedding>> {
    SG_ASSIGN_OR_RETURN(const std::vector<NodeId> ids,
                        filter.NextMatches(next_id, count, cancellation));
    return embedder.EmbedNodes(ids, pool, cancellation);
  };
  return StreamEmbeddings(std::move(prepared), pool, std::bind_front(&NodeFilter::Count, filter),
                          embed);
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
  SG_ASSIGN_OR_RETURN(const std::optional<EdgeOperator> edge_operator,
                      ConvertEdgeOperator(request.edge_operator()));
  SG_ASSIGN_OR_RETURN(Embedder embedder,
                      PrepareEmbedder(engine, request.graph(), request.options()));
  if (request.normalize()) embedder.Normalize(/*is_own_space=*/request.options().normalize());
  return
      [&engine, as_table = request.table(),
       scorer = std::make_shared<LinkScorer>(std::move(embedder), edge_operator,
                                             engine.link_cache_memory()),
       sources = std::move(sources), targets = std::move(targets), next = size_t{0}](
          const Cancellation& cancellation, v1::Links& reply) mutable -> absl::StatusOr<Progress> {
        WorkerPool& pool = engine.current_queries();
        const size_t pair_bytes =
            scorer->vector_length() * sizeof(float) + (as_table ? 256 : 2 * kMaxKeyBytes);
        const size_t count =
            std::min(std::max<size_t>(kMessageBytes / pair_bytes, 1), sources.size() - next);
        SG_ASSIGN_OR_RETURN(const std::vector<Link> links,
                            scorer->Score(std::span(sources).subspan(next, count),
                                          std::span(targets).subspan(next, count),
                                          RunLength(scorer->embedder(), pool), pool, cancellation));
        FillRevisionAndSpace(scorer->embedder(), reply);
        if (as_table) FillLinkTable(links, scorer->vector_length(), *reply.mutable_table());
        for (size_t i = 0; !as_table && i < links.size(); ++i) {
          v1::Link& message = *reply.add_links();
          message.mutable_source()->assign(sources[next + i]);
          message.mutable_target()->assign(targets[next + i]);
          FillLink(links[i], message);
        }
        next += links.size();
        return next < sources.size() ? Progress::kMore : Progress::kDone;
      };
}

}  // namespace snapgraph::handlers
