#include "storage/rows/row_edits.h"

#include <algorithm>
#include <type_traits>

#include "storage/cache/cached_row.h"

namespace snapgraph {

bool MayHaveEdits(const Revision& revision, RowId row) {
  return std::ranges::any_of(revision.newest_first(), [&](const BufferedWrites* writes) {
    return writes->buffer && writes->buffer->edits().HasEdits(row);
  });
}

std::optional<Row> CollectEdits(const Revision& revision, RowId row, const RingCache::Pin* pin,
                                std::vector<RowEdit>& edits) {
  edits.clear();
  std::optional<Row> cached;
  WalkEdits(revision, row, [&]<class Item>(const Item& item) {
    if constexpr (std::is_same_v<Item, RowEdit>) {
      edits.push_back(item);
    } else if (pin != nullptr) {
      cached = FindCachedRow(*pin, item.position, item.degree);
    }
    return !cached;
  });
  if (edits.size() > 1) {
    std::ranges::stable_sort(edits, {}, &RowEdit::neighbor);
    edits.erase(std::ranges::unique(edits, {}, &RowEdit::neighbor).begin(), edits.end());
  }
  return cached;
}

void ApplyEdits(const Row& base, std::span<const RowEdit> edits, DecodedRow& out) {
  const bool weighted =
      base.weights != nullptr || std::ranges::any_of(edits, [](const RowEdit& edit) {
        return edit.weight != 0 && edit.weight != 1;
      });
  out.Clear();
  size_t next = 0;
  const auto copy_up_to = [&](size_t end) {
    out.neighbors.insert(out.neighbors.end(), base.neighbors.data() + next,
                         base.neighbors.data() + end);
    if (base.weights != nullptr) {
      out.weights.insert(out.weights.end(), base.weights + next, base.weights + end);
    } else if (weighted) {
      out.weights.resize(out.neighbors.size(), 1);
    }
    next = end;
  };
  for (const auto& [neighbor, weight] : edits) {
    copy_up_to(std::ranges::lower_bound(base.neighbors.subspan(next), neighbor) -
               base.neighbors.begin());
    if (next < base.neighbors.size() && base.neighbors[next] == neighbor) ++next;
    if (weight == 0) continue;
    out.neighbors.push_back(neighbor);
    if (weighted) out.weights.push_back(weight);
  }
  copy_up_to(base.neighbors.size());
}

std::span<const RowEdit> EditsBetween(std::span<const RowEdit> edits, NodeId first, NodeId end) {
  return {std::ranges::lower_bound(edits, first, {}, &RowEdit::neighbor),
          std::ranges::lower_bound(edits, end, {}, &RowEdit::neighbor)};
}

}  // namespace snapgraph
