#include "server/embed/embed_messages.h"

#include <array>
#include <utility>

#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {

absl::StatusOr<EmbedOptions> ConvertEmbedOptions(Engine& engine, const v1::EmbedOptions& message) {
  EmbedOptions options{.push = ConvertPush(engine, message),
                       .hash_seed = message.hash_seed(),
                       .settled_only = message.settled_only()};
  SG_ASSIGN_OR_RETURN(options.direction,
                      ConvertDirection(message.direction(), WalkDirection::kBoth));
  if (message.has_dim()) options.dim = message.dim();
  return options;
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

absl::StatusOr<LinkOptions> ConvertLinkOptions(const v1::ScoreLinksRequest& request) {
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

void FillLink(const std::optional<Link>& link, v1::Link& message) {
  if (!link) return;
  message.set_found(true);
  message.set_dot(link->scores.dot);
  message.set_cosine(link->scores.cosine);
  message.mutable_vector()->Add(link->vector.begin(), link->vector.end());
}

}  // namespace snapgraph::handlers
