#include "storage/nodes/node_table.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <queue>
#include <tuple>
#include <utility>

#include "base/copy_on_write.h"

namespace snapgraph {
namespace {

constexpr int64_t kNoHeat = std::numeric_limits<int64_t>::min();

template <class Ceilings>
int64_t CeilingFor(KindId kind, const Ceilings& ceilings) {
  return kind == 0 ? std::ranges::max(ceilings) : ceilings[kind % ceilings.size()];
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

const NodeTable::TimedPage NodeTable::kIdlePage{};

NodeTable NodeTable::Fork() const {
  NodeTable fork = *this;
  fork.copied_pages_ = 0;
  return fork;
}

uint32_t NodeTable::degree(NodeId id, Direction direction) const {
  if (direction == Direction::kDismissed) {
    const std::vector<uint32_t>& dismissals = timed_page(id).dismissals;
    return dismissals.empty() ? 0 : dismissals[id % kPageNodes];
  }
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

template <class Bound, class Visit>
void NodeTable::VisitByCeiling(Bound bound, const int64_t& least, Visit visit) const {
  // Each is a ceiling, whether it is a book's or a page's, and the first id beneath it.
  std::priority_queue<std::tuple<int64_t, bool, size_t>> open;
  for (size_t i = 0; i < books_.size(); ++i)
    open.emplace(bound(*books_[i], kBookPages), true, i * kBookNodes);
  while (!open.empty() && std::get<0>(open.top()) >= least) {
    const auto [ceiling, is_book, first] = open.top();
    open.pop();
    const size_t end = std::min(first + (is_book ? kBookNodes : kPageNodes), size_);
    for (size_t next = first; next < end; next += is_book ? kPageNodes : 1) {
      const auto id = static_cast<NodeId>(next);
      if (is_book) {
        open.emplace(bound(*books_[id / kBookNodes], PageInBook(id)), false, id);
      } else {
        visit(id);
      }
    }
  }
}

void NodeTable::VisitPopular(KindId kind, absl::FunctionRef<uint32_t(NodeId)> visit) const {
  const auto bound = [&](const Book& book, size_t page) {
    return CeilingFor(kind, page == kBookPages ? book.ceilings : book.page_ceilings[page]);
  };
  int64_t least = 1;
  VisitByCeiling(bound, least, [&](NodeId id) {
    if (degree(id, Direction::kIn) >= least && (kind == 0 || this->kind(id) == kind))
      least = std::max<int64_t>(least, visit(id));
  });
}

void NodeTable::VisitHot(KindId kind, absl::FunctionRef<double(NodeId)> visit) const {
  const auto bound = [&](const Book& book, size_t page) {
    return book.heat_ceilings.empty() ? kNoHeat : CeilingFor(kind, book.heat_ceilings[page]);
  };
  double least_units = 1;  // Below any term's.
  int64_t least = HeatRank(least_units);
  VisitByCeiling(bound, least, [&](NodeId id) {
    if ((kind != 0 && this->kind(id) != kind) || heat(id).units() < least_units) return;
    least_units = std::max(least_units, visit(id));
    least = HeatRank(least_units);
  });
}

NodeTable NodeTable::WithKinds(std::span<const KindId> kinds) const {
  NodeTable table(directed_);
  if (timed_) table.SetHeatEpoch(heat_epoch_);
  for (NodeId id = 0; id < size_; ++id) {
    table.Occupy(id, info(id).key_hash, kinds[id]);
    if (vacant(id)) table.Vacate(id);
    table.SetHidden(id, hidden(id));
    for (const Direction direction : kDirections) {
      if (degree(id, direction) > 0 && (directed_ || direction != Direction::kIn))
        table.SetRow(id, direction, degree(id, direction));
    }
    if (timed_ && edge_count(id) > 0) table.SetHeat(id, heat(id));
  }
  return table;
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
  const size_t index = id % kPageNodes;
  if (direction == Direction::kDismissed) {
    std::vector<uint32_t>& dismissals = OwnTimedPage(id).dismissals;
    dismissals.resize(kPageNodes);
    dismissals[index] = degree;
    return;
  }
  if (timed_) {
    OwnTimedPage(id).timelines[index].Store(0);
    OwnTotals(kind(id)).edge_count += uint64_t{degree} - this->degree(id, direction);
  }
  Page& held = OwnPage(id);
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

void NodeTable::SetHeatEpoch(int64_t epoch) {
  if (!std::exchange(timed_, true)) timed_page_pool_ = std::make_shared<BlockPool>();
  for (KindTotals& totals : totals_) totals.heat = totals.heat.Aged(epoch - heat_epoch_);
  heat_epoch_ = epoch;
}

void NodeTable::RestartHeat(int64_t epoch) {
  for (size_t first = 0; first < size_; first += kBookNodes)
    OwnBook(static_cast<NodeId>(first)).heat_ceilings.clear();
  SetHeatEpoch(epoch);
}

void NodeTable::AddHeat(NodeId id, HeatTerm term, int sign) {
  Heat sums = heat(id);
  sums.Add(heat_epoch_, term, sign);
  SetHeat(id, sums);
}

void NodeTable::SetHeat(NodeId id, Heat heat) {
  TimedPage& held = OwnTimedPage(id);
  if (held.epoch != heat_epoch_) {
    for (Heat& each : held.heats) each = each.Aged(heat_epoch_ - held.epoch);
    held.epoch = heat_epoch_;
  }
  const Heat before = std::exchange(held.heats[id % kPageNodes], heat);
  HeatSums<__uint128_t>& total = OwnTotals(kind(id)).heat;
  total.current += __uint128_t{heat.current} - before.current;
  total.previous += __uint128_t{heat.previous} - before.previous;

  std::vector<HeatCeilings>& ceilings = OwnBook(id).heat_ceilings;
  if (ceilings.empty()) ceilings.assign(kBookPages + 1, {kNoHeat, kNoHeat, kNoHeat, kNoHeat});
  const int64_t rank = HeatRank(heat.units());
  for (HeatCeilings* each : {&ceilings[PageInBook(id)], &ceilings.back()}) {
    int64_t& ceiling = (*each)[kind(id) % each->size()];
    ceiling = std::max(ceiling, rank);
  }
}

// About 128 times the binary logarithm, counted from the start of epoch 0. So ranks compare across
// epochs, and a ceiling never has to be aged.
int64_t NodeTable::HeatRank(double units) const {
  if (units == 0) return kNoHeat;
  return (std::bit_cast<int64_t>(units) >> 45) + heat_epoch_ * Heat::kEpochHalfLives * 128;
}

NodeTable::KindTotals& NodeTable::OwnTotals(KindId kind) {
  if (kind >= totals_.size()) totals_.resize(kind + 1);
  return totals_[kind];
}

NodeTable::TimedPage& NodeTable::OwnTimedPage(NodeId id) {
  return Own(OwnPage(id).timed,
             [this] { return BlockPool::Allocator<TimedPage>(timed_page_pool_); });
}

NodeTable::Book& NodeTable::OwnBook(NodeId id) { return Own(books_[id / kBookNodes]); }

NodeTable::Page& NodeTable::OwnPage(NodeId id) {
  return Own(OwnBook(id).pages[PageInBook(id)], [this] {
    ++copied_pages_;
    return BlockPool::Allocator<Page>(page_pool_);
  });
}

}  // namespace snapgraph
