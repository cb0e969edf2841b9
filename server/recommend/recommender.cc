#include "server/recommend/recommender.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "base/text.h"
#include "server/recommend/steps.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {
namespace {

constexpr size_t kDefaultResults = 20;

bool AllNodesHaveKinds(const GraphRecord& graph) {
  uint64_t with_kind = 0;
  for (const GraphRecord::Kind& kind : graph.kinds) with_kind += kind.nodes;
  return !graph.kinds.empty() && with_kind == graph.nodes;
}

}  // namespace

absl::StatusOr<Recommender> Recommender::Prepare(const Store& store, std::string_view graph,
                                                 const RecommendOptions& options) {
  SG_RETURN_IF_ERROR(CheckRange("top", options.top.value_or(1), 1, kMaxResults));
  SG_RETURN_IF_ERROR(CheckRange("reasons", options.reasons, 0, 20));
  SG_RETURN_IF_ERROR(CheckRange("max_work", options.max_work.value_or(1), 1, 1'000'000'000));
  SG_RETURN_IF_ERROR(CheckRange("new_share", options.new_share, 0, 1));
  SG_RETURN_IF_ERROR(options.push.Validate());
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  SG_ASSIGN_OR_RETURN(RecommendPlan plan, RecommendPlan::For(*snapshot, options));
  return Recommender(std::move(snapshot), options, std::move(plan));
}

absl::Status Recommender::Validate(const RecommendQuery& query) const {
  if (!query.seeds.keys.empty() || !(plan_.is_next() || options_.popular_fallback))
    SG_RETURN_IF_ERROR(query.seeds.Validate());
  SG_RETURN_IF_ERROR(CheckRange("the number of excluded keys", query.exclude.size(), 0, 100'000));
  SG_RETURN_IF_ERROR(CheckKeyLengths(query.exclude));
  if (query.candidates) {
    SG_RETURN_IF_ERROR(
        CheckRange("the number of candidates", query.candidates->size(), 0, kMaxResults));
    SG_RETURN_IF_ERROR(CheckKeyLengths(*query.candidates));
  }
  // Passing over such a key would show the very node that it was meant to keep out.
  const auto kindless = std::ranges::find(
      query.exclude, 0, [&](std::string_view key) { return graph().KindOfKey(key); });
  if (kindless == query.exclude.end() || !AllNodesHaveKinds(graph())) return absl::OkStatus();
  const std::string& kind =
      graph().kinds[plan_.kinds.is_all() ? graph().kinds.size() - 1 : plan_.kinds.first() - 1].name;
  return InvalidArgument(
      "the excluded key %s has no kind, and all nodes of graph %s have one; put it first, as in %s",
      Quoted(*kindless), Quoted(graph().name), Quoted(kind + ":" + std::string(*kindless)));
}

absl::StatusOr<Recommendation> Recommender::Recommend(const RecommendQuery& query,
                                                      const Cancellation& cancellation) const {
  const size_t default_top =
      query.candidates ? std::max<size_t>(query.candidates->size(), 1) : kDefaultResults;
  QueryContext context{
      .snapshot = *snapshot_,
      .options = options_,
      .plan = plan_,
      .query = query,
      .cancellation = cancellation,
      .top = static_cast<size_t>(options_.top.value_or(default_top)),
      .max_work = static_cast<uint64_t>(options_.max_work.value_or(kDefaultMaxWork)),
      .reader = Reader(*snapshot_, options_.direction),
      .memory = MemoryReservation(options_.memory, kSmallQueryBytes),
      .answer = {.method = plan_.is_next() ? RecommendMethod::kNext : RecommendMethod::kPageRank,
                 .epsilon = plan_.is_next() ? 0 : options_.push.epsilon,
                 .error = plan_.is_next() ? 0.0 : 1.0,
                 .memory = MemoryReservation(options_.memory, kSmallAnswerBytes)}};
  SG_ASSIGN_OR_RETURN(const Candidates candidates, Retrieve(context));
  SG_ASSIGN_OR_RETURN(const Scores scores, Arrange(context, candidates));
  SG_RETURN_IF_ERROR(Explain(context, candidates, scores));
  return std::move(context.answer);
}

absl::StatusOr<Recommendation> Recommender::RecommendOne(const RecommendQuery& query,
                                                         const Cancellation& cancellation) const {
  SG_ASSIGN_OR_RETURN(Recommendation answer, Recommend(query, cancellation));
  if (!answer.found && !answer.fallback) return NoSuchNode(graph(), answer.unknown_seeds[0]);
  return answer;
}

absl::StatusOr<std::vector<Recommendation>> Recommender::RecommendMany(
    std::span<const RecommendQuery> queries, WorkerPool& pool,
    const Cancellation& cancellation) const {
  std::vector<Recommendation> answers(queries.size());
  SG_RETURN_IF_ERROR(PushEach(pool, queries.size(), [&](size_t i) -> absl::Status {
    SG_ASSIGN_OR_RETURN(answers[i], Recommend(queries[i], cancellation));
    return absl::OkStatus();
  }));
  return answers;
}

}  // namespace snapgraph
