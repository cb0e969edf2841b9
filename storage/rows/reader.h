#ifndef SNAPGRAPH_STORAGE_ROWS_READER_H_
#define SNAPGRAPH_STORAGE_ROWS_READER_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "graph/local_graph.h"
#include "graph/row.h"
#include "storage/rows/chunks.h"
#include "storage/rows/row_codec.h"
#include "storage/rows/row_fetcher.h"
#include "storage/snapshot.h"

namespace snapgraph {

// Reads a snapshot's nodes through the cache; a DirectionalGraph. What is cached is read without a
// lock and without RocksDB, and what is not is fetched and cached.
//
// A reader pins the cache, so make one for a piece of work and do not keep it idle. One thread at a
// time. The snapshot must outlive it.
class Reader {
 public:
  explicit Reader(const Snapshot& snapshot, WalkDirection direction = WalkDirection::kOut)
      : snapshot_(snapshot),
        nodes_(snapshot.nodes),
        direction_(snapshot.record.directed ? direction : WalkDirection::kOut),
        pin_(snapshot.row_cache) {}

  WalkDirection direction() const { return direction_; }  // kOut in an undirected graph.

  size_t node_count() const { return nodes_.size(); }  // Vacant ids count.
  const NodeInfo& node(NodeId id) const { return nodes_.info(id); }

  // How many edges a walk can leave the node by, and how many it can arrive by.
  DegreeRange degree_range(NodeId id) const { return DegreeRangeOf(id, Direction::kOut); }
  DegreeRange arrival_range(NodeId id) const { return DegreeRangeOf(id, Direction::kIn); }

  // The rows are valid until the next call of a method that is not const.
  absl::Status ReadRows(std::span<const NodeId> nodes, std::span<Row> rows);

  // One row, which it caches however few its edits are. Requires a walk of kOut.
  absl::StatusOr<Row> CacheLatest(NodeId id);

  // Absent if the graph has no such node.
  absl::StatusOr<std::optional<NodeId>> Find(std::string_view key) const;

  // The same for many keys, whose misses are fetched together.
  absl::StatusOr<std::vector<std::optional<NodeId>>> FindAll(
      std::span<const std::string_view> keys) const;

  // Empty for a vacant id.
  absl::StatusOr<std::string> Key(NodeId id);

  // The stored block that holds the node's key, valid as long as a row.
  absl::StatusOr<std::string_view> KeyBlock(NodeId id);

 private:
  DegreeRange DegreeRangeOf(NodeId id, Direction side) const;
  void UpdateCachedVersions(std::span<const NodeId> nodes, std::span<Row> rows);
  absl::Status FetchMisses(std::span<const NodeId> nodes, std::span<Row> rows);
  absl::Status ReadWalkRows(std::span<const NodeId> nodes, std::span<Row> rows);
  absl::Status FetchWalkMisses(std::span<const NodeId> nodes, std::span<Row> rows);

  const Snapshot& snapshot_;
  const NodeTable& nodes_;
  const WalkDirection direction_;
  RingCache::Pin pin_;
  bool always_caches_ = false;
  std::vector<size_t> misses_;
  std::vector<RowEdit> edits_;
  RowFetcher fetcher_{snapshot_};
  DecodedRow decoded_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ROWS_READER_H_
