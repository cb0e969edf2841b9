#ifndef SNAPGRAPH_STORAGE_STORE_H_
#define SNAPGRAPH_STORAGE_STORE_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/buffer/write_back_thread.h"
#include "storage/bulk/graph_import.h"
#include "storage/bulk/shipment.h"
#include "storage/columns/node_columns.h"
#include "storage/commit/batch.h"
#include "storage/commit/catalog.h"
#include "storage/commit/committer.h"
#include "storage/local/job_log.h"
#include "storage/local/signature_history.h"
#include "storage/snapshot.h"

namespace snapgraph {

inline constexpr const char* kDatabaseFolder = "rocksdb";  // In the store's directory.

struct StoreOptions {
  std::filesystem::path directory;
  size_t cache_bytes = size_t{1024} << 20;  // Rows, keys, ids and RocksDB's blocks together.
  size_t sort_bytes = size_t{128} << 20;    // For each import.
  size_t buffer_bytes = size_t{64} << 20;   // For all writes that are not yet written back.
  uint64_t max_import_nodes = kMaxNodes;
  bool read_only = false;  // It must exist, and no file of it changes. Results are not kept.
  bool direct_reads = false;

  MemoryBudget* memory = nullptr;  // For imports and commits. It must outlive the store.
  StoreClock clock = std::chrono::system_clock::now;
};

// Named graphs in one directory. Each change is atomic, and durable before it is visible. A name's
// revision only ever rises, even across a drop. Thread-safe; readers never wait for a disk write.
// The store must outlive its snapshots and imports.
class Store {
 public:
  using Import = GraphImport;

  // Opens or creates the store, migrates an older format, replays the log, and erases what a crash
  // left of imports. Damage to a graph's data does not stop it: Pin() reports that graph's error,
  // and it can be dropped, or replaced if its hidden keys and receipts can be read.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const StoreOptions& options);

  // The same on a database of the caller's, instead of the one in `options.directory`.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const StoreOptions& options,
                                                     std::unique_ptr<Database> database);

  // The graph's current revision, or a leased one; see Catalog::Pin().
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

  // If removals have left the graph no recent edge, scans it and takes its latest time back.
  // Write() does so too, but in a second commit, which a crash or a full disk may prevent.
  absl::Status SettleLatestTime(std::string_view name);

  // Changes the settings that `change` has, which must be in range. Returns the graph with them.
  absl::StatusOr<GraphRecord> Configure(std::string_view name,
                                        const records::LogEntry::Configure& change);

  // Returns once no file holds anything that was removed from this graph before the call, or
  // anything of a graph that was dropped or replaced. It waits for every older snapshot and import,
  // and rewrites the graph and its columns. NOT_FOUND for a name that was never used.
  absl::Status Purge(std::string_view name, const Cancellation& cancellation);

  // The check that Purge() begins with.
  absl::Status CheckNameWasUsed(std::string_view name);

  // Its columns go too. Returns the graph as it last was. Its disk space is freed once its
  // snapshots are released.
  absl::StatusOr<GraphRecord> Drop(std::string_view name);

  // As SignatureHistory::Put(), on every store that shares the log.
  absl::Status KeepSignature(std::string_view graph, std::string_view topic,
                             const SignatureHistory::Item& item);

  // As in rows/cache_refill.h.
  void RefillCache(const Cancellation& cancellation) const;

  // For a cluster: what it passes its entries and builds to.
  Committer& committer() { return committer_; }
  absl::StatusOr<std::unique_ptr<BuildReceiver>> ReceiveBuild(GenerationId id) {
    return BuildReceiver::Begin(*database_, generations_, options_.memory, id);
  }

  // What would begin a cluster's log with this store as it is. Nothing may be changing it.
  absl::StatusOr<records::Founding> DescribeForFounding();

  Leases& leases() { return catalog_.leases(); }
  SignatureHistory& signature_history() { return signature_history_; }
  NodeColumns& columns() { return columns_; }
  const NodeColumns& columns() const { return columns_; }
  JobLog& job_log() { return job_log_; }

  Database& database() { return *database_; }
  const RingCache& row_cache() const { return row_cache_; }
  WriteBackThread::Stats write_back_stats() const { return write_back_.stats(); }
  // The memory of buffers that were written back, and that snapshots still hold.
  uint64_t retired_buffer_bytes() const {
    const uint64_t current = write_back_stats().buffered_bytes;
    return std::max(WriteBuffer::total_bytes(), current) - current;
  }
  uint64_t database_reads() const { return database_->reads(); }

 private:
  Store(const StoreOptions& options, std::unique_ptr<Database> database, uint64_t revision_floor);

  absl::Status Load();

  const StoreOptions options_;
  const std::unique_ptr<Database> database_;
  RingCache row_cache_;
  IdCache id_cache_;
  Generations generations_{*database_};
  Catalog catalog_{*database_, row_cache_, id_cache_};
  SignatureHistory signature_history_{*database_, catalog_};
  JobLog job_log_{*database_};
  WriteBackThread write_back_;
  Committer committer_;
  NodeColumns columns_{*database_, catalog_, generations_, committer_, options_.memory};
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_STORE_H_
