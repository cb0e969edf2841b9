// Recommendations, by the next item or by personalized PageRank. steps.h has the steps of one
// query.

#ifndef SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDER_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDER_H_

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/worker_pool.h"
#include "server/recommend/plan.h"
#include "server/recommend/recommendation.h"
#include "storage/store.h"

namespace snapgraph {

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
  Recommender(std::shared_ptr<const Snapshot> snapshot, RecommendOptions options,
              RecommendPlan plan)
      : snapshot_(std::move(snapshot)), options_(std::move(options)), plan_(std::move(plan)) {
    options_.push.alpha = plan_.settings.alpha;
  }

  absl::StatusOr<Recommendation> Recommend(const RecommendQuery& query,
                                           const Cancellation& cancellation) const;

  std::shared_ptr<const Snapshot> snapshot_;
  RecommendOptions options_;
  RecommendPlan plan_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDER_H_
