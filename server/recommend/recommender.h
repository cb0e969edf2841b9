// Recommendations by personalized PageRank. snapgraph.proto documents each field.

#ifndef SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDER_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/worker_pool.h"
#include "server/runtime/node_query.h"
#include "storage/store.h"

namespace snapgraph {

struct RecommendOptions {
  std::optional<int64_t> top;  // Absent for 20, or all of a query's candidates.
  std::string_view kind;       // Empty for all nodes.
  bool include_seen = false;
  double damping = 0;
  int64_t reasons = 0;
  bool popular_fallback = false;
  PushOptions push{.alpha = 0.3};
  int64_t max_work = 5'000'000;
  WalkDirection direction = WalkDirection::kOut;
  MemoryBudget* memory = nullptr;  // For the answers, and the work beside the push.
};

// The text belongs to the caller, and must outlive the answer too.
struct RecommendQuery {
  SeedKeys seeds;
  std::vector<std::string_view> exclude;
  std::optional<std::vector<std::string_view>> candidates;  // Absent for any node.
};

struct Recommendation {
  std::vector<NamedNode> results;
  std::vector<std::vector<NamedNode>> reasons;  // For the first results, or all.
  bool found = false;
  bool fallback = false;
  bool truncated = false;
  bool reasons_truncated = false;
  std::vector<std::string_view> unknown_seeds;
  std::vector<std::string_view> unknown_candidates;
  std::vector<std::string_view> unknown_excluded;  // The first few.
  uint32_t unknown_excluded_count = 0;
  std::string note;
  double epsilon = 0;
  uint64_t work = 0;
  double error = 0;
  MemoryReservation memory;
};

// Answers valid queries from one revision, with one set of options. Thread-safe.
class Recommender {
 public:
  static absl::StatusOr<Recommender> Prepare(const Store& store, std::string_view graph,
                                             const RecommendOptions& options);

  const GraphRecord& graph() const { return snapshot_->record; }

  absl::Status Validate(const RecommendQuery& query) const;

  // NOT_FOUND if no seed is known and there is no fallback.
  absl::StatusOr<Recommendation> RecommendOne(const RecommendQuery& query,
                                              const Cancellation& cancellation) const;

  // Spreads over the pool's idle threads, and answers in order.
  absl::StatusOr<std::vector<Recommendation>> RecommendMany(std::span<const RecommendQuery> queries,
                                                            WorkerPool& pool,
                                                            const Cancellation& cancellation) const;

 private:
  Recommender(std::shared_ptr<const Snapshot> snapshot, const RecommendOptions& options,
              KindId kind)
      : snapshot_(std::move(snapshot)), options_(options), kind_(kind) {}

  absl::StatusOr<Recommendation> Recommend(const RecommendQuery& query,
                                           const Cancellation& cancellation) const;

  std::shared_ptr<const Snapshot> snapshot_;
  RecommendOptions options_;
  KindId kind_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDER_H_
