#ifndef SNAPGRAPH_STORAGE_ARCHIVE_H_
#define SNAPGRAPH_STORAGE_ARCHIVE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/catalog.h"

namespace snapgraph {

// What was computed from a graph's revisions, by topic. It outlives writes and replaces, and goes
// when the graph is dropped. Values must not name nodes, since a purge leaves them. Thread-safe.
class Archive {
 public:
  struct Item {
    uint64_t revision = 0;
    std::string value;
  };

  Archive(Database& database, Catalog& catalog) : database_(database), catalog_(catalog) {}

  // Does nothing if the graph was dropped since that revision.
  absl::Status Put(std::string_view graph, std::string_view topic, Item item);

  // The topic's latest item up to and including `revision`.
  absl::StatusOr<std::optional<Item>> Latest(std::string_view graph, std::string_view topic,
                                             uint64_t revision) const;

  // What deletes all of a graph's items. Take its turn first.
  absl::StatusOr<std::vector<Database::Change>> Deletions(std::string_view graph) const;

 private:
  Database& database_;
  Catalog& catalog_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ARCHIVE_H_
