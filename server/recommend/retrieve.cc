#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>

#include "server/graphs/node_lookup.h"
#include "server/recommend/history.h"
#include "server/recommend/steps.h"

namespace snapgraph {
namespace {

constexpr size_t kUnknownExcludedListed = 10;

absl::Status ExcludeBySeeds(QueryContext& context, const FoundSeeds& seeds, Eligibility& eligible) {
  const RecommendOptions& options = context.options;
  const bool is_next = context.plan.is_next();
  const auto is_item = [&](std::string_view key) {
    return context.plan.kinds.is_all()
               ? context.snapshot.record.KindOfKey(key) == 0
               : context.plan.kinds.Has(context.snapshot.record.KindOfKey(key));
  };
  // With repeats, a session leaves out only the item on the page.
  const auto keys = std::views::reverse(context.query.seeds.keys);
  const auto page = std::ranges::find_if(keys, is_item);
  const bool repeats = options.session && options.include_seen && page != keys.end();
  for (size_t i = 0; i < seeds.ids.size() && !seeds.known.empty(); ++i) {
    const std::optional<NodeId> id = seeds.ids[i];
    const std::string_view key = context.query.seeds.keys[i];
    if (!id) continue;
    if (!repeats || key == *page) eligible.Exclude(*id);
    if (is_next && is_item(key)) continue;  // Its neighbours are visitors.
    if (!options.include_seen) SG_RETURN_IF_ERROR(eligible.ExcludeSeen(*id, /*briefly=*/is_next));
    SG_RETURN_IF_ERROR(eligible.ExcludeDismissed(*id));
  }
  return absl::OkStatus();
}

// For PageRank, a session is seeds whose weights fall with their age.
void WeighByAge(std::vector<Seed>& seeds, double age_power) {
  for (size_t i = 0; i < seeds.size(); ++i)
    seeds[i].weight *= InversePower(static_cast<double>(seeds.size() - i), age_power);
}

absl::Status ApplyFilters(QueryContext& context, Candidates& candidates) {
  SG_ASSIGN_OR_RETURN(const auto excluded,
                      FindKeys(context.query.exclude, context.reader, context.cancellation));
  for (size_t i = 0; i < excluded.size(); ++i) {
    if (excluded[i]) {
      candidates.eligible.Exclude(*excluded[i]);
    } else if (context.answer.unknown_excluded_count++ < kUnknownExcludedListed) {
      context.answer.unknown_excluded.push_back(context.query.exclude[i]);
    }
  }
  if (!context.query.candidates) return candidates.eligible.Narrow();
  SG_ASSIGN_OR_RETURN(const auto ids,
                      FindKeys(*context.query.candidates, context.reader, context.cancellation));
  for (size_t i = 0; i < ids.size(); ++i) {
    if (!ids[i]) context.answer.unknown_candidates.push_back((*context.query.candidates)[i]);
  }
  return candidates.eligible.Restrict(ids);
}

}  // namespace

absl::StatusOr<Candidates> Retrieve(QueryContext& context) {
  SG_ASSIGN_OR_RETURN(FoundSeeds seeds,
                      FindSeeds(context.query.seeds, context.reader, context.cancellation));
  context.answer.found = !seeds.known.empty();
  context.answer.unknown_seeds = std::move(seeds.unknown);
  Candidates candidates{seeds.known,
                        {context.snapshot, context.reader, context.plan.kinds, context.plan.list,
                         context.memory, context.cancellation}};
  if (context.plan.is_next()) {
    SG_ASSIGN_OR_RETURN(candidates.history, ReadHistory(context, seeds.ids));
    if (context.plan.tags)
      candidates.taste = std::make_unique<TagTaste>(*context.plan.tags, candidates.history);
  } else if (context.options.session) {
    WeighByAge(candidates.seeds, context.plan.settings.age_power);
  }
  SG_RETURN_IF_ERROR(ExcludeBySeeds(context, seeds, candidates.eligible));
  SG_RETURN_IF_ERROR(ApplyFilters(context, candidates));
  return candidates;
}

}  // namespace snapgraph
