#include "storage/archive.h"

#include <array>
#include <utility>

namespace snapgraph {

absl::Status Archive::Put(std::string_view graph, std::string_view topic, Item item) {
  if (database_.read_only()) return absl::OkStatus();
  const Catalog::Turn turn(catalog_, graph);
  SG_ASSIGN_OR_RETURN(const uint64_t dropped, catalog_.LastDrop(graph));
  if (item.revision < dropped) return absl::OkStatus();
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  return database_.Write(std::array<Database::Change, 1>{
      {{Family::kResults, ArchiveKey(graph, KeyDigest::Of(topic, 0), item.revision),
        std::move(item.value)}}});
}

absl::StatusOr<std::optional<Archive::Item>> Archive::Latest(std::string_view graph,
                                                             std::string_view topic,
                                                             uint64_t revision) const {
  const KeyDigest digest = KeyDigest::Of(topic, 0);
  const KeyRange range{ArchiveKey(graph, digest, 0), ArchiveKey(graph, digest, revision) + '\0'};
  SG_ASSIGN_OR_RETURN(std::optional<Database::Entry> entry,
                      database_.Latest()->Last(Family::kResults, range));
  if (!entry) return std::optional<Item>();
  return std::optional(Item{NumberOfResultKey(entry->key), std::move(entry->value)});
}

absl::StatusOr<std::vector<Database::Change>> Archive::Deletions(std::string_view graph) const {
  std::vector<Database::Change> changes;
  SG_RETURN_IF_ERROR(database_.Latest()->Scan(
      Family::kResults, ArchiveRange(graph), [&](std::string_view key, std::string_view /*value*/) {
        changes.push_back({Family::kResults, std::string(key)});
        return absl::OkStatus();
      }));
  return changes;
}

}  // namespace snapgraph
