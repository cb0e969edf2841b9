#include "storage/rows/row_edits.h"

#include <algorithm>
#include <type_traits>

namespace snapgraph {
namespace {

template <class StopsAt>
void CollectEditsUntil(const Revision& revision, RowId row, std::vector<RowEdit>& edits,
                       StopsAt stops_at) {
  edits.clear();
  WalkEdits(revision, row, [&]<class Item>(const Item& item) {
    if constexpr (std::is_same_v<Item, RowEdit>) {
      edits.push_back(item);
      return true;
    } else {
      return !stops_at(item);
    }
  });
  if (edits.size() <= 1) return;
  std::ranges::stable_sort(edits, {}, &RowEdit::neighbor);
  edits.erase(std::ranges::unique(edits, {}, &RowEdit::neighbor).begin(), edits.end());
}

// Brings the column up to `size`, with `usual` if there are no values.
template <class T>
void AppendColumn(std::span<const T> values, size_t size, T usual, std::vector<T>& column) {
  column.insert(column.end(), values.begin(), values.end());
  column.resize(size, usual);
}

}  // namespace

bool MayHaveEdits(const Revision& revision, RowId row) {
  return std::ranges::any_of(revision.newest_first(), [&](const BufferedWrites* writes) {
    return writes->buffer && writes->buffer->edits().HasEdits(row);
  });
}

void CollectEdits(const Revision& revision, RowId row, std::vector<RowEdit>& edits) {
  CollectEditsUntil(revision, row, edits, [](const CachedVersion&) { return false; });
}

std::optional<CachedVersion> CollectEditsSinceCached(const Revision& revision, RowId row,
                                                     bool of_timeline, const RingCache::Pin& pin,
                                                     std::vector<RowEdit>& edits) {
  std::optional<CachedVersion> found;
  CollectEditsUntil(revision, row, edits, [&](const CachedVersion& version) {
    if (version.is_timeline == of_timeline && pin.Find(version.position) != nullptr)
      found = version;
    return found.has_value();
  });
  return found;
}

bool IsEdited(std::span<const RowEdit> edits, NodeId neighbor) {
  return std::ranges::binary_search(edits, neighbor, {}, &RowEdit::neighbor);
}

void ApplyEdits(const Row& base, std::span<const RowEdit> edits, DecodedRow& out) {
  bool weighted = base.weights != nullptr;
  bool stamped = base.stamps != nullptr;
  for (const auto& [neighbor, value] : edits) {
    weighted |= value.exists() && value.weight != 1;
    stamped |= value.stamp != EdgeStamp();
  }
  out.Clear();
  size_t next = 0;
  const auto copy_up_to = [&](size_t end) {
    const Row part = base.Slice(next, end - next);
    out.neighbors.insert(out.neighbors.end(), part.neighbors.begin(), part.neighbors.end());
    if (weighted) AppendColumn(part.weight_span(), out.neighbors.size(), 1.0F, out.weights);
    if (stamped) AppendColumn(part.stamp_span(), out.neighbors.size(), EdgeStamp(), out.stamps);
    next = end;
  };
  for (const auto& [neighbor, value] : edits) {
    copy_up_to(std::ranges::lower_bound(base.neighbors.subspan(next), neighbor) -
               base.neighbors.begin());
    if (next < base.neighbors.size() && base.neighbors[next] == neighbor) ++next;
    if (!value.exists()) continue;
    out.neighbors.push_back(neighbor);
    if (weighted) out.weights.push_back(value.weight);
    if (stamped) out.stamps.push_back(value.stamp);
  }
  copy_up_to(base.neighbors.size());
}

std::span<const RowEdit> EditsBetween(std::span<const RowEdit> edits, NodeId first, NodeId end) {
  return {std::ranges::lower_bound(edits, first, {}, &RowEdit::neighbor),
          std::ranges::lower_bound(edits, end, {}, &RowEdit::neighbor)};
}

}  // namespace snapgraph
