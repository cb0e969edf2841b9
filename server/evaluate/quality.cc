#include "server/evaluate/quality.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace snapgraph {

absl::Status QualityMeter::Judge(std::span<const Split::Case> cases, const Ranker& rank,
                                 const WorkContext& context) {
  constexpr size_t kRun = 1024;
  std::vector<std::vector<NodeId>> lists(kRun);
  for (size_t first = 0; first < cases.size(); first += kRun) {
    const auto run = cases.subspan(first, std::min(kRun, cases.size() - first));
    SG_RETURN_IF_ERROR(context.pool.ParallelFor(run.size(), [&](size_t i) -> absl::Status {
      SG_ASSIGN_OR_RETURN(lists[i], rank(run[i], context.cancellation));
      return context.cancellation.Check();
    }));
    for (size_t i = 0; i < run.size(); ++i) Add(lists[i], run[i].wanted);
    SG_RETURN_IF_ERROR(
        context.Reach(static_cast<double>(first + run.size()) / static_cast<double>(cases.size())));
  }
  return absl::OkStatus();
}

void QualityMeter::Add(std::span<const NodeId> list, std::span<const NodeId> wanted) {
  const auto discount = [](size_t place) { return 1 / std::log2(static_cast<double>(place) + 2); };
  double hits = 0;
  double gain = 0;
  double reciprocal_rank = 0;
  for (size_t place = 0; place < list.size(); ++place) {
    is_listed_[list[place]] = true;
    if (!std::ranges::binary_search(wanted, list[place])) continue;
    if (hits++ == 0) reciprocal_rank = 1 / static_cast<double>(place + 1);
    gain += discount(place);
  }
  double ideal = 0;
  for (size_t place = 0; place < std::min(top_, wanted.size()); ++place) ideal += discount(place);
  ++lists_;
  hit_rate_.Add(hits > 0 ? 1 : 0);
  recall_.Add(hits / static_cast<double>(wanted.size()));
  ndcg_.Add(gain / ideal);
  mrr_.Add(reciprocal_rank);
}

Quality QualityMeter::Finish(std::string method) const {
  const auto count = static_cast<double>(lists_);
  const auto estimate = [&](const Moments& moments) {
    const double mean = moments.sum / count;
    const double variance = std::max(moments.squares / count - mean * mean, 0.0);
    return Quality::Estimate{mean, lists_ > 1 ? 1.96 * std::sqrt(variance / (count - 1)) : 1};
  };
  const auto listed = static_cast<double>(std::count(is_listed_.begin(), is_listed_.end(), true));
  return {std::move(method),
          estimate(hit_rate_),
          estimate(recall_),
          estimate(ndcg_),
          estimate(mrr_),
          listed / static_cast<double>(items_),
          lists_,
          top_};
}

}  // namespace snapgraph
