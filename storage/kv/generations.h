#ifndef SNAPGRAPH_STORAGE_KV_GENERATIONS_H_
#define SNAPGRAPH_STORAGE_KV_GENERATIONS_H_

#include <array>
#include <atomic>
#include <condition_variable>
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

// The two parts of a generation are let go separately, because receipts outlive a replace.
enum class GenerationPart { kData, kReceipts };

// Shared by all who read or write under one part of a generation. If the catalog does not refer to
// it when the last of them lets go, its keys are erased in the background. Thread-safe.
class Generation {
 public:
  Generation(GenerationId id, GenerationPart part, Generations& owner)
      : id_(id), part_(part), owner_(owner) {}
  Generation(const Generation&) = delete;
  ~Generation();

  GenerationId id() const { return id_; }
  void set_in_catalog(bool in_catalog) { in_catalog_ = in_catalog; }

  // Erases the receipts of earlier days, in the background.
  void ForgetReceiptsBefore(uint32_t day);

 private:
  const GenerationId id_;
  const GenerationPart part_;
  Generations& owner_;
  std::atomic<bool> in_catalog_ = false;
  std::atomic<uint32_t> first_receipt_day_ = 0;
};

// Gives out generations, never the same one twice, and knows which are in use. No answer
// depends on their numbers. Thread-safe. It must outlive
// them.
class Generations {
 public:
  explicit Generations(Database& database) : database_(database), janitor_({.name = "janitor"}) {}

  // Takes up one that the catalog names. All of these come before Start().
  std::shared_ptr<Generation> Adopt(GenerationId id, GenerationPart part = GenerationPart::kData);

  // Erases what a crash left under any other generation.
  absl::Status Start();

  // The data of a new generation. With `receipts`, its other part goes there.
  absl::StatusOr<std::shared_ptr<Generation>> Create(
      std::shared_ptr<Generation>* receipts = nullptr);

  // The same under a number that a cluster has chosen. ALREADY_EXISTS if it is in use.
  absl::StatusOr<std::shared_ptr<Generation>> CreateNumbered(
      GenerationId id, std::shared_ptr<Generation>* receipts = nullptr);

  // Above all that were given out.
  GenerationId end();

  // Erases the generations that were once given out and are not in use, and returns their ranges.
  absl::StatusOr<std::vector<KeyRange>> EraseUnused();

 private:
  friend class Generation;

  std::set<GenerationId>& InUse(GenerationPart part) { return in_use_[static_cast<size_t>(part)]; }
  absl::StatusOr<std::shared_ptr<Generation>> Make(GenerationId id,
                                                   std::shared_ptr<Generation>* receipts);
  std::vector<KeyRange> UnusedRanges(GenerationPart part);
  absl::Status Erase(GenerationPart part, const KeyRange& range);

  Database& database_;
  std::mutex create_mutex_;  // Held through a disk write.
  std::mutex sweep_mutex_;   // Keeps a numbered generation out of a range that is being erased.
  std::mutex mutex_;
  std::condition_variable erased_;
  std::multiset<GenerationId> erasing_;  // By the janitor.
  std::array<std::set<GenerationId>, 2> in_use_;
  GenerationId next_ = 1;
  GenerationId stored_next_ = 1;  // Those below it may be given out without a write.
  WorkerPool janitor_;            // Last, so that its tasks end first.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_KV_GENERATIONS_H_
