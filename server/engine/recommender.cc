#include "server/engine/recommender.h"

#include <algorithm>

#include "algorithms/pagerank/forward_push.h"
#include "server/engine/eligibility.h"
#include "server/engine/reasons.h"

namespace snapgraph {
namespace {

constexpr int64_t kMaxResults = 10'000;

// The first nodes that a push reaches are not yet the best, so it goes on to this many.
constexpr size_t kLeastReached = 100;

// A candidate is returned even if it has no score.
void AppendUnscored(const Eligibility& eligible, size_t top, std::vector<ScoredNode>& scored) {
  if (!eligible.only() || scored.size() >= top) return;
  absl::flat_hash_set<NodeId> rest = *eligible.only();
  for (const ScoredNode& entry : scored) rest.erase(entry.node);
  for (const NodeId id : rest) scored.push_back({id, 0});
}

}  // namespace

absl::Status RecommendQuery::Validate() const {
  SG_RETURN_IF_ERROR(seeds.Validate());
  SG_RETURN_IF_ERROR(CheckRange("the number of excluded keys", exclude.size(), 0, 100'000));
  SG_RETURN_IF_ERROR(CheckRange("the number of candidates", candidates.size(), 0, kMaxResults));
  return CheckKeyLengths(candidates);
}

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

absl::StatusOr<Recommendation> Recommender::Recommend(const RecommendQuery& query,
                                                      const Cancellation& cancellation) const {
  SG_RETURN_IF_ERROR(cancellation.Check());
  const NodeTable& nodes = snapshot_->nodes;
  Reader reader(*snapshot_);
  SG_ASSIGN_OR_RETURN(FoundSeeds seeds, FindSeeds(query.seeds, reader));
  Recommendation answer{.found = !seeds.known.empty(),
                        .unknown_seeds = std::move(seeds.unknown),
                        .epsilon = options_.push.epsilon,
                        .error = 1};

  Eligibility eligible(*snapshot_, kind_);
  for (const Seed& seed : seeds.known) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    eligible.Exclude(seed.node);
    if (!options_.include_seen) SG_RETURN_IF_ERROR(eligible.ExcludeNeighbors(seed.node, reader));
  }
  SG_ASSIGN_OR_RETURN(const auto excluded, reader.FindAll(query.exclude));
  for (const std::optional<NodeId>& id : excluded) {
    if (id) eligible.Exclude(*id);
  }
  SG_ASSIGN_OR_RETURN(const auto candidates, reader.FindAll(query.candidates));
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (!candidates[i]) answer.unknown_candidates.push_back(query.candidates[i]);
  }
  if (!candidates.empty()) eligible.Restrict(candidates);
  const size_t top = options_.top.value_or(candidates.empty() ? 20 : candidates.size());

  std::vector<ScoredNode> scored;
  PushSchedule schedule;
  if (answer.found) {
    size_t wanted = std::max(top, kLeastReached);
    bool counted = false;
    size_t checked = 0;
    size_t admitted = 0;
    const auto is_enough = [&](std::span<const NodeId> reached) {
      while (admitted < wanted && checked < reached.size())
        admitted += eligible.Admits(reached[checked++]) ? 1 : 0;
      if (admitted < wanted && !std::exchange(counted, true))
        wanted = eligible.CountReachable(wanted);
      return admitted == wanted;
    };
    SG_ASSIGN_OR_RETURN(
        const PushResult push,
        ForwardPush(reader, seeds.known, options_.push, cancellation, WorkerScratch(),
                    {static_cast<uint64_t>(options_.max_work), std::cref(is_enough),
                     options_.reasons > 0 ? &schedule : nullptr}));
    Damping damping(options_.damping);
    scored = TopScores(push, options_.push.alpha, top, [&](NodeId id) {
      return eligible.Admits(id) ? damping(nodes.degree(id, Direction::kIn)) : 0;
    });
    answer.truncated = push.cut_short;
    answer.epsilon = push.epsilon;
    answer.work = push.edge_visits;
    answer.error = UnscoredMass(push, options_.push.alpha);
  }

  answer.fallback = scored.empty() && options_.popular_fallback;
  if (answer.fallback) {
    scored = eligible.MostPopular(top);
  } else if (answer.found) {
    AppendUnscored(eligible, top, scored);
  }
  SG_ASSIGN_OR_RETURN(answer.results, NameBest(std::move(scored), top, reader, cancellation));
  if (!schedule.empty() && !answer.fallback) {
    SG_ASSIGN_OR_RETURN(answer.reasons,
                        FindReasons(*snapshot_, seeds.known, options_.push.alpha, schedule,
                                    answer.results, options_.reasons, reader, cancellation));
  }
  return answer;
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
