#ifndef SNAPGRAPH_STORAGE_COMMIT_RECEIPTS_H_
#define SNAPGRAPH_STORAGE_COMMIT_RECEIPTS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/status.h"
#include "storage/commit/batch.h"
#include "storage/snapshot.h"

namespace snapgraph {

// The receipts of a graph's batches, by request id: those in a snapshot, and those of the commit
// that is being built on it. They are filed by the day, so that a day's can be erased at once, and
// each is found on its own day and the next. One thread at a time.
class Receipts {
 public:
  explicit Receipts(const Snapshot& base) : base_(base) {}

  // The receipt of an earlier batch with this one's id. INVALID_ARGUMENT if their mutations differ.
  absl::StatusOr<std::optional<Receipt>> Find(const Batch& batch, uint32_t day) const;

  // Requires that Find() has found none for this batch.
  void Add(const Batch& batch, uint32_t day, const Receipt& receipt);

  // Appends what stores the added receipts. Call it once.
  void Finish(ValueChanges& changes);

 private:
  std::string KeyOf(const Batch& batch, uint32_t day) const;

  const Snapshot& base_;
  std::map<std::string, std::string> added_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_RECEIPTS_H_
