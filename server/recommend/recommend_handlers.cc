#include <algorithm>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "server/api/handlers.h"
#include "server/api/messages.h"
#include "server/recommend/recommender.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<Recommender> Prepare(Engine& engine, std::string_view graph,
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
  return Recommender::Prepare(engine.store(), graph, options);
}

absl::StatusOr<RecommendQuery> Convert(const v1::RecommendQuery& message,
                                       const Recommender& recommender) {
  RecommendQuery query{ConvertSeeds(message.seeds()), ConvertKeys(message.exclude())};
  if (message.only_candidates() || !message.candidates().empty())
    query.candidates = ConvertKeys(message.candidates());
  SG_RETURN_IF_ERROR(recommender.Validate(query));
  return query;
}

absl::Status Fill(Recommendation answer, v1::Recommendation& message) {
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

}  // namespace

absl::StatusOr<Work> Recommend(Engine& engine, const v1::RecommendRequest& request,
                               v1::RecommendResponse& reply) {
  SG_ASSIGN_OR_RETURN(Recommender recommender, Prepare(engine, request.graph(), request.options()));
  SG_ASSIGN_OR_RETURN(RecommendQuery query, Convert(request.query(), recommender));
  return [&reply, query = std::move(query),
          recommender = std::move(recommender)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(Recommendation answer, recommender.RecommendOne(query, cancellation));
    reply.set_revision(recommender.graph().revision);
    return Fill(std::move(answer), *reply.mutable_recommendation());
  };
}

absl::StatusOr<Producer<v1::Recommendations>> BatchRecommend(
    Engine& engine, const v1::BatchRecommendRequest& request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of queries", request.queries_size(), 0, 100'000));
  SG_ASSIGN_OR_RETURN(Recommender recommender, Prepare(engine, request.graph(), request.options()));
  std::vector<RecommendQuery> queries;
  for (const v1::RecommendQuery& message : request.queries()) {
    absl::StatusOr<RecommendQuery> query = Convert(message, recommender);
    if (!query.ok())
      return InvalidArgument("query %d: %s", queries.size() + 1, query.status().message());
    queries.push_back(*std::move(query));
  }
  return [&engine, queries = std::move(queries), recommender = std::move(recommender),
          next = size_t{0}, answers = std::make_shared<std::deque<Recommendation>>()](
             const Cancellation& cancellation,
             v1::Recommendations& reply) mutable -> absl::StatusOr<Progress> {
    std::deque<Recommendation>& unsent = *answers;
    if (unsent.empty()) {
      WorkerPool& pool = engine.current_queries();
      // A run is short, so that other calls get their turn on the pool between two of them.
      const auto run =
          std::span(queries).subspan(next, std::min(16 * pool.threads(), queries.size() - next));
      SG_ASSIGN_OR_RETURN(auto answered, recommender.RecommendMany(run, pool, cancellation));
      std::ranges::move(answered, std::back_inserter(unsent));
      next += run.size();
    }
    reply.set_revision(recommender.graph().revision);
    for (size_t bytes = 0; !unsent.empty() && bytes < kMessageBytes / 2; unsent.pop_front()) {
      v1::Recommendation& message = *reply.add_recommendations();
      SG_RETURN_IF_ERROR(Fill(std::move(unsent.front()), message));
      bytes += message.GetCachedSize();
    }
    return unsent.empty() && next == queries.size() ? Progress::kDone : Progress::kMore;
  };
}

}  // namespace snapgraph::handlers
