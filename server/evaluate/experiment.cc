#include "server/evaluate/experiment.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "server/recommend/plan.h"

namespace snapgraph {
namespace {

absl::Status TooLittleToSplit() {
  return absl::FailedPreconditionError(
      "no user has both something known and something to hold out; add more history, or choose "
      "another split");
}

}  // namespace

Trial::Trial(const GraphRecord& graph, const VisitLog& log, std::vector<Split> splits, size_t top,
             size_t users)
    : log_(log), top_(top), splits_(std::move(splits)) {
  for (Split& split : splits_) {
    std::ranges::sort(split.cases, {},
                      [&](const Split::Case& each) { return log.key_hashes[each.visitor]; });
    split.cases.resize(std::min(split.cases.size(), users));
    rankers_.emplace_back(graph, log, split, top);
  }
}

bool Trial::has_cases() const {
  return std::ranges::any_of(
      splits_, [](const Split& split) { return !split.cases.empty() && !split.known.empty(); });
}

absl::StatusOr<Quality> Trial::Measure(std::string_view method, const Candidate& candidate,
                                       const WorkContext& context) {
  QualityMeter meter(log_, top_);
  const auto share = [&](size_t i) {
    return static_cast<double>(i) / static_cast<double>(splits_.size());
  };
  for (size_t i = 0; i < splits_.size(); ++i) {
    const Ranker rank = method == "next" ? rankers_[i].Next(candidate.settings, candidate.half_life)
                        : method == "pagerank" ? rankers_[i].PageRank(candidate.settings)
                                               : rankers_[i].BestSellers();
    SG_RETURN_IF_ERROR(meter.Judge(splits_[i].cases, rank, context.Stage(share(i), share(i + 1))));
  }
  return meter.Finish(std::string(method));
}

absl::StatusOr<std::shared_ptr<Experiment>> Experiment::Prepare(const Store& store,
                                                                std::string_view graph,
                                                                EvaluationOptions options) {
  SG_RETURN_IF_ERROR(CheckRange("top", options.top.value_or(1), 1, 1000));
  SG_RETURN_IF_ERROR(CheckRange("users", options.users, 1, 100'000'000));
  if (options.horizon && *options.horizon <= 0)
    return InvalidArgument("the horizon must be above 0");
  if (!options.by_time && (options.after || options.horizon))
    return InvalidArgument("after and horizon are for the split 'time'");
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, store.Pin(graph));
  std::shared_ptr<Experiment> experiment(new Experiment(std::move(snapshot), std::move(options)));
  const GraphRecord& record = experiment->graph_;
  const EvaluationOptions& kept = experiment->options_;
  if (record.kinds.size() < 2) {
    return Error(absl::StatusCode::kFailedPrecondition,
                 "this needs users and items; import graph %s again with --kinds user,item",
                 Quoted(graph));
  }
  if (kept.by_time) SG_RETURN_IF_ERROR(CheckTimed(record, "the split 'time'"));
  RecommendOptions asked;
  asked.settings = kept.settings;
  asked.list.filter.kinds = kept.kind;
  SG_ASSIGN_OR_RETURN(const RecommendPlan plan, RecommendPlan::For(*experiment->snapshot_, asked));
  if (!plan.kinds.is_all() && plan.kinds.only() == 0)
    return InvalidArgument("name one kind to evaluate");
  experiment->current_ = {plan.settings, record.settings.half_life};
  experiment->item_kind_ = plan.kinds.is_all() ? record.item_kind() : plan.kinds.only();
  experiment->visitor_kind_ = plan.visitor_kind;
  return experiment;
}

uint64_t Experiment::memory() const {
  const uint64_t splits = options_.by_time ? 2 : 1;
  uint64_t tag_bytes = 0;
  for (const Field& field : graph_.fields)
    tag_bytes += field.type == FieldType::kTags ? 3 * field.bytes : 0;
  return (1 + splits) * (96 * graph_.edges + 128 * graph_.ids + tag_bytes);
}

absl::Status Experiment::Load(const Cancellation& cancellation) {
  const std::shared_ptr<const Snapshot> snapshot = std::exchange(snapshot_, nullptr);
  SG_ASSIGN_OR_RETURN(log_, VisitLog::Read(*snapshot, visitor_kind_, item_kind_, cancellation));
  log_.tags = ItemTags::Read(*snapshot, item_kind_);
  return log_.visits.empty() ? TooLittleToSplit() : absl::OkStatus();
}

std::vector<int64_t> Experiment::Cuts() const {
  if (options_.after) return {*options_.after};
  return {TimeQuantile(log_.visits, 0.6), TimeQuantile(log_.visits, 0.75)};
}

absl::StatusOr<std::unique_ptr<Trial>> Experiment::TrialOf(std::vector<Split> splits,
                                                           size_t users) const {
  auto trial = std::make_unique<Trial>(graph_, log_, std::move(splits),
                                       options_.top.value_or(options_.by_time ? 20 : 10),
                                       std::min<size_t>(users, options_.users));
  if (!trial->has_cases()) return TooLittleToSplit();
  return trial;
}

absl::StatusOr<std::unique_ptr<Trial>> Experiment::LaterTrial() const {
  std::vector<Split> splits;
  if (options_.by_time) {
    for (const int64_t cut : Cuts()) splits.push_back(SplitAtTime(log_.visits, cut, horizon()));
  } else {
    splits.push_back(SplitAtLast(log_.visits));
  }
  return TrialOf(std::move(splits), options_.users);
}

absl::StatusOr<std::unique_ptr<Trial>> Experiment::EarlierTrial(size_t users) const {
  std::vector<Split> splits;
  if (!options_.by_time) {
    splits.push_back(SplitAtLast(SplitAtLast(log_.visits).known));
    return TrialOf(std::move(splits), users);
  }
  const int64_t end = Cuts()[0];
  const std::vector<Visit> known = SplitAtTime(log_.visits, end, 0).known;
  if (known.empty()) return TooLittleToSplit();
  // The last two horizons before the later splits, unless they would take most of the log.
  for (const auto& [horizons, share] : {std::pair(2, 0.5), std::pair(1, 0.75)})
    splits.push_back(SplitAtTime(
        known, std::max(end - horizons * horizon(), TimeQuantile(known, share)), horizon()));
  return TrialOf(std::move(splits), users);
}

absl::StatusOr<std::vector<Quality>> Experiment::Evaluate(const WorkContext& context) const {
  SG_ASSIGN_OR_RETURN(const std::unique_ptr<Trial> trial, LaterTrial());
  std::vector<Quality> methods;
  if (graph_.timed) {
    SG_ASSIGN_OR_RETURN(methods.emplace_back(),
                        trial->Measure("next", current_, context.Stage(0, 0.4)));
  }
  SG_ASSIGN_OR_RETURN(
      methods.emplace_back(),
      trial->Measure("pagerank", current_, context.Stage(graph_.timed ? 0.4 : 0, 0.98)));
  SG_ASSIGN_OR_RETURN(methods.emplace_back(),
                      trial->Measure("best_sellers", current_, context.Stage(0.98, 1)));
  return methods;
}

}  // namespace snapgraph
