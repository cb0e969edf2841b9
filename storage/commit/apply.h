#ifndef SNAPGRAPH_STORAGE_COMMIT_APPLY_H_
#define SNAPGRAPH_STORAGE_COMMIT_APPLY_H_

#include <memory>

#include "base/status.h"
#include "storage/commit/batch.h"
#include "storage/commit/transaction.h"
#include "storage/records.pb.h"

namespace snapgraph {

// What this server has written beforehand for an import's or a column's entry to switch in.
struct Build {
  std::shared_ptr<Generation> generation;
  std::shared_ptr<Generation> receipts;  // The rest is for imports.
  NodeTable nodes;
  MemoryBudget::Lease overhead;
  std::deque<NodeAttributes> attributes;
  std::vector<Field> fields;  // Those that the attributes may lack.
};

struct StagedEntry {
  records::LogEntry entry;
  std::shared_ptr<const Build> build;
};

// The one definition of every change to a graph. The outcome depends only on the entry and on the
// entries before it: not on a clock, a random number, the cache, or how entries are grouped.
//
// An error is the same on every server, unless IsLocalFailure(). A receipt that is `repeated` means
// that nothing changed. Only batches may share a transaction. `build` is null for an entry that
// needs none.
absl::StatusOr<Receipt> Apply(const records::LogEntry& entry, const Build* build,
                              Transaction& transaction);

// Whether an error is this server's own, such as a full disk, and does not follow from the data.
bool IsLocalFailure(const absl::Status& status);

// The revision that the entry makes, if it makes one.
uint64_t RevisionFor(const records::LogEntry& entry, const Transaction& transaction);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_APPLY_H_
