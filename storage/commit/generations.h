#ifndef SNAPGRAPH_STORAGE_COMMIT_GENERATIONS_H_
#define SNAPGRAPH_STORAGE_COMMIT_GENERATIONS_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "base/status.h"
#include "base/worker_pool.h"
#include "storage/kv/database.h"
#include "storage/kv/keys.h"

namespace snapgraph {

class Generations;

// Shared by all who read or write under one generation. If the catalog does not refer to it when
// the last of them lets go, its data is erased in the background. Thread-safe.
class Generation {
 public:
  Generation(GenerationId id, Generations& owner) : id_(id), owner_(owner) {}
  Generation(const Generation&) = delete;
  ~Generation();

  GenerationId id() const { return id_; }
  void set_in_catalog(bool in_catalog) { in_catalog_ = in_catalog; }

  // Erases the receipts of earlier days, in the background.
  void ForgetReceiptsBefore(uint32_t day);

 private:
  const GenerationId id_;
  Generations& owner_;
  std::atomic<bool> in_catalog_ = false;
  std::atomic<uint32_t> first_receipt_day_ = 0;
};

// Gives out generations, never the same one twice, and knows which are in use. Thread-safe. It must
// outlive them.
class Generations {
 public:
  explicit Generations(Database& database) : database_(database), janitor_({.name = "janitor"}) {}

  // Takes up one that the catalog names. All of these come before Start().
  std::shared_ptr<Generation> Adopt(GenerationId id);

  // Erases what a crash left under any other generation.
  absl::Status Start();

  absl::StatusOr<std::shared_ptr<Generation>> Create();

  // Erases the generations that were once given out and are not in use, and returns their ranges.
  absl::StatusOr<std::vector<KeyRange>> EraseUnused();

 private:
  friend class Generation;

  absl::Status Erase(const KeyRange& range);

  Database& database_;
  std::mutex create_mutex_;  // Held through a disk write.
  std::mutex mutex_;
  std::set<GenerationId> in_use_;
  GenerationId next_ = 1;
  WorkerPool janitor_;  // Last, so that its tasks end first.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_GENERATIONS_H_
