#include "server/recommend/recommend_messages.h"

#include <cstddef>
#include <utility>

#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {

absl::StatusOr<RecommendOptions> ConvertRecommendOptions(Engine& engine,
                                                         const v1::RecommendOptions& message) {
  RecommendOptions options{.kind = message.kind(),
                           .include_seen = message.include_seen(),
                           .damping = message.damping(),
                           .reasons = message.reasons(),
                           .popular_fallback = message.popular_fallback(),
                           .memory = &engine.answer_memory()};
  options.push = ConvertPush(engine, message, options.push);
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
  for (size_t i = 0; i < answer.results.size(); ++i) {
    v1::Recommendation::Result& result = FillScored(answer.results[i], *message.mutable_results());
    if (i >= answer.reasons.size()) continue;
    for (NamedNode& reason : answer.reasons[i]) FillScored(reason, *result.mutable_reasons());
  }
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
