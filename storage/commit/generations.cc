#include "storage/commit/generations.h"

#include <algorithm>
#include <array>

#include "base/log.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

// The next start tries again.
void LogFailure(const absl::Status& status) {
  if (!status.ok()) Log(Severity::kError, "erase_failed", {{"error", status.ToString()}});
}

}  // namespace

Generation::~Generation() {
  if (in_catalog_) return;
  const std::lock_guard lock(owner_.mutex_);
  owner_.in_use_.erase(id_);
  owner_.janitor_.Continue(
      [&owner = owner_, id = id_] { LogFailure(owner.Erase(GenerationRange(id, id + 1))); });
}

void Generation::ForgetReceiptsBefore(uint32_t day) {
  if (first_receipt_day_.exchange(day) == day) return;
  owner_.janitor_.Continue([&database = owner_.database_, range = ReceiptsBefore(id_, day)] {
    LogFailure(database.Erase(Family::kReceipts, range));
  });
}

std::shared_ptr<Generation> Generations::Adopt(GenerationId id) {
  const std::lock_guard lock(mutex_);
  in_use_.insert(id);
  next_ = std::max(next_, id + 1);
  auto generation = std::make_shared<Generation>(id, *this);
  generation->set_in_catalog(true);
  return generation;
}

absl::Status Generations::Start() {
  SG_ASSIGN_OR_RETURN(const uint64_t stored, ReadNumber(*database_.Latest(), Family::kCatalog,
                                                        std::string(kNextGenerationKey)));
  next_ = std::max(next_, stored);
  if (!database_.read_only()) LogFailure(EraseUnused().status());
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Generation>> Generations::Create() {
  const std::lock_guard creating(create_mutex_);
  SG_RETURN_IF_ERROR(database_.Write(std::array<Database::Change, 1>{
      {{Family::kCatalog, std::string(kNextGenerationKey), EncodeNumber(next_ + 1)}}}));
  const std::lock_guard lock(mutex_);
  in_use_.insert(next_);
  return std::make_shared<Generation>(next_++, *this);
}

absl::StatusOr<std::vector<KeyRange>> Generations::EraseUnused() {
  std::vector<KeyRange> ranges;
  {
    const std::lock_guard lock(mutex_);

    GenerationId first = 0;
    for (const GenerationId end : in_use_) {
      if (first < end) ranges.push_back(GenerationRange(first, end));
      first = end + 1;
    }
    if (first < next_) ranges.push_back(GenerationRange(first, next_));
  }
  for (const KeyRange& range : ranges) SG_RETURN_IF_ERROR(Erase(range));
  return ranges;
}

absl::Status Generations::Erase(const KeyRange& range) {
  // On a full disk, erasing one family may need the room that a later one frees.
  std::vector<Family> left;
  for (const Family family : kGraphFamilies) {
    if (!database_.Erase(family, range).ok()) left.push_back(family);
  }
  for (const Family family : left) SG_RETURN_IF_ERROR(database_.Erase(family, range));
  return absl::OkStatus();
}

}  // namespace snapgraph
