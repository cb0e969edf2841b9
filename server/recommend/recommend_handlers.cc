#include "server/recommend/recommend_handlers.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "server/api/messages.h"
#include "server/graphs/graph_messages.h"
#include "server/recommend/configure.h"
#include "server/recommend/recommend_messages.h"
#include "server/recommend/recommender.h"
#include "server/recommend/trending.h"

namespace snapgraph::handlers {
namespace {

absl::StatusOr<Recommender> Prepare(Engine& engine, std::string_view graph,
                                    const v1::RecommendOptions& message) {
  SG_ASSIGN_OR_RETURN(const RecommendOptions options, ConvertRecommendOptions(engine, message));
  return Recommender::Prepare(engine.store(), graph, options);
}

absl::StatusOr<RecommendQuery> ValidQuery(const v1::RecommendQuery& message,
                                          const Recommender& recommender) {
  RecommendQuery query = ConvertQuery(message);
  SG_RETURN_IF_ERROR(recommender.Validate(query));
  return query;
}

}  // namespace

absl::StatusOr<Work> Recommend(Engine& engine, const v1::RecommendRequest& request,
                               v1::RecommendResponse& reply) {
  SG_ASSIGN_OR_RETURN(Recommender recommender, Prepare(engine, request.graph(), request.options()));
  SG_ASSIGN_OR_RETURN(RecommendQuery query, ValidQuery(request.query(), recommender));
  return [&reply, query = std::move(query),
          recommender = std::move(recommender)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(Recommendation answer, recommender.RecommendOne(query, cancellation));
    reply.set_revision(recommender.graph().revision);
    return FillRecommendation(std::move(answer), *reply.mutable_recommendation());
  };
}

absl::StatusOr<Producer<v1::Recommendations>> BatchRecommend(
    Engine& engine, const v1::BatchRecommendRequest& request) {
  SG_RETURN_IF_ERROR(CheckRange("the number of queries", request.queries_size(), 0, 100'000));
  SG_ASSIGN_OR_RETURN(Recommender recommender, Prepare(engine, request.graph(), request.options()));
  std::vector<RecommendQuery> queries;
  for (const v1::RecommendQuery& message : request.queries()) {
    absl::StatusOr<RecommendQuery> query = ValidQuery(message, recommender);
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
      SG_RETURN_IF_ERROR(FillRecommendation(std::move(unsent.front()), message));
      bytes += message.GetCachedSize();
    }
    return unsent.empty() && next == queries.size() ? Progress::kDone : Progress::kMore;
  };
}

absl::StatusOr<Work> Trending(Engine& engine, const v1::TrendingRequest& request,
                              v1::TrendingResponse& reply) {
  SG_ASSIGN_OR_RETURN(
      TrendingQuery prepared,
      TrendingQuery::Prepare(engine.store(), request.graph(), ConvertList(request),
                             request.has_top() ? request.top() : 20, &engine.answer_memory()));
  return [&reply, query = std::move(prepared)](const Cancellation& cancellation) -> absl::Status {
    SG_ASSIGN_OR_RETURN(std::vector<ListedNode> nodes, query.Run(cancellation));
    reply.set_revision(query.graph().revision);
    for (ListedNode& node : nodes) FillListed(node, *reply.mutable_results());
    return CheckAnswerSize(reply.ByteSizeLong());
  };
}

Work ConfigureGraph(Engine& engine, const v1::ConfigureGraphRequest& request, v1::Graph& reply) {
  return [&engine, &request, &reply](const Cancellation&) -> absl::Status {
    Configuration wanted{.event_types = ConvertEventTypes(request.event_types()),
                         .settings = {request.settings().begin(), request.settings().end()},
                         .reset_settings = request.reset_settings()};
    if (request.has_scale()) wanted.scale = request.scale();
    if (request.has_half_life()) wanted.half_life = ToMilliseconds(request.half_life());
    if (request.has_keep_for()) wanted.keep_for = ToMilliseconds(request.keep_for());
    if (request.has_seen_events())
      wanted.seen_events.emplace(request.seen_events().names().begin(),
                                 request.seen_events().names().end());
    wanted.add_kinds = {request.add_kinds().begin(), request.add_kinds().end()};
    wanted.drop_fields = {request.drop_fields().begin(), request.drop_fields().end()};
    if (request.has_scored_fields())
      wanted.scored_fields.emplace(request.scored_fields().names().begin(),
                                   request.scored_fields().names().end());
    SG_ASSIGN_OR_RETURN(const GraphRecord record,
                        Configure(engine.store(), request.graph(), wanted));
    FillGraph(record, reply);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::handlers
