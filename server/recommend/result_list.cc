#include "server/recommend/result_list.h"

#include <bit>

#include "storage/attributes/columns.h"

namespace snapgraph {
namespace {

// Calls visit() with a number that stands for each of the node's values.
template <class Visit>
void ForEachValue(const AttributeColumn& column, NodeId id, Visit visit) {
  if (const TagColumn* const tags = column.tags()) {
    for (const TagId tag : tags->TagsOf(id)) visit(tag);
  } else if (!column.Has(id)) {
    return;
  } else if (const auto* text = std::get_if<TextColumn>(&column.values)) {
    visit(HashKey(text->Text(id)));
  } else if (const auto* number = std::get_if<NumberColumn>(&column.values)) {
    visit(std::bit_cast<uint64_t>(number->Number(id) + 0.0));  // The sum makes 0 of -0.
  } else {
    visit(std::get<FlagColumn>(column.values).NodesWith(true).contains(id) ? 1 : 0);
  }
}

}  // namespace

bool ResultList::HasRoomFor(NodeId id) const {
  bool has_room = true;
  for (size_t i = 0; i < counts_.size() && has_room; ++i) {
    ForEachValue(*plan_.caps[i].column, id, [&](uint64_t value) {
      const auto count = counts_[i].find(value);
      has_room &= count == counts_[i].end() || count->second < plan_.caps[i].most;
    });
  }
  return has_room;
}

absl::Status ResultList::Open(ListSource& source) const {
  if (source.count > 0) return absl::OkStatus();
  source.count = has_caps() ? 4 * end_ : end_;
  SG_ASSIGN_OR_RETURN(source.ranked, source.rank(source.count));
  return absl::OkStatus();
}

absl::StatusOr<bool> ResultList::TakeFrom(ListSource& source) {
  constexpr size_t kDeepest = 100'000;
  SG_RETURN_IF_ERROR(Open(source));
  while (true) {
    while (source.next < source.ranked.size()) {
      NamedNode& node = source.ranked[source.next++];
      if (!HasRoomFor(node.id) || !listed_.insert(node.id).second) continue;
      for (size_t i = 0; i < counts_.size(); ++i)
        ForEachValue(*plan_.caps[i].column, node.id, [&](uint64_t value) { ++counts_[i][value]; });
      results_.push_back({std::move(node), source.origin, source.next - 1});
      return true;
    }
    if (source.ranked.size() < source.count || source.count == kDeepest) return false;
    source.count = std::min(8 * source.count, kDeepest);
    source.next = 0;
    SG_ASSIGN_OR_RETURN(source.ranked, source.rank(source.count));
  }
}

absl::StatusOr<std::vector<ListedNode>> ResultList::Finish(MemoryReservation& memory) {
  constexpr size_t kMostFieldBytes = size_t{3} << 20;
  constexpr size_t kValueBytes = 160;
  results_.erase(results_.begin(),
                 results_.begin() + static_cast<ptrdiff_t>(std::min(plan_.offset, size())));
  SG_RETURN_IF_ERROR(memory.GrowBy(sizeof(ListedNode) * results_.capacity()));
  size_t bytes = 0;
  for (ListedNode& result : results_) {
    result.fields = plan_.fields.Of(result.id);
    const size_t size = SizeOf(result.fields);
    SG_RETURN_IF_ERROR(memory.GrowBy(2 * (size + kValueBytes * result.fields.size())));
    bytes += size;
    if (bytes > kMostFieldBytes)
      return absl::ResourceExhaustedError(
          "an answer would take over 3 MiB; ask for fewer results or fields");
  }
  return std::move(results_);
}

}  // namespace snapgraph
