#ifndef SNAPGRAPH_STORAGE_ATTRIBUTES_PAGES_H_
#define SNAPGRAPH_STORAGE_ATTRIBUTES_PAGES_H_

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

#include "base/block_pool.h"
#include "base/copy_on_write.h"
#include "graph/node.h"

namespace snapgraph {

// Values by id, in pages that revisions share until one changes them.

inline constexpr size_t kPageValues = 256;

// A Page has empty() and bytes(). Const methods are thread-safe, also while a copy is changed.
template <class Page>
class PagedArray {
 public:
  // The page that holds the id's value at id % kPageValues, or null if it has no values.
  const Page* Find(size_t id) const {
    const size_t number = id / kPageValues;
    return number < pages_.size() && pages_[number] ? &pages_[number]->page : nullptr;
  }

  // Calls change(page, index) to change the id's value.
  template <class Change>
  void Edit(size_t id, Change change) {
    if (id >= end()) pages_.resize(id / kPageValues + 1);
    Held& held = Own(pages_[id / kPageValues]);
    change(held.page, id % kPageValues);
    const bool is_empty = held.page.empty();
    bytes_ += held.counted.Set(is_empty ? 0 : held.page.bytes() + kOverheadBytes);
    if (is_empty) pages_[id / kPageValues].reset();
  }

  size_t end() const { return pages_.size() * kPageValues; }  // No later id has a value.
  uint64_t bytes() const { return bytes_; }

 private:
  static constexpr size_t kOverheadBytes = 64;

  struct Held {
    BlockPool::Counted counted;
    Page page;
  };

  std::vector<std::shared_ptr<Held>> pages_;
  uint64_t bytes_ = 0;
};

// A list for each id, end to end.
template <class Item>
class ListPage {
 public:
  std::span<const Item> Get(size_t index) const {
    return {items_.data() + starts_[index], items_.data() + starts_[index + 1]};
  }

  void Set(size_t index, std::span<const Item> list) {
    const auto growth = static_cast<uint32_t>(list.size() - Get(index).size());  // May wrap around.
    const size_t size = items_.size() + list.size() - Get(index).size();
    if (size > items_.capacity()) items_.reserve(size + size / 8);  // Doubling would waste more.
    const auto place =
        items_.erase(items_.begin() + starts_[index], items_.begin() + starts_[index + 1]);
    items_.insert(place, list.begin(), list.end());
    for (size_t i = index + 1; i <= kPageValues; ++i) starts_[i] += growth;
  }

  bool empty() const { return items_.empty(); }
  size_t bytes() const { return sizeof(ListPage) + sizeof(Item) * items_.size() * 17 / 16; }

 private:
  std::array<uint32_t, kPageValues + 1> starts_{};
  std::vector<Item> items_;
};

template <class Item>
std::span<const Item> ListOf(const PagedArray<ListPage<Item>>& lists, NodeId id) {
  const ListPage<Item>* const page = lists.Find(id);
  return page != nullptr ? page->Get(id % kPageValues) : std::span<const Item>();
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ATTRIBUTES_PAGES_H_
