#ifndef SNAPGRAPH_STORAGE_RECEIPTS_H_
#define SNAPGRAPH_STORAGE_RECEIPTS_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/status.h"
#include "storage/batch.h"
#include "storage/snapshot.h"

namespace snapgraph {

// The receipts of a graph's batches, by request id: those in a snapshot, and those of the commit
// that is being built on it. They are filed by the day, so that a day's can be erased at once, and
// each is found for at least 24 hours. One thread at a time.
class Receipts {
 public:
  Receipts(const Snapshot& base, std::chrono::system_clock::time_point now);

  // The receipt of an earlier batch with this one's id. INVALID_ARGUMENT if their mutations differ.
  absl::StatusOr<std::optional<Receipt>> Find(const Batch& batch) const;

  void Add(const Batch& batch, const Receipt& receipt);

  // Appends what stores the added receipts, and has the expired ones erased.
  void Finish(std::vector<Database::Change>& changes);

 private:
  const Snapshot& base_;
  const uint32_t today_;
  std::map<KeyDigest, std::string> added_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_RECEIPTS_H_
