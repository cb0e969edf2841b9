#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_COLUMNS_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_COLUMNS_H_

#include <cmath>
#include <deque>
#include <memory>
#include <mutex>
#include <roaring/roaring.hh>
#include <string>
#include <variant>

#include "absl/functional/function_ref.h"
#include "storage/attributes/number_page.h"
#include "storage/attributes/tag_column.h"

namespace snapgraph {

// Ascending.
inline std::vector<NodeId> IdsOf(const Roaring& nodes) {
  std::vector<NodeId> ids(nodes.cardinality());
  nodes.toUint32Array(ids.data());
  return ids;
}

// One field's values, by node. Each type of column has Has(), Get(), Set() and bytes(), and Set()
// takes a value of that type or an empty one. Const methods are thread-safe, also while a copy is
// changed.

class NumberColumn {
 public:
  // NaN if it has none.
  double Number(NodeId id) const {
    const NumberPage* const page = pages_.Find(id);
    return page != nullptr ? page->Get(id % kPageValues) : NumberPage::kNone;
  }

  // Scans for the nodes whose numbers are from `low` to `high`.
  Roaring Between(double low, double high) const;

  bool Has(NodeId id) const { return !std::isnan(Number(id)); }
  AttributeValue Get(NodeId id) const { return Has(id) ? Number(id) : AttributeValue(); }
  void Set(NodeId id, const AttributeValue& value);
  uint64_t bytes() const { return pages_.bytes(); }

 private:
  PagedArray<NumberPage> pages_;
};

class FlagColumn {
 public:
  const Roaring& NodesWith(bool flag) const { return nodes_[flag ? 1 : 0]; }

  bool Has(NodeId id) const { return nodes_[0].contains(id) || nodes_[1].contains(id); }
  AttributeValue Get(NodeId id) const {
    return Has(id) ? nodes_[1].contains(id) : AttributeValue();
  }
  void Set(NodeId id, const AttributeValue& value);
  uint64_t bytes() const { return count_ / 4; }  // Two bits each, where the nodes lie together.

 private:
  std::array<Roaring, 2> nodes_;
  uint64_t count_ = 0;
  BlockPool::Counted counted_;
};

class TextColumn {
 public:
  std::string_view Text(NodeId id) const {
    const std::span<const char> text = ListOf(pages_, id);
    return {text.data(), text.size()};
  }

  bool Has(NodeId id) const { return !Text(id).empty(); }
  AttributeValue Get(NodeId id) const { return std::string(Text(id)); }
  void Set(NodeId id, const AttributeValue& value);
  uint64_t bytes() const { return pages_.bytes(); }

 private:
  PagedArray<ListPage<char>> pages_;
};

// What the latest scans of a column found. A copy is empty, so a change to the column forgets them.
// Thread-safe.
class ScanMemo {
 public:
  ScanMemo() = default;
  ScanMemo(const ScanMemo& /*other*/) {}

  // Calls `scan` unless it has the result for this key.
  std::shared_ptr<const Roaring> Get(const std::string& key,
                                     absl::FunctionRef<Roaring()> scan) const;

 private:
  static constexpr size_t kKept = 16;

  mutable std::mutex mutex_;
  mutable std::deque<std::pair<std::string, std::shared_ptr<const Roaring>>> found_;
};

struct AttributeColumn {
  bool Has(NodeId id) const {
    return std::visit([id](const auto& column) { return column.Has(id); }, values);
  }

  AttributeValue Get(NodeId id) const {
    return std::visit([id](const auto& column) { return column.Get(id); }, values);
  }

  // Null unless it is of tags.
  const TagColumn* tags() const { return std::get_if<TagColumn>(&values); }

  std::variant<TagColumn, NumberColumn, FlagColumn, TextColumn> values;
  ScanMemo scans;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_COLUMNS_H_
