#include "server/recommend/list_plan.h"

namespace snapgraph {

absl::StatusOr<ListPlan> ListPlan::For(const Snapshot& snapshot, const ListOptions& options) {
  SG_RETURN_IF_ERROR(CheckRange("offset", options.offset, 0, kMaxResults));
  SG_RETURN_IF_ERROR(CheckRange("the number of caps", options.per.size(), 0, 8));
  SG_RETURN_IF_ERROR(CheckRange("the number of boosts", options.boosts.size(), 0, 16));
  SG_ASSIGN_OR_RETURN(NodeFilter filter, NodeFilter::For(snapshot, options.filter));
  SG_ASSIGN_OR_RETURN(FieldList fields, FieldList::For(snapshot, options.fields));
  ListPlan plan{std::move(filter), std::move(fields), static_cast<size_t>(options.offset)};
  for (const auto& [name, most] : options.per) {
    SG_ASSIGN_OR_RETURN(const size_t field, snapshot.record.FieldOrError(name));
    SG_RETURN_IF_ERROR(CheckRange("the cap per " + name, most, 1, kMaxResults));
    plan.caps.push_back({&snapshot.revision->attributes.column(field), static_cast<size_t>(most)});
  }
  size_t values = plan.filter.values();
  for (const auto& [expression, factor] : options.boosts) {
    SG_RETURN_IF_ERROR(CheckRange("a boost's factor", factor, 0.001, 1000));
    SG_ASSIGN_OR_RETURN(Condition condition,
                        Condition::Parse(expression, options.filter.parameters, snapshot, values));
    plan.boosts.push_back({std::move(condition), factor});
    plan.most_boost *= std::max(factor, 1.0);
  }
  return plan;
}

}  // namespace snapgraph
