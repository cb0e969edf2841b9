#include <cstddef>
#include <utility>

#include "server/graphs/node_lookup.h"
#include "server/recommend/steps.h"

namespace snapgraph {
namespace {

constexpr size_t kUnknownExcludedListed = 10;

absl::Status ApplyFilters(QueryContext& context, Candidates& candidates) {
  for (const Seed& seed : candidates.seeds) {
    candidates.eligible.Exclude(seed.node);
    if (!context.options.include_seen)
      SG_RETURN_IF_ERROR(candidates.eligible.ExcludeNeighbors(seed.node));
  }
  SG_ASSIGN_OR_RETURN(const auto excluded,
                      FindKeys(context.query.exclude, context.reader, context.cancellation));
  for (size_t i = 0; i < excluded.size(); ++i) {
    if (excluded[i]) {
      candidates.eligible.Exclude(*excluded[i]);
    } else if (context.answer.unknown_excluded_count++ < kUnknownExcludedListed) {
      context.answer.unknown_excluded.push_back(context.query.exclude[i]);
    }
  }
  if (!context.query.candidates) return absl::OkStatus();
  SG_ASSIGN_OR_RETURN(const auto ids,
                      FindKeys(*context.query.candidates, context.reader, context.cancellation));
  for (size_t i = 0; i < ids.size(); ++i) {
    if (!ids[i]) context.answer.unknown_candidates.push_back((*context.query.candidates)[i]);
  }
  candidates.eligible.Restrict(ids);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Candidates> Retrieve(QueryContext& context, KindId kind) {
  SG_ASSIGN_OR_RETURN(FoundSeeds seeds,
                      FindSeeds(context.query.seeds, context.reader, context.cancellation));
  context.answer.found = !seeds.known.empty();
  context.answer.unknown_seeds = std::move(seeds.unknown);
  Candidates candidates{
      std::move(seeds.known),
      {context.snapshot, context.reader, kind, context.memory, context.cancellation}};
  SG_RETURN_IF_ERROR(ApplyFilters(context, candidates));
  return candidates;
}

}  // namespace snapgraph
