#include "server/recommend/recommender.h"

#include <algorithm>
#include <iterator>

#include "algorithms/pagerank/forward_push.h"
#include "base/text.h"
#include "server/recommend/eligibility.h"
#include "server/recommend/reasons.h"
#include "server/recommend/staged_ranking.h"
#include "server/runtime/query_memory.h"

namespace snapgraph {
namespace {

constexpr int64_t kMaxResults = 10'000;
constexpr size_t kUnknownExcludedListed = 10;

bool AllNodesHaveKinds(const GraphRecord& graph) {
  uint64_t with_kind = 0;
  for (const GraphRecord::Kind& kind : graph.kinds) with_kind += kind.nodes;
  return !graph.kinds.empty() && with_kind == graph.nodes;
}

// The steps of one query.
class RecommendationBuilder {
 public:
  RecommendationBuilder(const Snapshot& snapshot, const RecommendOptions& options, KindId kind,
                        const RecommendQuery& query, const Cancellation& cancellation)
      : snapshot_(snapshot),
        options_(options),
        query_(query),
        cancellation_(cancellation),
        top_(options.top.value_or(query.candidates ? std::max<size_t>(query.candidates->size(), 1)
                                                   : 20)),
        reader_(snapshot, options.direction),
        memory_(options.memory, kSmallQueryBytes),
        eligible_(snapshot, reader_, kind, memory_, cancellation),
        ranking_({top_, options.push.alpha, options.damping}, eligible_, reader_, schedule_,
                 cancellation),
        answer_{.epsilon = options.push.epsilon,
                .error = 1,
                .memory = MemoryReservation(options.memory, kSmallAnswerBytes)} {}

  absl::StatusOr<Recommendation> Build() {
    SG_ASSIGN_OR_RETURN(FoundSeeds seeds, FindSeeds(query_.seeds, reader_, cancellation_));
    seeds_ = std::move(seeds.known);
    answer_.found = !seeds_.empty();
    answer_.unknown_seeds = std::move(seeds.unknown);
    SG_RETURN_IF_ERROR(Filter());

    std::vector<ScoredNode> scored;
    if (answer_.found) {
      SG_ASSIGN_OR_RETURN(scored, Walk());
    }
    if (scored.empty()) answer_.note = ExplainNoResults();
    answer_.fallback = scored.empty() && options_.popular_fallback;
    if (answer_.fallback) {
      SG_ASSIGN_OR_RETURN(answer_.results, eligible_.MostPopular(top_, answer_.memory));
      return std::move(answer_);
    }
    if (answer_.found) AppendUnscored(scored);
    SG_ASSIGN_OR_RETURN(answer_.results,
                        NameBest(std::move(scored), top_, reader_, answer_.memory, cancellation_));
    if (options_.reasons > 0) SG_RETURN_IF_ERROR(AddReasons());
    return std::move(answer_);
  }

 private:
  absl::Status Filter() {
    for (const Seed& seed : seeds_) {
      eligible_.Exclude(seed.node);
      if (!options_.include_seen) SG_RETURN_IF_ERROR(eligible_.ExcludeNeighbors(seed.node));
    }
    SG_ASSIGN_OR_RETURN(const auto excluded, FindKeys(query_.exclude, reader_, cancellation_));
    for (size_t i = 0; i < excluded.size(); ++i) {
      if (excluded[i]) {
        eligible_.Exclude(*excluded[i]);
      } else if (answer_.unknown_excluded_count++ < kUnknownExcludedListed) {
        answer_.unknown_excluded.push_back(query_.exclude[i]);
      }
    }
    if (!query_.candidates) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(const auto candidates,
                        FindKeys(*query_.candidates, reader_, cancellation_));
    for (size_t i = 0; i < candidates.size(); ++i) {
      if (!candidates[i]) answer_.unknown_candidates.push_back((*query_.candidates)[i]);
    }
    eligible_.Restrict(candidates);
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<ScoredNode>> Walk() {
    PushControl control{static_cast<uint64_t>(options_.max_work),
                        [this](const PushResult& push) { return ranking_.IsEnough(push); }};
    if (options_.reasons > 0) {
      control.max_visits /= 2;  // The first results' reasons cost as much again.
      control.schedule = &schedule_;
    }
    const ScratchLease scratch;
    SG_ASSIGN_OR_RETURN(const PushResult push, ForwardPush(reader_, seeds_, options_.push,
                                                           cancellation_, *scratch, control));
    reached_ = push.nodes.size();
    answer_.truncated = push.cut_short;
    answer_.epsilon = push.epsilon;
    answer_.work = push.edge_visits;
    answer_.error = UnscoredMass(push, options_.push.alpha);
    return ranking_.Finish(push);
  }

  std::string ExplainNoResults() const {
    if (!answer_.found) return "no seed is in the graph";
    if (query_.candidates && query_.candidates->empty()) return "the list of candidates is empty";
    if (eligible_.only() && eligible_.only()->empty())
      return "every candidate is unknown, seen, excluded, hidden or of another kind";
    if (answer_.truncated) return "the work cap ended the walk before it reached a result";
    return ExplainEmptyWalk(
        snapshot_, reader_, seeds_,
        query_.candidates
            ? "the walk reached no candidate"
            : "every node that the walk reached is seen, excluded, hidden or of another kind");
  }

  // A candidate is returned even if it has no score.
  void AppendUnscored(std::vector<ScoredNode>& scored) const {
    if (!eligible_.only() || scored.size() >= top_) return;
    absl::flat_hash_set<NodeId> rest = *eligible_.only();
    for (const ScoredNode& entry : scored) rest.erase(entry.node);
    for (const NodeId id : rest) scored.push_back({id, 0});
  }

  // Each result is explained by the rounds that gave it its score.
  absl::Status AddReasons() {
    const std::vector<Seed> seeds = NormalizeSeeds(seeds_);
    size_t pushes = 0;
    for (const std::vector<NodeId>& round : schedule_) pushes += round.size();
    SG_RETURN_IF_ERROR(
        memory_.GrowBy(sizeof(NodeId) * pushes + TraceMemory(std::min(pushes, reached_) + top_)));
    PushMeter* const meter = options_.push.meter;
    uint64_t left = options_.max_work - answer_.work;
    if (meter != nullptr) left = std::min(left, meter->max_visits);
    for (const StagedRanking::Stage& stage : ranking_.stages()) {
      const size_t first = answer_.reasons.size();
      const ReasonsRequest request{
          .push = {seeds, options_.push.alpha, std::span(schedule_).first(stage.rounds)},
          .push_visits = stage.edge_visits,
          .results = std::span(answer_.results).subspan(first, stage.end - first),
          .count = static_cast<size_t>(options_.reasons),
          .max_visits = left};
      SG_ASSIGN_OR_RETURN(Reasons reasons, FindReasons(request, snapshot_.nodes, reader_, memory_,
                                                       answer_.memory, cancellation_));
      std::ranges::move(reasons.lists, std::back_inserter(answer_.reasons));
      left -= reasons.edge_visits;
      answer_.work += reasons.edge_visits;
      if (meter != nullptr) meter->visits.fetch_add(reasons.edge_visits, std::memory_order_relaxed);
      answer_.reasons_truncated = answer_.reasons.size() < stage.end;
      if (answer_.reasons_truncated) break;
    }
    return absl::OkStatus();
  }

  const Snapshot& snapshot_;
  const RecommendOptions& options_;
  const RecommendQuery& query_;
  const Cancellation& cancellation_;
  const size_t top_;
  Reader reader_;
  MemoryReservation memory_;
  Eligibility eligible_;
  PushSchedule schedule_;
  StagedRanking ranking_;
  std::vector<Seed> seeds_;  // Those that are known.
  size_t reached_ = 0;       // The nodes that the push came to.
  Recommendation answer_;
};

}  // namespace

absl::StatusOr<Recommender> Recommender::Prepare(const Store& store, std::string_view graph,
                                                 const RecommendOptions& options) {
  SG_RETURN_IF_ERROR(CheckRange("top", options.top.value_or(1), 1, kMaxResults));
  SG_RETURN_IF_ERROR(CheckRange("damping", options.damping, 0, 1));
  SG_RETURN_IF_ERROR(CheckRange("reasons", options.reasons, 0, 20));
  SG_RETURN_IF_ERROR(CheckRange("max_work", options.max_work, 1, 1'000'000'000));
  SG_RETURN_IF_ERROR(options.push.Validate());
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  SG_ASSIGN_OR_RETURN(const KindId kind, FindKind(snapshot->record, options.kind));
  return Recommender(std::move(snapshot), options, kind);
}

absl::Status Recommender::Validate(const RecommendQuery& query) const {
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
  const std::string& kind = graph().kinds[kind_ != 0 ? kind_ - 1 : graph().kinds.size() - 1].name;
  return InvalidArgument(
      "the excluded key %s has no kind, and all nodes of graph %s have one; put it first, as in %s",
      Quoted(*kindless), Quoted(graph().name), Quoted(kind + ":" + std::string(*kindless)));
}

absl::StatusOr<Recommendation> Recommender::Recommend(const RecommendQuery& query,
                                                      const Cancellation& cancellation) const {
  return RecommendationBuilder(*snapshot_, options_, kind_, query, cancellation).Build();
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
  SG_RETURN_IF_ERROR(pool.ParallelFor(queries.size(), [&](size_t i) -> absl::Status {
    SG_ASSIGN_OR_RETURN(answers[i], Recommend(queries[i], cancellation));
    return absl::OkStatus();
  }));
  return answers;
}

}  // namespace snapgraph
