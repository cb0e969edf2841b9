#include "server/attributes/node_filter.h"

#include "absl/strings/ascii.h"
#include "server/graphs/node_lookup.h"
#include "storage/attributes/columns.h"

namespace snapgraph {

absl::StatusOr<NodeFilter> NodeFilter::For(const Snapshot& snapshot, const FilterRequest& request) {
  SG_ASSIGN_OR_RETURN(const KindSet kinds, FindKinds(snapshot.record, request.kinds));
  NodeFilter filter(snapshot.nodes, kinds);
  SG_RETURN_IF_ERROR(
      CheckRange("the number of parameters", request.parameters.size(), 0, kMaxComparisons));
  for (const auto& [name, value] : request.parameters) {
    if (const auto* list = std::get_if<Tags>(&value))
      SG_RETURN_IF_ERROR(
          CheckRange("the number of a parameter's values", list->size(), 0, kMaxTags));
  }
  SG_RETURN_IF_ERROR(CheckRange("the size of the parameters in bytes", SizeOf(request.parameters),
                                0, kMaxAttributeBytes));
  if (std::ranges::all_of(request.expression, absl::ascii_isspace)) return filter;
  SG_ASSIGN_OR_RETURN(Condition condition, Condition::Parse(request.expression, request.parameters,
                                                            snapshot, filter.values_));
  filter.condition_ = std::make_shared<const Condition>(std::move(condition));
  return filter;
}

absl::StatusOr<std::unique_ptr<const NodeSet>> NodeFilter::Shortlist(
    const Cancellation& cancellation) const {
  constexpr double kLargestShare = 1.0 / 32;
  constexpr uint64_t kMostNodes = 100'000;
  if (!condition_) return nullptr;
  const double share = condition_->EstimateShare();
  if (share > kLargestShare || share * static_cast<double>(nodes_->size()) > kMostNodes)
    return nullptr;
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Roaring> selected,
                      condition_->Select(cancellation));
  if (selected->cardinality() > kMostNodes) return nullptr;
  return std::make_unique<const NodeSet>(IdsOf(*selected));
}

absl::StatusOr<std::vector<NodeId>> NodeFilter::NextMatches(
    size_t& next, size_t count, const Cancellation& cancellation) const {
  std::vector<NodeId> ids;
  for (; next < nodes_->size() && ids.size() < count; ++next) {
    if (next % kTestsPerCheck == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    if (Matches(static_cast<NodeId>(next))) ids.push_back(static_cast<NodeId>(next));
  }
  return ids;
}

absl::StatusOr<size_t> NodeFilter::Count(const Cancellation& cancellation) const {
  constexpr size_t kRun = 4096;
  size_t count = 0;
  for (size_t next = 0; next < nodes_->size();) {
    SG_ASSIGN_OR_RETURN(const std::vector<NodeId> ids, NextMatches(next, kRun, cancellation));
    count += ids.size();
  }
  return count;
}

absl::StatusOr<FieldList> FieldList::For(const Snapshot& snapshot,
                                         std::span<const std::string_view> names) {
  SG_RETURN_IF_ERROR(CheckRange("the number of fields", names.size(), 0, kMaxFields));
  FieldList list(snapshot);
  for (const std::string_view name : names) {
    if (name != "*") {
      SG_ASSIGN_OR_RETURN(list.fields_.emplace_back(), snapshot.record.FieldOrError(name));
      continue;
    }
    for (size_t field = 0; field < snapshot.record.fields.size(); ++field)
      list.fields_.push_back(field);
  }
  SortDistinct(list.fields_);
  return list;
}

Attributes FieldList::Of(NodeId id) const {
  Attributes attributes;
  for (const size_t field : fields_) {
    const AttributeColumn& column = snapshot_->revision->attributes.column(field);
    if (column.Has(id)) attributes.emplace(snapshot_->record.fields[field].name, column.Get(id));
  }
  return attributes;
}

}  // namespace snapgraph
