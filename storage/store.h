#ifndef SNAPGRAPH_STORAGE_STORE_H_
#define SNAPGRAPH_STORAGE_STORE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "base/status.h"
#include "base/worker_pool.h"
#include "storage/graph_builder.h"
#include "storage/snapshot.h"

namespace snapgraph {

struct StoreOptions {
  std::filesystem::path directory;
  size_t cache_bytes = size_t{1024} << 20;  // Rows, keys, ids and RocksDB's blocks together.
  size_t sort_bytes = size_t{128} << 20;    // For each import.
};

// What an import does about a graph of the same name.
enum class IfExists {
  kFail,     // ALREADY_EXISTS.
  kReplace,  // Replaces the revision that the import began at; ABORTED if there is a newer one.
  kForce,    // Replaces whatever is there.
};

struct ImportOptions {
  std::string name;
  bool directed = false;
  std::vector<std::string> kinds;
  std::optional<double> scale;
  Duplicates duplicates = Duplicates::kMax;
  IfExists if_exists = IfExists::kFail;
};

struct ImportResult {
  GraphRecord record;
  ImportCounts counts;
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
    absl::Status Add(std::span<const KeyedEdge> edges) { return builder_.Add(edges); }
    absl::StatusOr<ImportResult> Commit(const Cancellation& cancellation);

   private:
    friend class Store;
    Import(Store& store, const ImportOptions& options, uint64_t base_revision);

    Store& store_;
    const IfExists if_exists_;
    const uint64_t base_revision_;
    const std::shared_ptr<Generation> generation_;
    GraphBuilder builder_;
  };

  // Opens or creates the store, and sweeps up after imports that a crash cut short. Damage to a
  // graph's data does not stop it: Pin() reports that graph's error, and it can be dropped or
  // replaced.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const StoreOptions& options);

  // The graph's current revision, or NOT_FOUND.
  absl::StatusOr<std::shared_ptr<const Snapshot>> Pin(std::string_view name) const;

  // Up to `limit` graphs whose names sort after `after`, in order.
  std::vector<GraphRecord> List(std::string_view after, size_t limit) const;

  absl::StatusOr<std::unique_ptr<Import>> BeginImport(const ImportOptions& options);

  // Returns the graph as it last was. Its disk space is freed once its snapshots are released.
  absl::StatusOr<GraphRecord> Drop(std::string_view name);

  uint64_t database_reads() const { return database_->reads(); }

 private:
  struct Entry {
    GraphRecord record;
    std::shared_ptr<Generation> generation;
    absl::StatusOr<std::shared_ptr<const Snapshot>> snapshot;
  };

  Store(const StoreOptions& options, std::unique_ptr<Database> database);

  absl::Status Load();
  absl::Status SweepOrphans();
  std::shared_ptr<const Snapshot> NewSnapshot(const GraphRecord& record, NodeTable nodes,
                                              std::shared_ptr<Generation> generation);
  std::optional<Entry> Lookup(std::string_view name) const;
  absl::StatusOr<uint64_t> LastRevision(std::string_view name);
  absl::StatusOr<GraphRecord> Publish(const Import& import, GraphRecord record, NodeTable nodes);

  const size_t sort_bytes_;
  const std::unique_ptr<Database> database_;
  RingCache row_cache_;
  IdCache id_cache_;
  WorkerPool janitor_;
  std::atomic<GenerationId> next_generation_ = 1;
  std::mutex write_mutex_;    // Held through a catalog change, disk write included.
  mutable std::mutex mutex_;  // Guards graphs_, briefly.
  std::map<std::string, Entry, std::less<>> graphs_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_STORE_H_
