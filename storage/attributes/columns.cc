#include "storage/attributes/columns.h"

#include <algorithm>

namespace snapgraph {

Roaring NumberColumn::Between(double low, double high) const {
  Roaring found;
  std::array<NodeId, kPageValues> ids{};
  for (size_t first = 0; first < pages_.end(); first += kPageValues) {
    const NumberPage* const page = pages_.Find(first);
    if (page == nullptr || page->highest < low || page->lowest > high) continue;
    size_t count = 0;
    for (size_t i = 0; i < kPageValues; ++i) {
      ids[count] = static_cast<NodeId>(first + i);
      count += int{page->values[i] >= low} & int{page->values[i] <= high};  // Without a branch.
    }
    found.addMany(count, ids.data());
  }
  return found;
}

void NumberColumn::Set(NodeId id, const AttributeValue& value) {
  const auto* const number = std::get_if<double>(&value);
  pages_.Edit(id, [&](NumberPage& page, size_t index) {
    page.count += int{number != nullptr} - int{!std::isnan(page.values[index])};
    page.values[index] = number != nullptr ? *number : NumberPage::kNone;
    page.lowest = std::fmin(page.lowest, page.values[index]);
    page.highest = std::fmax(page.highest, page.values[index]);
  });
}

void FlagColumn::Set(NodeId id, const AttributeValue& value) {
  for (Roaring& nodes : nodes_) count_ -= nodes.removeChecked(id) ? 1 : 0;
  if (const auto* flag = std::get_if<bool>(&value)) {
    nodes_[*flag ? 1 : 0].add(id);
    ++count_;
  }
  counted_.Set(bytes());
}

void TextColumn::Set(NodeId id, const AttributeValue& value) {
  const auto* const text = std::get_if<std::string>(&value);
  pages_.Edit(id, [&](ListPage<char>& page, size_t index) {
    page.Set(index, text != nullptr ? *text : std::span<const char>());
  });
}

std::shared_ptr<const Roaring> ScanMemo::Get(const std::string& key,
                                             absl::FunctionRef<Roaring()> scan) const {
  std::unique_lock lock(mutex_);
  const auto known = std::ranges::find(found_, key, &decltype(found_)::value_type::first);
  if (known != found_.end()) {
    std::rotate(found_.begin(), known, known + 1);
    return found_.front().second;
  }
  lock.unlock();
  auto nodes = std::make_shared<const Roaring>(scan());
  lock.lock();
  found_.emplace_front(key, nodes);
  if (found_.size() > kKept) found_.pop_back();
  return nodes;
}

}  // namespace snapgraph
