#include "server/embed/embed_messages.h"

#include <array>
#include <limits>
#include <utility>

#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<EmbedOptions> ConvertEmbedOptions(Engine& engine, const v1::EmbedOptions& message) {
  EmbedOptions options{.push = ConvertPush(engine, message),
                       .hash_seed = message.hash_seed(),
                       .settled_only = message.settled_only()};
  SG_ASSIGN_OR_RETURN(options.direction,
                      ConvertDirection(message.direction(), WalkDirection::kBoth));
  if (message.has_dim()) options.dim = message.dim();
  return options;
}

absl::StatusOr<Embedder> PrepareRaw(Engine& engine, std::string_view graph,
                                    const v1::EmbedOptions& message) {
  if (!message.model().empty()) {
    SG_RETURN_IF_ERROR(CheckOnly(message, {"model", "assignment", "normalize"}, "a trained model"));
    SG_ASSIGN_OR_RETURN(ModelView model, ModelView::Pin(engine.store(), graph, message.model()));
    return Embedder::Prepare(std::move(model), message.assignment());
  }
  if (message.assignment())
    return InvalidArgument("an assignment comes from a DMoN model; name one");
  SG_ASSIGN_OR_RETURN(const EmbedOptions options, ConvertEmbedOptions(engine, message));
  return Embedder::Prepare(engine.store(), graph, options,
                           message.has_scale() ? std::optional(message.scale()) : std::nullopt);
}

}  // namespace

absl::StatusOr<Embedder> PrepareEmbedder(Engine& engine, std::string_view graph,
                                         const v1::EmbedOptions& message) {
  SG_ASSIGN_OR_RETURN(Embedder embedder, PrepareRaw(engine, graph, message));
  if (message.normalize()) embedder.Normalize(/*is_own_space=*/true);
  return embedder;
}

void FillEmbedding(NodeEmbedding result, v1::Embedding& message) {
  message.set_node(std::move(result.key));
  message.set_newer_than_model(result.newer_than_model);
  if (!result.embedding) return;
  if (result.cluster) message.set_cluster(*result.cluster);
  message.set_found(true);
  message.mutable_vector()->Add(result.embedding->vector.begin(), result.embedding->vector.end());
  message.set_residual(result.embedding->residual);
}

absl::StatusOr<std::optional<EdgeOperator>> ConvertEdgeOperator(v1::EdgeOperator edge_operator) {
  constexpr std::array<std::optional<EdgeOperator>, v1::EdgeOperator_ARRAYSIZE> kOperators = {
      std::nullopt,
      EdgeOperator::kAverage,
      EdgeOperator::kConcatenate,
      EdgeOperator::kHadamard,
      EdgeOperator::kL1,
      EdgeOperator::kL2};
  return ConvertEnum("edge_operator", edge_operator, kOperators);
}

void FillLink(const Link& link, v1::Link& message) {
  message.set_found(link.found);
  message.set_newer_than_model(link.newer_than_model);
  message.set_dot(link.scores.dot);
  message.set_cosine(link.scores.cosine);
  message.set_common_neighbors(link.overlap.common_neighbors);
  message.set_adamic_adar(link.overlap.adamic_adar);
  message.set_degree_product(link.overlap.degree_product);
  message.mutable_vector()->Add(link.vector.begin(), link.vector.end());
}

void FillLinkTable(std::span<const Link> links, size_t vector_length, v1::LinkTable& table) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  for (uint32_t place = 0; place < links.size(); ++place) {
    const auto& [found, newer_than_model, scores, overlap, vector] = links[place];
    for (const double score :
         {scores.dot, scores.cosine, static_cast<double>(overlap.common_neighbors),
          overlap.adamic_adar, overlap.degree_product})
      table.add_scores(found ? score : kNan);
    table.mutable_vectors()->Add(vector.begin(), vector.end());
    table.mutable_vectors()->Resize(static_cast<int>((place + 1) * vector_length), kNan);
    if (newer_than_model) table.add_newer_than_model(place);
  }
}

}  // namespace snapgraph::handlers
