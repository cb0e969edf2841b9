#include "storage/generation.h"

#include "base/log.h"

namespace snapgraph {

Generation::~Generation() {
  if (in_catalog_) return;
  janitor_.Continue(
      [&database = database_, id = id_] { TryToEraseGenerations(database, id, id + 1); });
}

void TryToEraseGenerations(Database& database, GenerationId first, GenerationId end) {
  if (const absl::Status status = EraseGenerations(database, first, end); !status.ok()) {
    Log(Severity::kError, "erase_failed", {{"error", status.ToString()}});
  }
}

absl::Status EraseGenerations(Database& database, GenerationId first, GenerationId end) {
  for (const Family family : kGraphFamilies) {
    SG_RETURN_IF_ERROR(database.Erase(family, GenerationRange(first, end)));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
