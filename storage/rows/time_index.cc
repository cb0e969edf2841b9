#include "storage/rows/time_index.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "storage/kv/bytes.h"

namespace snapgraph {

absl::Status TimeIndexChanges::Drain(GenerationId generation, Sink sink) {
  const auto place = [](const Change& change) {
    return std::tuple(change.row, -change.entry.stamp.time(), change.entry.key_hash,
                      change.entry.neighbor);
  };
  std::ranges::sort(changes_, {},
                    [&](const Change& change) { return std::pair(place(change), change.deletes); });
  changes_.erase(std::ranges::unique(changes_, {}, place).begin(), changes_.end());
  for (const auto& [row, entry, deletes] : changes_) {
    const std::string events = EncodeNumber(entry.stamp.events());
    SG_RETURN_IF_ERROR(sink(TimeIndexKey(generation, row, entry),
                            deletes ? std::nullopt : std::optional<std::string_view>(events)));
  }
  changes_.clear();
  return absl::OkStatus();
}

}  // namespace snapgraph
