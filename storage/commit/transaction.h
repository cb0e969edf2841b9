#ifndef SNAPGRAPH_STORAGE_COMMIT_TRANSACTION_H_
#define SNAPGRAPH_STORAGE_COMMIT_TRANSACTION_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory_budget.h"
#include "base/status.h"
#include "storage/attributes/attribute_editor.h"
#include "storage/commit/catalog.h"
#include "storage/commit/receipts.h"
#include "storage/nodes/node_editor.h"
#include "storage/rows/row_editor.h"

namespace snapgraph {

// Where the entries of a name have got to, also while it has no graph.
struct LogProgress {
  uint64_t revision = 0;
  uint64_t position = 0;
};

// The next state of one graph's name, as Apply() makes it. Readers see none of it, and dropping it
// before MarkCommitted() leaves no trace. The graph must be locked, and the entries' text must
// outlive it. One thread at a time.
class Transaction {
 public:
  // `base` is null if there is no such graph; `dropped` then tells where the last one ended. Its
  // memory counts against `memory`, unless that is null.
  Transaction(const Catalog& catalog, std::shared_ptr<const Revision> base, LogProgress dropped,
              MemoryBudget* memory);
  Transaction(const Transaction&) = delete;
  ~Transaction();

  LogProgress progress() const;
  void SetProgress(LogProgress progress);

  bool has_graph() const { return next_ != nullptr; }

  // These require a graph.
  const Snapshot& base() const { return *base_; }
  const Snapshot& snapshot() const { return *snapshot_; }  // Shows the rows of next().
  Revision& next() { return *next_; }
  NodeEditor& nodes() { return *nodes_; }
  AttributeEditor& attributes() { return *attributes_; }
  Receipts& receipts() { return *receipts_; }
  RowEditor EditRows();

  // Starts again from another graph, or from none. Nothing may have been edited.
  void Rebase(std::shared_ptr<const Revision> base);

  void Put(Database::Change change) { changes_.values.push_back(std::move(change)); }

  // Call it before so much more is allocated. It also counts the node table's copied pages.
  absl::Status Reserve(uint64_t bytes);

  // Keys that were to be removed, even if they were not there or came back.
  std::vector<std::string_view>& removed() { return removed_; }

  // For keys that are not in an entry, and must last as long as the transaction.
  std::deque<std::string>& kept_text() { return kept_text_; }

  // True while an entry is half applied, and so after one has failed halfway.
  bool is_broken() const { return is_broken_; }
  void set_broken(bool is_broken) { is_broken_ = is_broken; }

  // Returns the changes beside those to rows. Call it once, after the last entry.
  absl::StatusOr<ValueChanges> Finish();

  std::shared_ptr<Revision> revision() const { return next_; }  // Null without a graph.

  // Keeps the edits to rows, and returns their share of the memory budget.
  MemoryReservation MarkCommitted();

 private:
  const Catalog& catalog_;
  LogProgress dropped_;
  MemoryReservation memory_;
  uint64_t counted_page_bytes_ = 0;
  std::shared_ptr<const Snapshot> base_;
  std::shared_ptr<Revision> next_;
  std::optional<Snapshot> snapshot_;
  std::optional<NodeEditor> nodes_;
  std::optional<AttributeEditor> attributes_;
  std::optional<Receipts> receipts_;
  std::vector<EdgeUndo> undo_;
  ValueChanges changes_;
  std::vector<std::string_view> removed_;
  std::deque<std::string> kept_text_;
  bool is_broken_ = false;
};

// A commit of the usual size goes on even while large work has taken all that it may.
inline constexpr uint64_t kSmallCommitBytes = uint64_t{32} << 20;

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_TRANSACTION_H_
