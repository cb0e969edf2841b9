#ifndef SNAPGRAPH_STORAGE_BUFFER_EDIT_LOG_H_
#define SNAPGRAPH_STORAGE_BUFFER_EDIT_LOG_H_

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "storage/buffer/append_only_array.h"
#include "storage/cache/ring_cache.h"
#include "storage/kv/keys.h"
#include "storage/rows/row_codec.h"

namespace snapgraph {

// Where the cache held a row, or its timeline, just before one of the row's edits.
struct CachedVersion {
  RingCache::Position position;
  uint32_t degree;
  bool is_timeline;
};

// The edits to a graph's rows that are not yet written back, as a list for each row, newest first.
// An edit sets an edge to a value, so it does no harm to apply one that a row already has.
//
// A revision sees the edits up to the log's size at its commit. One thread at a time adds edits,
// while any number read without a lock.
class EditLog {
 public:
  // `degree` is the row's before the edit. A reader can start from a `cached` version.
  void Add(RowId row, uint32_t degree, RowEdit edit, std::span<const CachedVersion> cached = {});

  // These two are for the thread that adds.
  uint32_t size() const { return links_.size(); }
  uint64_t bytes() const;

  // Passes the row's edits and cached versions among the first `size` to `visit`, newest first,
  // until it returns false. Returns whether it came to the end.
  template <class Visit>
  bool Walk(RowId row, uint32_t size, Visit&& visit) const {
    for (uint32_t index = Newest(row); index < kEndOfLongRow; index = links_[index].previous) {
      if (index >= size) continue;
      const Link& link = links_[index];
      const bool goes_on = link.neighbor == kVersionMark
                               ? visit(versions_[std::bit_cast<uint32_t>(link.weight)])
                               : visit(EditAt(index));
      if (!goes_on) return false;
    }
    return true;
  }

  bool HasEdits(RowId row) const { return Newest(row) < kEndOfLongRow; }

  // Whether a row with edits had more than one chunk's neighbours before the first of them.
  bool WasLong(RowId row) const;

  // Appends the rows that have edits. Nothing may be added meanwhile.
  void ListRows(std::vector<RowId>& rows) const;

  [[gnu::always_inline]] void Prefetch(RowId row) const {
    if (const Heads* heads = HeadsOf(row)) __builtin_prefetch(&(*heads)[Home(*heads, row.node)]);
  }

 private:
  // An open-addressing table of a node above one more than the index of its newest link.
  using Heads = std::vector<std::atomic<uint64_t>>;

  // If the weight is negated, the next link's first 8 bytes are the edit's stamp.
  struct Link {
    uint32_t previous;
    NodeId neighbor;  // Or kVersionMark, and the version's index in the bits of the weight.
    float weight;
  };

  // Readers may still be using the smaller tables, which hold all that they can see.
  struct HeadTables {
    std::atomic<Heads*> current = nullptr;
    std::vector<std::unique_ptr<Heads>> all;
    size_t rows = 0;
  };

  static constexpr NodeId kVersionMark = ~NodeId{0};
  static constexpr uint32_t kEndOfShortRow = ~uint32_t{0};
  static constexpr uint32_t kEndOfLongRow = kEndOfShortRow - 1;

  static size_t Home(const Heads& heads, NodeId node) {
    return (node * uint64_t{0x9E3779B97F4A7C15}) >> (64 - std::countr_zero(heads.size()));
  }
  static size_t Probe(const Heads& heads, NodeId node);

  const Heads* HeadsOf(RowId row) const {
    return heads_[static_cast<size_t>(row.direction)].current.load(std::memory_order_acquire);
  }
  RowEdit EditAt(uint32_t index) const {
    const Link& link = links_[index];
    if (link.weight >= 0) return {link.neighbor, {link.weight}};
    const Link& next = links_[index + 1];
    return {link.neighbor,
            {-link.weight, std::bit_cast<EdgeStamp>(std::array{next.previous, next.neighbor})}};
  }

  uint32_t Newest(RowId row) const;
  static void Grow(HeadTables& tables);

  std::array<HeadTables, kDirections.size()> heads_;
  AppendOnlyArray<Link> links_;
  AppendOnlyArray<CachedVersion> versions_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BUFFER_EDIT_LOG_H_
