#include "storage/nodes/node_table.h"

#include <algorithm>
#include <queue>
#include <tuple>

namespace snapgraph {
namespace {

// Whatever came from the table that was forked is still held by that table too.
template <class T, class MakeAllocator>
T& Own(std::shared_ptr<T>& shared, MakeAllocator allocator) {
  if (shared.use_count() != 1) {
    shared = shared ? std::allocate_shared<T>(allocator(), *shared)
                    : std::allocate_shared<T>(allocator());
  }
  return *shared;
}

template <size_t kBits>
size_t FirstSet(const std::bitset<kBits>& bits) {
  size_t index = 0;
  while (!bits[index]) ++index;
  return index;
}

}  // namespace

NodeTable::LazySlots::LazySlots(const LazySlots& other) {
  if (const Slots* slots = other.slots_.load(std::memory_order_acquire)) slots_ = new Slots(*slots);
}

const NodeTable::Slot& NodeTable::LazySlots::Get(size_t index) const {
  Slots* slots = slots_.load(std::memory_order_acquire);
  if (slots == nullptr) {
    auto fresh = std::make_unique<Slots>();
    if (slots_.compare_exchange_strong(slots, fresh.get())) slots = fresh.release();
  }
  return (*slots)[index];
}

void NodeTable::LazySlots::Clear(size_t index) {
  if (const Slots* slots = slots_.load(std::memory_order_acquire)) (*slots)[index].Store(0);
}

NodeTable NodeTable::Fork() const {
  NodeTable fork = *this;
  fork.copied_pages_ = 0;
  return fork;
}

uint32_t NodeTable::degree(NodeId id, Direction direction) const {
  if (direction == Direction::kOut || !directed_) return info(id).degree;
  const Page& held = page(id);
  const uint32_t high = held.in_degree_highs.empty() ? 0 : held.in_degree_highs[id % kPageNodes];
  return high << 16 | held.in_degrees[id % kPageNodes];
}

std::optional<NodeId> NodeTable::FirstVacant() const {
  for (size_t book = 0; book < books_.size(); ++book) {
    if (books_[book]->vacancies.none()) continue;
    const auto first =
        static_cast<NodeId>(book * kBookNodes + FirstSet(books_[book]->vacancies) * kPageNodes);
    return static_cast<NodeId>(first + FirstSet(page(first).vacant));
  }
  return std::nullopt;
}

void NodeTable::VisitPopular(KindId kind, absl::FunctionRef<uint32_t(NodeId)> visit) const {
  const auto bound = [&](const Ceilings& ceilings) {
    return kind == 0 ? std::ranges::max(ceilings) : ceilings[kind % ceilings.size()];
  };
  // Each is a ceiling, whether it is a book's or a page's, and the first id beneath it.
  std::priority_queue<std::tuple<uint32_t, bool, size_t>> open;
  for (size_t i = 0; i < books_.size(); ++i) {
    open.emplace(bound(books_[i]->ceilings), true, i * kBookNodes);
  }
  uint32_t least = 1;
  while (!open.empty() && std::get<0>(open.top()) >= least) {
    const auto [ceiling, is_book, first] = open.top();
    open.pop();
    const size_t end = std::min(first + (is_book ? kBookNodes : kPageNodes), size_);
    for (size_t next = first; next < end; next += is_book ? kPageNodes : 1) {
      const auto id = static_cast<NodeId>(next);
      if (is_book) {
        open.emplace(bound(books_[id / kBookNodes]->page_ceilings[PageInBook(id)]), false, id);
      } else if (degree(id, Direction::kIn) >= least && (kind == 0 || this->kind(id) == kind)) {
        least = std::max(least, visit(id));
      }
    }
  }
}

void NodeTable::Occupy(NodeId id, uint64_t key_hash, KindId kind) {
  if (id == size_ && size_++ % kBookNodes == 0) books_.emplace_back();
  Reset(id, {.key_hash = key_hash}, kind, /*vacant=*/false);
}

void NodeTable::Vacate(NodeId id) { Reset(id, {}, 0, /*vacant=*/true); }

void NodeTable::Reset(NodeId id, NodeInfo info, KindId kind, bool vacant) {
  Page& held = OwnPage(id);
  held.infos[id % kPageNodes] = info;
  held.kinds[id % kPageNodes] = kind;
  held.hidden[id % kPageNodes] = false;
  held.vacant[id % kPageNodes] = vacant;
  OwnBook(id).vacancies[PageInBook(id)] = held.vacant.any();
  key_block(id).Store(0);
}

void NodeTable::SetRow(NodeId id, Direction direction, uint32_t degree) {
  Page& held = OwnPage(id);
  const size_t index = id % kPageNodes;
  for (LazySlots& slots : held.walk_rows) slots.Clear(index);
  if (direction == Direction::kOut) {
    held.infos[index].degree = degree;
    held.rows[index].Store(0);
    if (directed_) return;
  } else {
    held.in_degrees[index] = static_cast<uint16_t>(degree);
    if (degree >> 16 != 0) held.in_degree_highs.resize(kPageNodes);
    if (!held.in_degree_highs.empty())
      held.in_degree_highs[index] = static_cast<uint16_t>(degree >> 16);
  }
  Book& book = OwnBook(id);
  for (Ceilings* ceilings : {&book.ceilings, &book.page_ceilings[PageInBook(id)]}) {
    uint32_t& ceiling = (*ceilings)[held.kinds[index] % ceilings->size()];
    ceiling = std::max(ceiling, degree);
  }
}

void NodeTable::SetHidden(NodeId id, bool hidden) {
  if (this->hidden(id) == hidden) return;
  OwnPage(id).hidden[id % kPageNodes] = hidden;
  if (kind(id) == 0) hidden_without_kind_ += hidden ? 1 : -1;
}

NodeTable::Book& NodeTable::OwnBook(NodeId id) {
  return Own(books_[id / kBookNodes], [] { return std::allocator<Book>(); });
}

NodeTable::Page& NodeTable::OwnPage(NodeId id) {
  return Own(OwnBook(id).pages[PageInBook(id)], [this] {
    ++copied_pages_;
    return BlockPool::Allocator<Page>(page_pool_);
  });
}

}  // namespace snapgraph
