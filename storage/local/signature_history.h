#ifndef SNAPGRAPH_STORAGE_LOCAL_SIGNATURE_HISTORY_H_
#define SNAPGRAPH_STORAGE_LOCAL_SIGNATURE_HISTORY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/commit/catalog.h"
#include "storage/records.pb.h"

namespace snapgraph {

// The signatures of a graph's revisions, by topic: the options that they were computed with. They
// outlive writes and replaces, and go when the graph is dropped. Thread-safe.
class SignatureHistory {
 public:
  struct Item {
    uint64_t revision = 0;
    records::Signature signature;
  };

  SignatureHistory(Database& database, Catalog& catalog) : database_(database), catalog_(catalog) {}

  // Of a graph's topics, this many that began first are kept for good, and as many of the rest.
  static constexpr size_t kKeptTopics = 64;

  // Does nothing if the graph was dropped since that revision. A new topic that would be one too
  // many replaces the one among the rest whose latest item is oldest.
  absl::Status Put(std::string_view graph, std::string_view topic, const Item& item);

  // The topic's latest item up to and including `revision`.
  absl::StatusOr<std::optional<Item>> Latest(std::string_view graph, std::string_view topic,
                                             uint64_t revision) const;

  // What deletes all of a graph's items. Lock the graph first.
  absl::StatusOr<std::vector<Database::Change>> Deletions(std::string_view graph) const;

 private:
  // The range of the topic that must make way for a new one, if any.
  absl::StatusOr<std::optional<KeyRange>> TopicToEvict(std::string_view graph) const;
  absl::StatusOr<std::vector<Database::Change>> Deletions(const KeyRange& range) const;

  Database& database_;
  Catalog& catalog_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_LOCAL_SIGNATURE_HISTORY_H_
