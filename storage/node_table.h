#ifndef SNAPGRAPH_STORAGE_NODE_TABLE_H_
#define SNAPGRAPH_STORAGE_NODE_TABLE_H_

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "graph/node.h"
#include "storage/graph_record.h"
#include "storage/ring_cache.h"

namespace snapgraph {

// Nodes' keys and degrees are stored, and their keys cached, in blocks of this many.
inline constexpr size_t kBlockNodes = 64;

// All that stays in memory of one revision's nodes, at about 21 bytes each: key hash, degree, kind,
// and where in the cache the row was last put.
//
// Revisions share pages, and copy one to change it. A cache position lives in the page beside the
// degree it belongs to, so each revision finds its own rows and the cache is never invalidated.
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
  NodeTable(NodeTable&&) = default;
  NodeTable& operator=(NodeTable&&) = default;

  // A table for the next revision. This one must not change afterwards.
  NodeTable Fork() const;

  size_t size() const { return size_; }
  const NodeInfo& info(NodeId id) const { return page(id).infos[id % kPageNodes]; }
  KindId kind(NodeId id) const { return page(id).kinds[id % kPageNodes]; }
  const Slot& row(NodeId id) const { return page(id).rows[id % kPageNodes]; }
  const Slot& key_block(NodeId id) const { return page(id).keys[id % kPageNodes / kBlockNodes]; }

  NodeId Append(uint64_t key_hash, KindId kind);

  // Records that the node's row has changed, and now has `degree` neighbours.
  void SetRow(NodeId id, uint32_t degree);

 private:
  static constexpr size_t kPageNodes = 256;

  struct Page {
    std::array<NodeInfo, kPageNodes> infos;
    std::array<KindId, kPageNodes> kinds{};
    std::array<Slot, kPageNodes> rows;
    std::array<Slot, kPageNodes / kBlockNodes> keys;
  };
  static_assert(sizeof(Page) <= 22 * kPageNodes);

  const Page& page(NodeId id) const { return *pages_[id / kPageNodes]; }
  Page& OwnPage(NodeId id);

  std::vector<std::shared_ptr<Page>> pages_;
  std::vector<bool> owned_;  // Whether this table made the page, and so may change it.
  size_t size_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_NODE_TABLE_H_
