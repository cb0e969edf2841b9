#ifndef SNAPGRAPH_STORAGE_COMMIT_RECEIPTS_H_
#define SNAPGRAPH_STORAGE_COMMIT_RECEIPTS_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/status.h"
#include "storage/commit/batch.h"
#include "storage/snapshot.h"

namespace snapgraph {

// The receipts of a graph's batches, by request id: those in a snapshot, and those of the commit
// that is being built on it. They are filed by the day, so that a day's can be erased at once, and
// each is found for at least 24 hours. One thread at a time.
class Receipts {
 public:
  Receipts(const Snapshot& base, std::chrono::system_clock::time_point now);

  // The receipt of an earlier batch with this one's id. INVALID_ARGUMENT if their mutations differ.
  absl::StatusOr<std::optional<Receipt>> Find(const Batch& batch);

  // Requires that Find() has just found none for this batch.
  void Add(const Batch& batch, const Receipt& receipt);

  // Appends what stores the added receipts, and has the expired ones erased.
  void Finish(std::vector<Database::Change>& changes);

 private:
  const Snapshot& base_;
  const uint32_t today_;
  std::optional<uint64_t> seed_;  // Of the ids' hashes. Read when the first id comes.
  std::map<KeyDigest, std::string> added_;
};

// Copies the unexpired receipts of a graph that is being replaced to its successor's generation.
// The caller keeps `old`'s generation alive during each call. One thread at a time.
class ReceiptCopier {
 public:
  ReceiptCopier(Database& database, GenerationId successor,
                std::chrono::system_clock::time_point now);

  // Copies the receipts so far, in bounded memory, while writes to the graph go on.
  absl::Status CopyBulk(const GraphRecord& old, const Cancellation& cancellation);

  // Appends what stores the rest. Lock the graph first.
  absl::Status Finish(const GraphRecord& old, std::vector<Database::Change>& changes);

 private:
  // Visits each receipt of `old`, under its key in the successor.
  absl::Status Scan(const GraphRecord& old, Database::View::EntryVisitor visit) const;

  Database& database_;
  const GenerationId successor_;
  const uint32_t first_day_;
  uint64_t copied_revision_ = 0;  // Every receipt up to this revision has been copied.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_RECEIPTS_H_
