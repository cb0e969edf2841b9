#ifndef SNAPGRAPH_SERVER_RECOMMEND_STAGED_RANKING_H_
#define SNAPGRAPH_SERVER_RECOMMEND_STAGED_RANKING_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "algorithms/pagerank/ranking.h"
#include "server/recommend/eligibility.h"

namespace snapgraph {

// Ranks the nodes of a push that is refined until the list is full, so that a longer list begins
// with the shorter one.
//
// The first stage ranks all that the push has reached once it can be trusted, which does not depend
// on `top`. Each finer epsilon is another stage, which appends the nodes that are new. Their scores
// are halved until they lie below the earlier ones, so scores still fall and are still lower
// bounds.
class StagedRanking {
 public:
  struct Options {
    size_t top = 1;
    double alpha = 0;
    double damping = 0;
  };

  struct Stage {
    size_t end = 0;     // How many nodes are ranked after it.
    size_t rounds = 0;  // Those in the schedule by then.
    uint64_t edge_visits = 0;
  };

  // All of these must outlive it. `schedule` is the push's, or stays empty.
  StagedRanking(const Options& options, const Eligibility& eligible, Reader& reader,
                const PushSchedule& schedule, const Cancellation& cancellation)
      : options_(options),
        eligible_(eligible),
        reader_(reader),
        schedule_(schedule),
        cancellation_(cancellation),
        damping_(options.damping) {}

  // For PushControl::is_enough.
  absl::StatusOr<bool> IsEnough(const PushResult& push);

  // Takes the push as it ended. Returns the `top` best and those that tie with the last of them, in
  // no set order. Call it once.
  absl::StatusOr<std::vector<ScoredNode>> Finish(const PushResult& push);

  std::span<const Stage> stages() const { return stages_; }

 private:
  absl::StatusOr<bool> CanBeTrusted(const PushResult& push);
  absl::StatusOr<bool> Suffices(size_t count, size_t wanted);
  absl::Status AddStage(const PushResult& push);
  absl::StatusOr<double> Damped(NodeId id, double score, double cutoff);

  const Options options_;
  const Eligibility& eligible_;
  Reader& reader_;
  const PushSchedule& schedule_;
  const Cancellation& cancellation_;
  Damping damping_;
  std::vector<ScoredNode> ranked_;
  std::vector<Stage> stages_;
  absl::flat_hash_set<NodeId> earlier_;  // Those ranked before the stage at hand.
  std::optional<size_t> reachable_;
  bool full_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_STAGED_RANKING_H_
