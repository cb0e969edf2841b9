#ifndef SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMNS_H_
#define SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMNS_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "storage/commit/catalog.h"

namespace snapgraph {

// Some bytes for each of a graph's nodes, by key: a model's vectors, or features. It has a
// generation of its own, so it outlives a replace of the graph. A node's row goes when the node is
// removed, in the same write.
struct NodeColumn {
  std::string name;
  uint64_t rows = 0;  // As published.
  std::string about;  // Opaque here. It must not name nodes.
  std::shared_ptr<Generation> generation;
};

// A column with one revision of its graph. It may have rows of nodes that a replace took away.
// Thread-safe.
struct ColumnView {
  // Visits the index and the row of each key that has one.
  absl::Status Get(std::span<const std::string_view> keys,
                   absl::FunctionRef<absl::Status(size_t, std::string_view)> visit) const;

  // Visits each key and its row, in no set order.
  absl::Status Scan(Database::View::EntryVisitor visit) const;

  std::shared_ptr<const Snapshot> snapshot;  // Released last, as its view must be.
  std::shared_ptr<const NodeColumn> column;
};

// Every graph's columns, by name. Thread-safe; readers never wait for a disk write.
class NodeColumns {
 public:
  static constexpr size_t kMostPerGraph = 100;

  // The right to publish what was computed from one revision. It notes the nodes that are removed
  // after that, and leaves their rows out. One thread at a time.
  class Writer {
   public:
    // Appends the row of the key at an index.
    using Encoder = absl::FunctionRef<void(size_t, std::string&)>;

    Writer(const Writer&) = delete;
    ~Writer();

    // Atomically makes or replaces a column. `keys` are distinct. ABORTED if the graph was dropped.
    absl::StatusOr<std::shared_ptr<const NodeColumn>> Publish(std::string_view name,
                                                              std::string about,
                                                              std::span<const std::string> keys,
                                                              Encoder encode,
                                                              const Cancellation& cancellation);

    // RESOURCE_EXHAUSTED if the graph has no room for a column of this name.
    absl::Status CheckRoom(std::string_view name) const;

   private:
    friend class NodeColumns;
    Writer(NodeColumns& owner, const GraphRecord& graph)
        : owner_(owner), graph_(graph.name), revision_(graph.revision) {}

    absl::Status CheckNotDropped() const;

    NodeColumns& owner_;
    const std::string graph_;
    const uint64_t revision_;
    absl::flat_hash_set<std::string> removed_;  // Guarded by the graph's turn.
  };

  struct Begun {
    std::shared_ptr<const Snapshot> snapshot;
    std::unique_ptr<Writer> writer;
  };

  NodeColumns(Database& database, Catalog& catalog, Generations& generations)
      : database_(database), catalog_(catalog), generations_(generations) {}

  // Call it once, before the generations start.
  absl::Status Load();

  // Pins the graph's current revision. It waits for the graph's turn.
  absl::StatusOr<Begun> Begin(std::string_view graph);

  // NOT_FOUND if there is no such graph; the view's column is null if it has no such column.
  absl::StatusOr<ColumnView> Pin(std::string_view graph, std::string_view name) const;

  // In order of name.
  std::vector<std::shared_ptr<const NodeColumn>> List(std::string_view graph) const;

  // Returns the column as it was, or null if there was none.
  absl::StatusOr<std::shared_ptr<const NodeColumn>> Drop(std::string_view graph,
                                                         std::string_view name);

  // The rest are for the store. These two commit as the turn does, and change the columns to match.
  absl::Status CommitRemovals(Catalog::GraphWriteLock& turn, std::shared_ptr<const Revision> next,
                              std::vector<Database::Change> changes,
                              std::span<const std::string_view> removed);
  absl::Status CommitDrop(Catalog::GraphWriteLock& turn, std::vector<Database::Change> changes);

  // Deletes the rows of nodes that the graph lacks.
  absl::Status DeleteStrays(std::string_view graph, const Cancellation& cancellation);

 private:
  using Name = std::pair<std::string, std::string>;  // The graph's, and the column's.

  std::shared_ptr<const NodeColumn> Find(std::string_view graph, std::string_view name) const;
  void Replace(std::string_view graph, std::string_view name,
               std::shared_ptr<const NodeColumn> next);

  Database& database_;
  Catalog& catalog_;
  Generations& generations_;
  mutable std::mutex mutex_;
  std::map<Name, std::shared_ptr<const NodeColumn>> columns_;
  std::set<Writer*> writers_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMNS_H_
