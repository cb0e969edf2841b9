#ifndef SNAPGRAPH_STORAGE_STORE_H_
#define SNAPGRAPH_STORAGE_STORE_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/bulk/graph_builder.h"
#include "storage/columns/node_columns.h"
#include "storage/commit/batch.h"
#include "storage/commit/catalog.h"
#include "storage/local/job_log.h"
#include "storage/local/signature_history.h"
#include "storage/snapshot.h"

namespace snapgraph {

inline constexpr std::string_view kStoreFormat = "1";
inline constexpr const char* kDatabaseFolder = "rocksdb";  // In the store's directory.

struct StoreOptions {
  std::filesystem::path directory;
  size_t cache_bytes = size_t{1024} << 20;  // Rows, keys, ids and RocksDB's blocks together.
  size_t sort_bytes = size_t{128} << 20;    // For each import.
  uint64_t max_import_nodes = kMaxNodes;
  bool read_only = false;  // It must exist, and no file of it changes. Results are not kept.
  bool direct_reads = false;
  MemoryBudget* memory = nullptr;  // For imports and commits. It must outlive the store.
  std::function<std::chrono::system_clock::time_point()> clock = std::chrono::system_clock::now;
};

// What an import does about a graph of the same name. A graph that replaces another keeps its
// hidden keys and its request ids.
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

// Named graphs in one directory. Each change is atomic, and durable before it is visible. A name's
// revision only ever rises, even across a drop. Thread-safe; readers never wait for a disk write.
// The store must outlive its snapshots and imports.
class Store {
 public:
  // A graph being imported. Nothing of it shows until Commit() succeeds, and dropping it before
  // then discards it. One thread at a time, and no calls after one has failed.
  class Import {
   public:
    absl::Status Add(std::span<const KeyedEdge> edges);
    absl::Status AddNodes(std::span<const KeyedNode> nodes);
    absl::StatusOr<ImportResult> Commit(const Cancellation& cancellation);

    uint64_t base_revision() const { return *options_.base_revision; }

   private:
    friend class Store;
    Import(Store& store, ImportOptions options, std::shared_ptr<Generation> generation,
           MemoryReservation memory);

    // Call it before up to this many new nodes come.
    absl::Status ReserveMemory(uint64_t new_nodes);
    absl::Status CheckNodes() const;
    absl::StatusOr<ImportResult> SwitchIn(GraphBuilder::Result built,
                                          const Cancellation& cancellation);

    Store& store_;
    const ImportOptions options_;
    const std::shared_ptr<const Database::View> view_;  // Makes a later purge wait for our files.
    const std::shared_ptr<Generation> generation_;
    MemoryReservation memory_;
    GraphBuilder builder_;
  };

  // Opens or creates the store, and sweeps up after imports that a crash cut short. Damage to a
  // graph's data does not stop it: Pin() reports that graph's error, and it can be dropped, or
  // replaced if its hidden keys and receipts can be read.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const StoreOptions& options);

  // The same on a database of the caller's, instead of the one in `options.directory`.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const StoreOptions& options,
                                                     std::unique_ptr<Database> database);

  // The graph's current revision, or NOT_FOUND.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Pin(std::string_view name) const {
    return catalog_.Pin(name);
  }

  // Up to `limit` graphs whose names sort after `after`, in order.
  std::vector<GraphRecord> List(std::string_view after, size_t limit) const {
    return catalog_.List(after, limit);
  }

  absl::StatusOr<std::unique_ptr<Import>> BeginImport(ImportOptions options);

  // Applies the batches in order, in one commit, and returns an outcome for each. One that fails
  // leaves no trace and does not affect the others. Requires valid keys and weights.
  std::vector<absl::StatusOr<Receipt>> Write(std::string_view name,
                                             std::span<const Batch* const> batches);

  // Returns once no file holds anything that was removed from this graph before the call, or
  // anything of a graph that was dropped or replaced. It waits for every older snapshot and import,
  // and rewrites the graph and its columns. NOT_FOUND for a name that was never used.
  absl::Status Purge(std::string_view name, const Cancellation& cancellation);

  // Its columns go too. Returns the graph as it last was. Its disk space is freed once its
  // snapshots are released.
  absl::StatusOr<GraphRecord> Drop(std::string_view name);

  SignatureHistory& signature_history() { return signature_history_; }
  NodeColumns& columns() { return columns_; }
  const NodeColumns& columns() const { return columns_; }
  JobLog& job_log() { return job_log_; }

  Database& database() { return *database_; }
  const RingCache& row_cache() const { return row_cache_; }
  uint64_t database_reads() const { return database_->reads(); }

 private:
  Store(const StoreOptions& options, std::unique_ptr<Database> database);

  size_t CommitPrefix(Catalog::GraphWriteLock& turn, std::span<const Batch* const> batches,
                      std::span<absl::StatusOr<Receipt>> outcomes);

  const StoreOptions options_;
  const std::unique_ptr<Database> database_;
  RingCache row_cache_;
  IdCache id_cache_;
  Generations generations_;
  Catalog catalog_;
  SignatureHistory signature_history_{*database_, catalog_};
  NodeColumns columns_{*database_, catalog_, generations_};
  JobLog job_log_{*database_};
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_STORE_H_
