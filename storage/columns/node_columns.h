#ifndef SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMNS_H_
#define SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMNS_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "storage/columns/column_view.h"
#include "storage/commit/committer.h"

namespace snapgraph {

// Publishes, finds and drops the graphs' columns. Thread-safe; readers never wait for a disk write.
class NodeColumns {
 public:
  // The right to publish what was computed from one revision. It leaves out the rows of nodes that
  // are removed after that. One thread at a time.
  class Writer {
   public:
    // Appends the row of the key at an index.
    using Encoder = absl::FunctionRef<void(size_t, std::string&)>;

    // Atomically makes or replaces a column. `keys` are distinct. ABORTED if the graph was dropped.
    absl::StatusOr<std::shared_ptr<const NodeColumn>> Publish(std::string_view name,
                                                              std::string about,
                                                              std::span<const std::string> keys,
                                                              Encoder encode,
                                                              const Cancellation& cancellation);

    // Publish() then fails unless the column that it replaces has this id.
    void RequireColumn(uint64_t id) { required_column_ = id; }

    // The first half of Publish(): writes the rows, and returns the entry that would switch them
    // in.
    absl::StatusOr<StagedEntry> Stage(std::string_view name, std::string about,
                                      std::span<const std::string> keys, Encoder encode,
                                      const Cancellation& cancellation);

    // RESOURCE_EXHAUSTED if the graph or the disk has no room for a column of this name.
    absl::Status CheckRoom(std::string_view name) const;

   private:
    friend class NodeColumns;
    Writer(NodeColumns& owner, const GraphRecord& graph)
        : owner_(owner),
          graph_(graph.name),
          revision_(graph.revision),
          removals_(owner.committer_.removal_watches(), graph.name, owner.memory_) {}

    NodeColumns& owner_;
    const std::string graph_;
    const uint64_t revision_;
    RemovalWatch removals_;
    std::vector<bool> has_row_;  // For each key that was last staged.
    size_t removals_at_staging_ = 0;
    std::optional<uint64_t> required_column_;
  };

  struct Begun {
    std::shared_ptr<const Snapshot> snapshot;
    std::unique_ptr<Writer> writer;
  };

  NodeColumns(Database& database, Catalog& catalog, Generations& generations, Committer& committer,
              MemoryBudget* memory)
      : database_(database),
        catalog_(catalog),
        generations_(generations),
        committer_(committer),
        memory_(memory) {}

  // Pins the graph's current revision. It waits for the graph's lock.
  absl::StatusOr<Begun> Begin(std::string_view graph);

  // NOT_FOUND if there is no such graph; the view's column is null if it has no such column.
  absl::StatusOr<ColumnView> Pin(std::string_view graph, std::string_view name) const;

  // Returns the column as it was, or null if there was none.
  absl::StatusOr<std::shared_ptr<const NodeColumn>> Drop(std::string_view graph,
                                                         std::string_view name);

 private:
  Database& database_;
  Catalog& catalog_;
  Generations& generations_;
  Committer& committer_;
  MemoryBudget* const memory_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COLUMNS_NODE_COLUMNS_H_
