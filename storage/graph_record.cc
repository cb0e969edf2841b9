#include "storage/graph_record.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/match.h"
#include "base/reason.h"
#include "base/text.h"
#include "storage/kv/bytes.h"
#include "storage/records.pb.h"

namespace snapgraph {

KindId GraphRecord::KindOfKey(std::string_view key) const {
  if (kinds.empty()) return 0;
  const size_t colon = key.find(':');
  return colon == std::string_view::npos ? 0 : KindNamed(key.substr(0, colon));
}

KindId GraphRecord::KindNamed(std::string_view kind) const {
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i].name == kind) return static_cast<KindId>(i + 1);
  }
  return 0;
}

std::optional<size_t> GraphRecord::FindField(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &Field::name);
  return found == fields.end() ? std::nullopt : std::optional<size_t>(found - fields.begin());
}

absl::StatusOr<size_t> GraphRecord::FieldOrError(std::string_view field) const {
  if (const std::optional<size_t> place = FindField(field)) return *place;
  constexpr size_t kListed = 12;
  std::string known = fields.empty() ? "it has no attributes yet" : "it has ";
  for (size_t i = 0; i < std::min(fields.size(), kListed); ++i)
    known += (i > 0 ? ", " : "") + fields[i].name;
  return InvalidArgument("graph %s has no field %s; %s%s", Quoted(name), Quoted(field), known,
                         fields.size() > kListed ? " and more" : "");
}

KindId GraphRecord::visitor_kind() const {
  static constexpr auto kVisitors = std::to_array<const char*>(
      {"user", "customer", "visitor", "session", "member", "buyer", "client", "order", "basket",
       "shopper", "account", "person", "viewer", "listener"});
  static constexpr auto kItems = std::to_array<const char*>(
      {"item", "product", "sku", "article", "movie", "film", "track", "video"});
  const auto is_named = [&](size_t i, std::span<const char* const> words) {
    return std::ranges::any_of(
        words, [&](const char* word) { return absl::StartsWithIgnoreCase(kinds[i].name, word); });
  };
  if (kinds.size() < 2) return 0;
  const auto fits = [&](size_t visitor) {
    return is_named(visitor, kVisitors) || is_named(1 - visitor, kItems);
  };
  return fits(1) && !fits(0) ? 2 : 1;
}

EventSet GraphRecord::seen_events() const {
  EventSet events = settings.seen_events.empty() ? ~EventSet{0} : 0;
  for (const std::string& type : settings.seen_events) {
    if (const std::optional<size_t> number = event_types.Find(type))
      events |= static_cast<EventSet>(1U << *number);
  }
  return events;
}

uint64_t OverheadBytes(const GraphRecord& record) {
  uint64_t bytes = uint64_t{24} << 10;
  // A list of the graphs copies each record.
  for (const GraphRecord::Kind& kind : record.kinds)
    bytes += 2 * (sizeof kind + kind.name.size() + 16);
  return bytes;
}

absl::Status CheckRoomForNode(const GraphRecord& record) {
  if (record.nodes < kMaxNodes) return absl::OkStatus();
  return WithReason(kGraphLimit, Error(absl::StatusCode::kResourceExhausted,
                                       "a graph can have at most %d nodes", kMaxNodes));
}

records::Graph ToMessage(const GraphRecord& record) {
  records::Graph message;
  message.set_generation(record.generation);
  message.set_receipt_generation(record.receipt_generation);
  message.set_position(record.position);
  message.set_revision(record.revision);
  message.set_structure_revision(record.structure_revision);
  message.set_import_revision(record.import_revision);
  message.set_first_revision(record.first_revision);
  message.set_receipt_day(record.receipt_day);
  message.set_index_buckets(record.index_buckets);
  message.set_directed(record.directed);
  message.set_ids(record.ids);
  message.set_nodes(record.nodes);
  message.set_hidden(record.hidden);
  message.set_edges(record.edges);
  message.set_weighted_edges(record.weighted_edges);
  for (const auto& [name, nodes] : record.kinds) {
    records::Graph::Kind& kind = *message.add_kinds();
    kind.set_name(name);
    kind.set_nodes(nodes);
  }
  for (const Field& each : record.fields) {
    records::Graph::Field& field = *message.add_fields();
    field.set_name(each.name);
    field.set_type(static_cast<uint32_t>(each.type));
    field.set_nodes(each.nodes);
  }
  if (record.scale) message.set_scale(*record.scale);
  message.set_timed(record.timed);
  message.set_latest_time(record.latest_time);
  message.set_latest_is_removed(record.latest_is_removed);
  message.set_dismissals(record.dismissals);
  for (const auto& [name, weight] : record.event_types.types) {
    records::EventType& type = *message.add_event_types();
    type.set_name(name);
    type.set_weight(weight);
  }
  message.set_event_types_declared(record.event_types.is_declared);
  message.set_revision_before_expiry(record.revision_before_expiry);
  const GraphSettings& settings = record.settings;
  if (settings.half_life != kDefaultHalfLife) message.set_half_life(settings.half_life);
  message.set_keep_for(settings.keep_for);
  message.mutable_seen_events()->Assign(settings.seen_events.begin(), settings.seen_events.end());
  message.mutable_scored_fields()->Assign(settings.scored_fields.begin(),
                                          settings.scored_fields.end());
  for (const auto& [name, value] : settings.recommend) {
    records::NamedNumber& setting = *message.add_recommend_settings();
    setting.set_name(name);
    setting.set_value(value);
  }
  for (const auto& [topic, feed] : record.feeds) ParseRecord(feed, *message.add_feeds());
  return message;
}

GraphRecord FromMessage(std::string_view name, const records::Graph& message) {
  GraphRecord record{.name = std::string(name),
                     .generation = message.generation(),
                     .receipt_generation = message.receipt_generation(),
                     .position = message.position(),
                     .revision = message.revision(),
                     .structure_revision = message.structure_revision(),
                     .import_revision = message.import_revision(),
                     .first_revision = message.first_revision(),
                     .receipt_day = message.receipt_day(),
                     .index_buckets = message.index_buckets(),
                     .directed = message.directed(),
                     .ids = message.ids(),
                     .nodes = message.nodes(),
                     .hidden = message.hidden(),
                     .edges = message.edges(),
                     .weighted_edges = message.weighted_edges(),
                     .timed = message.timed(),
                     .latest_time = message.latest_time(),
                     .latest_is_removed = message.latest_is_removed(),
                     .dismissals = message.dismissals(),
                     .event_types = {.is_declared = message.event_types_declared()},
                     .revision_before_expiry = message.revision_before_expiry()};
  for (const auto& kind : message.kinds()) record.kinds.push_back({kind.name(), kind.nodes()});
  for (const auto& field : message.fields())
    record.fields.push_back({field.name(), static_cast<FieldType>(field.type()), field.nodes()});
  if (message.has_scale()) record.scale = message.scale();
  for (const auto& type : message.event_types())
    record.event_types.types.push_back({type.name(), type.weight()});
  GraphSettings& settings = record.settings;
  if (message.has_half_life()) settings.half_life = message.half_life();
  settings.keep_for = message.keep_for();
  settings.seen_events = {message.seen_events().begin(), message.seen_events().end()};
  settings.scored_fields = {message.scored_fields().begin(), message.scored_fields().end()};
  for (const auto& setting : message.recommend_settings())
    settings.recommend[setting.name()] = setting.value();
  for (const auto& feed : message.feeds()) record.feeds[feed.topic()] = feed.SerializeAsString();
  return record;
}

std::string EncodeRecord(const GraphRecord& record) {
  return ToMessage(record).SerializeAsString();
}

absl::StatusOr<GraphRecord> DecodeRecord(std::string_view name, std::string_view bytes) {
  records::Graph message;
  if (!ParseRecord(bytes, message)) return Damaged("a catalog entry does not decode");
  const auto is_unknown = [](const auto& field) {
    return field.type() > static_cast<uint32_t>(FieldType::kText);
  };
  if (HasUnknownFields(message) || std::ranges::any_of(message.fields(), is_unknown))
    return WrittenByNewerVersion("graph " + Quoted(name));
  return FromMessage(name, message);
}

}  // namespace snapgraph
