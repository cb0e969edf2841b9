#ifndef SNAPGRAPH_SERVER_EVALUATE_EXPERIMENT_H_
#define SNAPGRAPH_SERVER_EVALUATE_EXPERIMENT_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/evaluate/quality.h"
#include "storage/store.h"

namespace snapgraph {

// evaluate.proto documents each field.
struct EvaluationOptions {
  std::string kind;
  bool by_time = false;
  std::optional<int64_t> top;
  std::optional<int64_t> after;
  std::optional<int64_t> horizon;
  int64_t users = 50'000;
  NamedSettings settings;
};

// Settings to try a method with.
struct Candidate {
  RecommendSettings settings;
  int64_t half_life = 0;
};

// Some splits of one log, on which methods are tried. One thread at a time.
class Trial {
 public:
  // The references must outlive it. Each split keeps a sample of at most `users` cases.
  Trial(const GraphRecord& graph, const VisitLog& log, std::vector<Split> splits, size_t top,
        size_t users);

  bool has_cases() const;

  // The method is next, pagerank or best_sellers. Requires a case.
  absl::StatusOr<Quality> Measure(std::string_view method, const Candidate& candidate,
                                  const WorkContext& context);

 private:
  const VisitLog& log_;
  const size_t top_;
  std::vector<Split> splits_;
  std::deque<Rankers> rankers_;
};

// Holds out a part of one revision, which it keeps until Load(). It changes nothing in the store.
// One thread at a time.
class Experiment {
 public:
  static absl::StatusOr<std::shared_ptr<Experiment>> Prepare(const Store& store,
                                                             std::string_view graph,
                                                             EvaluationOptions options);

  const GraphRecord& graph() const { return graph_; }
  uint64_t memory() const;  // For the log and one trial.
  const NamedSettings& given_settings() const { return options_.settings; }
  const Candidate& current() const { return current_; }
  std::string_view default_method() const { return graph_.timed ? "next" : "pagerank"; }

  // Call it once, before the rest.
  absl::Status Load(const Cancellation& cancellation);

  // FAILED_PRECONDITION if there is nobody to ask for. The earlier one is made only of what all the
  // later one's splits know, and has at most so many users in each of its own.
  absl::StatusOr<std::unique_ptr<Trial>> LaterTrial() const;
  absl::StatusOr<std::unique_ptr<Trial>> EarlierTrial(size_t users) const;

  // Each method that the graph allows, and then the best sellers.
  absl::StatusOr<std::vector<Quality>> Evaluate(const WorkContext& context) const;

 private:
  Experiment(std::shared_ptr<const Snapshot> snapshot, EvaluationOptions options)
      : graph_(snapshot->record), snapshot_(std::move(snapshot)), options_(std::move(options)) {}

  int64_t horizon() const { return options_.horizon.value_or(14 * kDay); }
  std::vector<int64_t> Cuts() const;
  absl::StatusOr<std::unique_ptr<Trial>> TrialOf(std::vector<Split> splits, size_t users) const;

  const GraphRecord graph_;
  std::shared_ptr<const Snapshot> snapshot_;
  const EvaluationOptions options_;
  Candidate current_;
  KindId item_kind_ = 0;
  KindId visitor_kind_ = 0;
  VisitLog log_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EVALUATE_EXPERIMENT_H_
