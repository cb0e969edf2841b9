#include "server/recommend/recommend_messages.h"

#include <cstddef>
#include <utility>

#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {

absl::StatusOr<RecommendOptions> ConvertRecommendOptions(Engine& engine,
                                                         const v1::RecommendOptions& message) {
  RecommendOptions options{.session = message.session(),
                           .list = ConvertList(message),
                           .new_share = message.new_share(),
                           .include_seen = message.include_seen(),
                           .settings = {message.settings().begin(), message.settings().end()},
                           .reasons = message.reasons(),
                           .popular_fallback = message.popular_fallback(),
                           .memory = &engine.answer_memory()};
  SG_ASSIGN_OR_RETURN(options.method,
                      ConvertEnum("method", message.method(),
                                  std::array{RecommendMethod::kAuto, RecommendMethod::kNext,
                                             RecommendMethod::kPageRank}));
  if (message.has_alpha()) options.settings["alpha"] = message.alpha();
  if (message.has_damping())
    options.settings["damping"] = options.settings["item_damping"] = message.damping();
  options.has_push_options = message.has_alpha() || message.has_epsilon() ||
                             message.direction() != v1::DIRECTION_UNSPECIFIED;
  options.push = ConvertPush(engine, message);
  SG_ASSIGN_OR_RETURN(options.direction,
                      ConvertDirection(message.direction(), WalkDirection::kOut));
  if (message.has_top()) options.top = message.top();
  if (message.has_max_work()) options.max_work = message.max_work();
  return options;
}

RecommendQuery ConvertQuery(const v1::RecommendQuery& message) {
  RecommendQuery query{ConvertSeeds(message.seeds()), ConvertKeys(message.exclude())};
  if (message.only_candidates() || !message.candidates().empty())
    query.candidates = ConvertKeys(message.candidates());
  return query;
}

absl::Status FillRecommendation(Recommendation answer, v1::Recommendation& message) {
  for (ListedNode& node : answer.results) {
    v1::Recommendation::Result& result = FillListed(node, *message.mutable_results());
    result.set_fallback(node.origin == ListedNode::Origin::kPopular);
    result.set_is_new(node.origin == ListedNode::Origin::kNew);
    for (Reason& reason : node.reasons) {
      v1::ScoredNode& cause = FillScored(reason, *result.mutable_reasons());
      if (reason.tag.empty()) continue;
      cause.set_tag(std::move(reason.tag));
      cause.set_tag_field(std::move(reason.field));
    }
  }
  message.set_method(answer.method == RecommendMethod::kNext ? v1::RECOMMEND_METHOD_NEXT
                                                             : v1::RECOMMEND_METHOD_PAGERANK);
  message.set_found(answer.found);
  message.set_fallback(answer.fallback);
  message.set_truncated(answer.truncated);
  FillKeys(answer.unknown_seeds, *message.mutable_unknown_seeds());
  FillKeys(answer.unknown_candidates, *message.mutable_unknown_candidates());
  FillKeys(answer.unknown_excluded, *message.mutable_unknown_excluded());
  message.set_unknown_excluded_count(answer.unknown_excluded_count);
  message.set_reasons_truncated(answer.reasons_truncated);
  message.set_note(std::move(answer.note));
  message.set_epsilon(answer.epsilon);
  message.set_work(answer.work);
  message.set_error(answer.error);
  return CheckAnswerSize(message.ByteSizeLong());
}

}  // namespace snapgraph::handlers
