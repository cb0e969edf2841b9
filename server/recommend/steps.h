// The four steps of a recommendation, in order. Each is in the file of its name.

#ifndef SNAPGRAPH_SERVER_RECOMMEND_STEPS_H_
#define SNAPGRAPH_SERVER_RECOMMEND_STEPS_H_

#include <cstddef>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "algorithms/pagerank/ranking.h"
#include "algorithms/recommend/staged_ranking.h"
#include "base/cancellation.h"
#include "base/memory_budget.h"
#include "server/recommend/eligibility.h"
#include "server/recommend/plan.h"
#include "server/recommend/recommendation.h"
#include "storage/rows/reader.h"

namespace snapgraph {

// What the steps of one query share. Each step fills in its part of `answer`.
struct QueryContext {
  const Snapshot& snapshot;
  const RecommendOptions& options;
  const RecommendPlan& plan;
  const RecommendQuery& query;
  const Cancellation& cancellation;
  const size_t top;
  const uint64_t max_work;
  Reader reader;
  MemoryReservation memory;  // For the work beside the push.
  Recommendation answer;
};

struct Candidates {
  std::vector<Seed> seeds;  // Those that the graph has.
  Eligibility eligible;
  std::vector<HistoryItem> history;  // These two are for the next-item method.
  std::unique_ptr<TagTaste> taste;   // Null if no tags count.
};

struct Scores {
  std::vector<ScoredNode> nodes;  // The best, and those that tie with the last. In no set order.
  size_t walked = 0;  // How many items of the history led to them. The rest is for PageRank.
  std::vector<RankingStage> stages;
  PushSchedule schedule;  // Only if reasons are wanted.
  size_t reached = 0;     // The number of nodes that the push came to.
};

// Looks up the query's keys, and works out which nodes may be returned.
absl::StatusOr<Candidates> Retrieve(QueryContext& context);

// Finds the `count` best candidates by the plan's method. Without seeds or a history there are
// none.
absl::StatusOr<Scores> Score(QueryContext& context, const Candidates& candidates, size_t count);

// Makes the page of results, of the scored candidates and perhaps popular and new ones. It calls
// Score(), and again for more if caps turn many away. Returns the last scores.
absl::StatusOr<Scores> Arrange(QueryContext& context, const Candidates& candidates);

// Gives each result its reasons, or says why nothing was scored.
absl::Status Explain(QueryContext& context, const Candidates& candidates, const Scores& scores);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_STEPS_H_
