#ifndef SNAPGRAPH_STORAGE_NODES_NODE_TABLE_H_
#define SNAPGRAPH_STORAGE_NODES_NODE_TABLE_H_

#include <array>
#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/block_pool.h"
#include "graph/heat.h"
#include "graph/local_graph.h"
#include "graph/node.h"
#include "storage/cache/ring_cache.h"
#include "storage/graph_record.h"

namespace snapgraph {

// Nodes' keys and degrees are stored, and their keys cached, in blocks of this many.
inline constexpr size_t kBlockNodes = 64;

// All that stays in memory of one revision's nodes, in under 24 bytes each: key hash, degrees,
// kind, flags, and where in the cache the row was last put. An id whose node was removed is vacant
// until a new node takes it. Walks against a directed graph's edges, or both ways, each add 8 bytes
// a node in the pages that they visit. A timed graph adds 24, for the heat and the timeline's
// place.
//
// Nodes lie in pages, and pages in books. Revisions share both, and copy one to change it. A cache
// position lives in the page beside the degree it belongs to, so each revision finds its own rows
// and the cache is never invalidated.
//
// Const methods are thread-safe, also while a fork of the table is being changed.
class NodeTable {
 public:
  // A position in the cache, which any reader of the revision may fill in.
  class Slot {
   public:
    Slot() = default;
    Slot(const Slot& other) : position_(other.Load()) {}

    RingCache::Position Load() const { return position_.load(std::memory_order_acquire); }
    void Store(RingCache::Position position) const {
      position_.store(position, std::memory_order_release);
    }

   private:
    mutable std::atomic<RingCache::Position> position_ = 0;
  };

  NodeTable() = default;
  explicit NodeTable(bool directed) : directed_(directed) {}
  NodeTable(NodeTable&&) = default;
  NodeTable& operator=(NodeTable&&) = default;

  // A table for the next revision. This one must not change, and must outlive the fork's changes.
  NodeTable Fork() const;

  // What its changes have taken since the fork.
  size_t copied_bytes() const {
    return copied_pages_ * (sizeof(Page) + (timed_ ? sizeof(TimedPage) : 0));
  }

  size_t hidden_without_kind() const { return hidden_without_kind_; }

  bool directed() const { return directed_; }
  size_t size() const { return size_; }  // The number of ids, vacant ones included.

  const NodeInfo& info(NodeId id) const { return page(id).infos[id % kPageNodes]; }
  KindId kind(NodeId id) const { return page(id).kinds[id % kPageNodes]; }
  bool hidden(NodeId id) const { return page(id).hidden[id % kPageNodes]; }
  bool vacant(NodeId id) const { return page(id).vacant[id % kPageNodes]; }
  const Slot& row(NodeId id) const { return page(id).rows[id % kPageNodes]; }
  const Slot& key_block(NodeId id) const { return page(id).keys[id % kPageNodes / kBlockNodes]; }

  // Where the row for a walk of kIn or kBoth was last put.
  const Slot& walk_row(NodeId id, WalkDirection direction) const {
    return page(id).walk_rows[direction == WalkDirection::kIn ? 0 : 1].Get(id % kPageNodes);
  }

  // In an undirected graph, kOut and kIn are the same.
  uint32_t degree(NodeId id, Direction direction) const;
  uint32_t edge_count(NodeId id) const {
    return info(id).degree + (directed_ ? degree(id, Direction::kIn) : 0);
  }

  // The rest of this group is for timed graphs. Heats are as of heat_epoch().
  const Slot& timeline(NodeId id) const { return timed_page(id).timelines[id % kPageNodes]; }
  int64_t heat_epoch() const { return heat_epoch_; }
  Heat heat(NodeId id) const {
    const TimedPage& held = timed_page(id);
    return held.heats[id % kPageNodes].Aged(heat_epoch_ - held.epoch);
  }

  // The sums over all nodes of one kind.
  struct KindTotals {
    HeatSums<__uint128_t> heat;
    uint64_t edge_count = 0;
  };
  KindTotals totals(KindId kind) const {
    return kind < totals_.size() ? totals_[kind] : KindTotals();
  }

  // As VisitPopular(), by the units of their heat.
  void VisitHot(KindId kind, absl::FunctionRef<double(NodeId)> visit) const;

  std::optional<NodeId> FirstVacant() const;

  // Finds the nodes of highest in-degree without a full scan. It visits nodes of `kind` (0 for
  // any), likely ones first; `visit` returns the least in-degree that is still of interest, and no
  // node at or above that is missed. Nodes without in-edges are left out.
  void VisitPopular(KindId kind, absl::FunctionRef<uint32_t(NodeId)> visit) const;

  // Puts a node without edges at `id`, which is size() or vacant.
  void Occupy(NodeId id, uint64_t key_hash, KindId kind);

  // The node must have no edges, and must not be hidden.
  void Vacate(NodeId id);

  // Records that a row has changed, and now has `degree` neighbours.
  void SetRow(NodeId id, Direction direction, uint32_t degree);

  void SetHidden(NodeId id, bool hidden);

  // The same nodes with other kinds, one for each id, and with nothing in the cache.
  NodeTable WithKinds(std::span<const KindId> kinds) const;

  // Makes the table one of a timed graph whose latest event is of this epoch, and no earlier one.
  void SetHeatEpoch(int64_t epoch);
  // The same for any epoch, while no node has heat.
  void RestartHeat(int64_t epoch);
  // Adds the term of an edge at the node, or with a `sign` of -1 takes it back.
  void AddHeat(NodeId id, HeatTerm term, int sign);
  void SetHeat(NodeId id, Heat heat);

 private:
  static constexpr size_t kPageNodes = 256;
  static constexpr size_t kBookPages = 256;
  static constexpr size_t kBookNodes = kBookPages * kPageNodes;

  // A page's slots, which are allocated when a reader first asks for one.
  class LazySlots {
   public:
    LazySlots() = default;
    LazySlots(const LazySlots& other);
    ~LazySlots() { delete slots_.load(std::memory_order_relaxed); }

    const Slot& Get(size_t index) const;
    void Clear(size_t index);

   private:
    using Slots = std::array<Slot, kPageNodes>;

    mutable std::atomic<Slots*> slots_ = nullptr;
  };

  struct TimedPage {
    int64_t epoch = 0;  // Of its heats.
    std::array<Slot, kPageNodes> timelines;
    std::array<Heat, kPageNodes> heats;
    std::vector<uint32_t> dismissals;  // Empty while they are all 0.
  };

  struct Page {
    std::shared_ptr<TimedPage> timed;  // Null until a node of a timed graph has an edge.
    std::array<NodeInfo, kPageNodes> infos;
    std::array<Slot, kPageNodes> rows;
    std::array<LazySlots, 2> walk_rows;
    std::array<Slot, kPageNodes / kBlockNodes> keys;
    std::array<KindId, kPageNodes> kinds{};
    std::bitset<kPageNodes> hidden;
    std::bitset<kPageNodes> vacant;
    std::array<uint16_t, kPageNodes> in_degrees{};  // The low halves; directed graphs only.
    std::vector<uint16_t> in_degree_highs;          // Empty while they are all 0.
  };

  // Bounds on the in-degrees in a page or a book, by kind modulo their number. They never fall.
  using Ceilings = std::array<uint32_t, 4>;

  using HeatCeilings = std::array<int64_t, 4>;  // The same for HeatRank().

  struct Book {
    std::array<std::shared_ptr<Page>, kBookPages> pages;
    std::array<Ceilings, kBookPages> page_ceilings{};
    Ceilings ceilings{};
    std::bitset<kBookPages> vacancies;
    std::vector<HeatCeilings> heat_ceilings;  // Each page's and then its own, or none.
  };
  static_assert((sizeof(Page) + 32) * kBookPages + sizeof(Book) < 24 * kBookNodes);

  static const TimedPage kIdlePage;  // Stands for the pages whose nodes have no edges.

  NodeTable(const NodeTable&) = default;

  static size_t PageInBook(NodeId id) { return id / kPageNodes % kBookPages; }
  const Page& page(NodeId id) const { return *books_[id / kBookNodes]->pages[PageInBook(id)]; }
  const TimedPage& timed_page(NodeId id) const {
    const TimedPage* held = page(id).timed.get();
    return held != nullptr ? *held : kIdlePage;
  }

  // Visits each id in the pages whose bound is at least `least`, from the highest bound down.
  // `bound(book, page)` is the book's own for the page kBookPages. A visit may raise `least`.
  template <class Bound, class Visit>
  void VisitByCeiling(Bound bound, const int64_t& least, Visit visit) const;
  int64_t HeatRank(double units) const;

  TimedPage& OwnTimedPage(NodeId id);
  KindTotals& OwnTotals(KindId kind);
  Book& OwnBook(NodeId id);
  Page& OwnPage(NodeId id);
  void Reset(NodeId id, NodeInfo info, KindId kind, bool vacant);

  std::shared_ptr<BlockPool> page_pool_ = std::make_shared<BlockPool>();  // Pushes read at random.
  std::shared_ptr<BlockPool> timed_page_pool_;
  std::vector<std::shared_ptr<Book>> books_;
  std::vector<KindTotals> totals_;
  int64_t heat_epoch_ = 0;
  size_t size_ = 0;
  size_t copied_pages_ = 0;
  size_t hidden_without_kind_ = 0;
  bool directed_ = false;
  bool timed_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_NODES_NODE_TABLE_H_
