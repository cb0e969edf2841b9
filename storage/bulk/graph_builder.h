#ifndef SNAPGRAPH_STORAGE_BULK_GRAPH_BUILDER_H_
#define SNAPGRAPH_STORAGE_BULK_GRAPH_BUILDER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "storage/bulk/arc_sorter.h"
#include "storage/bulk/edge_spool.h"
#include "storage/bulk/key_numbers.h"
#include "storage/bulk/key_spool.h"
#include "storage/graph_record.h"
#include "storage/kv/database.h"
#include "storage/kv/keys.h"
#include "storage/nodes/node_table.h"

namespace snapgraph {

struct KeyedEdge {
  std::string_view source;
  std::string_view target;
  float weight = 1;  // Finite and at least 0. At 0 there is no edge, but both nodes are kept.
  EdgeStamp stamp;   // In a timed graph.
};

struct KeyedNode {
  std::string_view key;
  bool hidden = false;
};

// What becomes of a pair of nodes that is listed more than once.
enum class Duplicates {
  kMax,
  kSum,
  kSumEachWay,  // Sums each direction's weights; an undirected edge keeps the larger sum.
};

struct ImportCounts {
  uint64_t rows = 0;
  uint64_t repeats = 0;  // Rows merged into another of the same pair.
  uint64_t zero_weights = 0;
  uint64_t self_loops = 0;
};

// Writes a graph's data under its generation, where nothing refers to it yet. It sets the input
// aside, and at the end numbers the nodes by community and sorts the edges, in `sort_bytes` of
// memory. Each node takes up to 100 bytes until then, whatever its key's length. One thread at a
// time, and no calls after one has failed.
class GraphBuilder {
 public:
  struct Result {
    GraphRecord record;
    NodeTable nodes;
    ImportCounts counts;
  };

  // `record` gives the name, generation, direction, kinds, scale and settings, and whether it is
  // timed; the rest is counted.
  GraphBuilder(Database& database, const GraphRecord& record, Duplicates duplicates,
               size_t sort_bytes);

  // The most that it takes beside the node table, with this many more edges and nodes.
  uint64_t Memory(uint64_t new_edges, uint64_t new_nodes) const;

  absl::Status Add(std::span<const KeyedEdge> edges);
  absl::Status AddNodes(std::span<const KeyedNode> nodes);

  uint64_t nodes() const { return result_.record.nodes; }

  // For the events in the edges' stamps. Call it before Finish().
  void SetEventTypes(EventTypes types) { result_.record.event_types = std::move(types); }

  // Makes the data durable. Call it once.
  absl::StatusOr<Result> Finish(const Cancellation& cancellation);

 private:
  absl::StatusOr<NodeId> Intern(std::string_view key, const KeyDigest& digest);
  absl::StatusOr<std::vector<NodeId>> ChooseIds(const Cancellation& cancellation) const;
  Packing ChoosePacking(bool is_reordered) const;
  absl::Status WriteKeys(std::span<const NodeId> ids, std::vector<IndexedKey> index,
                         const Cancellation& cancellation);
  absl::Status SortEdges(std::span<const NodeId> ids, const Cancellation& cancellation);
  absl::Status AddArcs(ArcSorter& sorter, NodeId source, NodeId target, EdgeValue value) const;
  absl::Status WriteRows(Direction direction, Packing packing, const Cancellation& cancellation);
  absl::Status WriteBlocks(BlockKind kind, std::string (*encode)(const NodeTable&, uint32_t));

  Database& database_;
  const Duplicates duplicates_;
  const size_t sort_bytes_;
  Result result_;
  KeyNumbers numbers_;  // These four know the nodes by their numbers, and not by their ids.
  KeySpool keys_;
  EdgeSpool edges_;
  std::vector<bool> hidden_;
  std::vector<KeyDigest> digests_;
  std::optional<int64_t> latest_time_;  // Absent until an edge has come.
  uint64_t nodes_ahead_ = 0;            // Those that were known by then.
  uint64_t near_edges_ = 0;
  std::unique_ptr<Database::Loader> blocks_;
  ArcSorter out_arcs_;
  ArcSorter in_arcs_;  // Directed graphs only.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_GRAPH_BUILDER_H_
