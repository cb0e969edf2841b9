#ifndef SNAPGRAPH_STORAGE_BULK_GRAPH_IMPORT_H_
#define SNAPGRAPH_STORAGE_BULK_GRAPH_IMPORT_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "storage/bulk/graph_builder.h"
#include "storage/commit/committer.h"

namespace snapgraph {

// What an import does about a graph of the same name. A graph that replaces another keeps its
// hidden keys, its attributes, its request ids and its settings.
enum class IfExists {
  kFail,     // ALREADY_EXISTS.
  kReplace,  // Replaces the base revision; ABORTED if the graph has changed since.
  kForce,    // Replaces whatever is there.
};

struct ImportOptions {
  bool operator==(const ImportOptions&) const = default;

  std::string name;
  bool directed = false;
  std::vector<std::string> kinds;
  std::optional<double> scale;
  bool timed = false;
  Duplicates duplicates = Duplicates::kMax;
  IfExists if_exists = IfExists::kFail;
  bool dry_run = false;                   // Commit() counts, and keeps nothing.
  std::optional<uint64_t> base_revision;  // 0 for no graph. By default, as BeginImport() finds it.
};

struct ImportResult {
  GraphRecord record;
  ImportCounts counts;
  // If the kinds changed, the replaced graph's hidden keys that the input lacks. They stay hidden,
  // but their nodes have probably been given other keys.
  uint64_t hidden_of_other_kinds = 0;
};

// A graph being imported. Nothing of it shows until Commit() succeeds, and dropping it before then
// discards it. One thread at a time, and no calls after one has failed.
class GraphImport {
 public:
  // The store's parts, which must outlive it, and its limits.
  struct Environment {
    Database& database;
    Catalog& catalog;
    Generations& generations;
    Committer& committer;
    MemoryBudget* memory = nullptr;
    size_t sort_bytes = 0;
    uint64_t max_nodes = 0;
  };

  static absl::StatusOr<std::unique_ptr<GraphImport>> Begin(const Environment& environment,
                                                            ImportOptions options);

  absl::Status Add(std::span<const KeyedEdge> edges);
  absl::Status AddNodes(std::span<const KeyedNode> nodes);
  // The attributes must be valid. They are held in memory until the commit.
  absl::Status AddAttributes(NodeAttributes node);

  // The graph gets this valid field, unless it comes to have one of that name.
  absl::Status AddField(const Field& field);

  void SetEventTypes(EventTypes types) { builder_.SetEventTypes(std::move(types)); }
  absl::StatusOr<ImportResult> Commit(const Cancellation& cancellation);

  // The first half of Commit(): makes the data durable, and returns the entry that would switch it
  // in.
  absl::StatusOr<StagedEntry> Stage(const Cancellation& cancellation);

  uint64_t memory_asked() const { return memory_.most_asked() + attribute_memory_.most_asked(); }
  uint64_t base_revision() const { return *options_.base_revision; }

 private:
  GraphImport(const Environment& environment, ImportOptions options, Build build,
              const GraphSettings& settings);

  // Call it before so many edges and nodes come.
  absl::Status MakeRoom(uint64_t new_edges, uint64_t new_nodes);
  absl::Status CheckNodes() const;
  absl::StatusOr<Committed> Try(StagedEntry& staged) const;

  const Environment environment_;
  const ImportOptions options_;
  const std::shared_ptr<const Database::View> view_;  // Makes a later purge wait for our files.
  Build build_;
  MemoryReservation memory_;
  MemoryReservation attribute_memory_{environment_.memory};
  GraphBuilder builder_;
  ImportCounts counts_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_GRAPH_IMPORT_H_
