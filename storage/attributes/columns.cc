#include "storage/attributes/columns.h"

#include <algorithm>

namespace snapgraph {

Roaring NumberColumn::Between(double low, double high) const {
  constexpr size_t kPagesAhead = 8;
  std::vector<NodeId> found;
  std::array<NodeId, kPageValues> ids{};
  for (size_t first = 0; first < pages_.end(); first += kPageValues) {
    if (const NumberPage* const ahead = pages_.Find(first + kPagesAhead * kPageValues))
      ahead->Prefetch();
    if (const NumberPage* const page = pages_.Find(first))
      found.insert(found.end(), ids.begin(),
                   ids.begin() + page->Between(low, high, static_cast<NodeId>(first), ids));
  }
  return {found.size(), found.data()};
}

void NumberColumn::Set(NodeId id, const AttributeValue& value) {
  const auto* const number = std::get_if<double>(&value);
  pages_.Edit(id, [&](NumberPage& page, size_t index) {
    page.Set(index, number != nullptr ? *number : NumberPage::kNone);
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
