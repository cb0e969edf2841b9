#include "storage/local/signature_history.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "storage/kv/bytes.h"

namespace snapgraph {

absl::Status SignatureHistory::Put(std::string_view graph, std::string_view topic,
                                   const Item& item) {
  if (database_.read_only()) return absl::OkStatus();
  const Catalog::GraphWriteLock lock(catalog_, graph);
  const std::shared_ptr<const Revision> current = catalog_.Find(graph);
  if (!current || item.revision < current->record.first_revision) return absl::OkStatus();
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  std::vector<Database::Change> changes;
  SG_ASSIGN_OR_RETURN(const auto earlier,
                      Latest(graph, topic, std::numeric_limits<uint64_t>::max()));
  if (!earlier) {
    SG_ASSIGN_OR_RETURN(const std::optional<KeyRange> evicted, TopicToEvict(graph));
    if (evicted) {
      SG_ASSIGN_OR_RETURN(changes, Deletions(*evicted));
    }
  }
  changes.push_back({Family::kResults, SignatureKey(graph, KeyDigest::Of(topic, 0), item.revision),
                     item.signature.SerializeAsString()});
  return database_.Write(changes);
}

absl::StatusOr<std::optional<SignatureHistory::Item>> SignatureHistory::Latest(
    std::string_view graph, std::string_view topic, uint64_t revision) const {
  const KeyDigest digest = KeyDigest::Of(topic, 0);
  const KeyRange range{SignatureKey(graph, digest, 0),
                       SignatureKey(graph, digest, revision) + '\0'};
  SG_ASSIGN_OR_RETURN(std::optional<Database::Entry> entry,
                      database_.Latest()->Last(Family::kResults, range));
  if (!entry) return std::optional<Item>();
  Item item{NumberOfResultKey(entry->key)};
  if (!ParseRecord(entry->value, item.signature)) return Damaged("a signature does not decode");
  return std::optional(std::move(item));
}

absl::StatusOr<std::optional<KeyRange>> SignatureHistory::TopicToEvict(
    std::string_view graph) const {
  struct Topic {
    KeyRange range;
    int64_t first_time = 0;
    int64_t last_time = 0;
  };
  const auto time_of = [](std::string_view bytes) {
    records::Signature signature;
    return ParseRecord(bytes, signature) ? signature.time() : 0;
  };
  std::vector<Topic> topics;
  const auto view = database_.Latest();
  for (KeyRange rest = SignatureRange(graph);; rest.begin = topics.back().range.end) {
    SG_ASSIGN_OR_RETURN(const auto first, view->First(Family::kResults, rest));
    if (!first) break;
    const std::string prefix = first->key.substr(0, first->key.size() - sizeof(uint64_t));
    const KeyRange range{prefix, prefix + std::string(sizeof(uint64_t) + 1, '\xff')};
    SG_ASSIGN_OR_RETURN(const auto last, view->Last(Family::kResults, range));
    topics.push_back({range, time_of(first->value), time_of(last.value_or(*first).value)});
  }
  if (topics.size() < 2 * kKeptTopics) return std::optional<KeyRange>();
  std::ranges::sort(topics, {}, &Topic::first_time);
  const auto rest = std::span(topics).subspan(kKeptTopics);
  return std::optional(std::ranges::min_element(rest, {}, &Topic::last_time)->range);
}

absl::StatusOr<std::vector<Database::Change>> SignatureHistory::Deletions(
    std::string_view graph) const {
  return Deletions(SignatureRange(graph));
}

absl::StatusOr<std::vector<Database::Change>> SignatureHistory::Deletions(
    const KeyRange& range) const {
  std::vector<Database::Change> changes;
  SG_RETURN_IF_ERROR(database_.Latest()->Scan(
      Family::kResults, range, [&](std::string_view key, std::string_view /*value*/) {
        changes.push_back({Family::kResults, std::string(key)});
        return absl::OkStatus();
      }));
  return changes;
}

}  // namespace snapgraph
