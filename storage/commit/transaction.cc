#include "storage/commit/transaction.h"

#include <utility>

namespace snapgraph {

Transaction::Transaction(const Catalog& catalog, std::shared_ptr<const Revision> base,
                         LogProgress dropped, MemoryBudget* memory)
    : catalog_(catalog), dropped_(dropped), memory_(memory, kSmallCommitBytes) {
  Rebase(std::move(base));
}

Transaction::~Transaction() {
  if (!undo_.empty()) RowEditor::Undo(undo_, *next_);
}

void Transaction::Rebase(std::shared_ptr<const Revision> base) {
  if (!base) {
    next_.reset();
    return;
  }
  base_ = catalog_.SnapshotOf(std::move(base));
  next_ = std::make_shared<Revision>(base_->revision->Fork());
  snapshot_.emplace(Snapshot{base_->view, next_, base_->row_cache, base_->id_cache});
  nodes_.emplace(*base_, *next_);
  attributes_.emplace(*next_);
  receipts_.emplace(*base_);
}

LogProgress Transaction::progress() const {
  return next_ ? LogProgress{next_->record.revision, next_->record.position} : dropped_;
}

void Transaction::SetProgress(LogProgress progress) {
  dropped_ = progress;
  if (!next_) return;
  next_->record.revision = progress.revision;
  next_->record.position = progress.position;
}

RowEditor Transaction::EditRows() {
  if (!next_->active.buffer) next_->active.buffer = std::make_shared<WriteBuffer>();
  next_->active.edits = next_->active.buffer->edits().size();
  return {*snapshot_, *next_, undo_};
}

absl::Status Transaction::Reserve(uint64_t bytes) {
  const uint64_t copied = next_ ? next_->nodes.copied_bytes() : 0;
  SG_RETURN_IF_ERROR(memory_.GrowBy(bytes + copied - counted_page_bytes_));
  counted_page_bytes_ = copied;
  return absl::OkStatus();
}

absl::StatusOr<ValueChanges> Transaction::Finish() {
  if (next_) {
    SG_RETURN_IF_ERROR(nodes_->Finish(changes_, memory_));
    SG_RETURN_IF_ERROR(attributes_->Finish(changes_, memory_));
    receipts_->Finish(changes_);
  }
  return std::move(changes_);
}

MemoryReservation Transaction::MarkCommitted() {
  undo_.clear();
  memory_.ShrinkTo(memory_.bytes() - counted_page_bytes_);  // The node tables count as resident.
  return std::move(memory_);
}

}  // namespace snapgraph
