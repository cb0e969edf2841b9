#include "storage/commit/apply_configure.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/text.h"
#include "storage/commit/apply_feeds.h"
#include "storage/commit/edge_change.h"
#include "storage/kv/bytes.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

absl::Status RecountHeat(Transaction& transaction) {
  Revision& next = transaction.next();
  const auto ids = static_cast<NodeId>(next.record.ids);
  const Decay decay(next.record.settings.half_life);
  for (NodeId id = 0; id < ids; ++id) {
    if (id % kBlockNodes == 0) SG_RETURN_IF_ERROR(transaction.Reserve(0));
    next.nodes.SetHeat(id, {});
    transaction.nodes().NoteChanged(id);
  }
  next.nodes.RestartHeat(next.record.heat_epoch());
  const auto count = [&](NodeId id, const DecodedRow& row) {
    for (size_t i = 0; i < row.neighbors.size(); ++i)
      next.nodes.AddHeat(id, decay.TermOf(row.value(i).stamp.time()), 1);
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(ScanRows(transaction.base(), Direction::kOut, 0, ids, count));
  return next.record.directed ? ScanRows(transaction.base(), Direction::kIn, 0, ids, count)
                              : absl::OkStatus();
}

// A write moves the latest time on, but a removal cannot know how far to move it back.
absl::Status FindLatestTime(Transaction& transaction) {
  GraphRecord& record = transaction.next().record;
  std::optional<int64_t> latest;
  for (const Direction direction : {Direction::kOut, Direction::kDismissed}) {
    SG_RETURN_IF_ERROR(ScanRows(transaction.base(), direction, 0, static_cast<NodeId>(record.ids),
                                [&](NodeId, const DecodedRow& row) {
                                  for (size_t i = 0; i < row.neighbors.size(); ++i)
                                    latest = std::max(latest, {row.value(i).stamp.time()});
                                  return absl::OkStatus();
                                }));
  }
  record.latest_time = latest.value_or(record.latest_time);
  record.latest_is_removed = false;
  return absl::OkStatus();
}

}  // namespace

absl::Status AddKinds(std::span<const std::string> kinds, Transaction& transaction) {
  GraphRecord& record = transaction.next().record;
  const size_t before = record.kinds.size();
  for (const std::string& kind : kinds) {
    if (record.KindNamed(kind) != 0) continue;
    SG_RETURN_IF_ERROR(CheckRange("the number of kinds", record.kinds.size() + 1, 0,
                                  std::numeric_limits<KindId>::max()));
    record.kinds.push_back({kind});
  }
  if (record.kinds.size() == before) return absl::OkStatus();
  NodeTable& nodes = transaction.next().nodes;
  std::vector<KindId> of_nodes(nodes.size());
  Reader reader(transaction.base());
  bool is_changed = before < 2;  // The first two kinds decide how timelines are read.
  for (NodeId id = 0; id < nodes.size(); ++id) {
    of_nodes[id] = nodes.kind(id);
    if (of_nodes[id] != 0) continue;
    SG_ASSIGN_OR_RETURN(const std::string key, reader.Key(id));
    of_nodes[id] = record.KindOfKey(key);
    if (of_nodes[id] == 0) continue;
    ++record.kinds[of_nodes[id] - 1].nodes;
    is_changed = true;
  }
  if (is_changed) nodes = nodes.WithKinds(of_nodes);
  return transaction.Reserve(0);
}

absl::Status AdoptSettings(GraphSettings settings, Transaction& transaction) {
  GraphRecord& record = transaction.next().record;
  std::erase_if(settings.seen_events,
                [&](const std::string& name) { return !record.event_types.Find(name); });
  const int64_t before = std::exchange(record.settings, std::move(settings)).half_life;
  return record.timed && before != record.settings.half_life ? RecountHeat(transaction)
                                                             : absl::OkStatus();
}

absl::StatusOr<Receipt> ApplyConfigure(const records::LogEntry& entry, Transaction& transaction) {
  const records::LogEntry::Configure& change = entry.configure();
  if (HasUnknownFields(change)) return WrittenByNewerVersion("an entry in the log");
  GraphRecord& record = transaction.next().record;
  if (change.has_half_life() || change.keep_for() != 0 || !change.event_types().empty())
    SG_RETURN_IF_ERROR(CheckCanHaveTimes(record));
  if (change.has_scale()) record.scale = change.scale();

  std::vector<EventType> declared;
  for (const auto& type : change.event_types()) declared.push_back({type.name(), type.weight()});
  SG_RETURN_IF_ERROR(record.event_types.Declare(declared));
  SG_RETURN_IF_ERROR(CheckEventTypes(record));

  GraphSettings settings = record.settings;
  if (change.has_half_life()) settings.half_life = change.half_life();
  if (change.has_keep_for()) settings.keep_for = change.keep_for();
  if (change.sets_seen_events())
    settings.seen_events = {change.seen_events().begin(), change.seen_events().end()};
  for (const std::string& name : settings.seen_events) {
    if (record.event_types.Find(name)) continue;
    return InvalidArgument(
        "graph %s has no event type %s; its info lists them, and --event-weights declares more",
        Quoted(record.name), Quoted(name));
  }
  SG_RETURN_IF_ERROR(AddKinds(
      std::vector<std::string>(change.add_kinds().begin(), change.add_kinds().end()), transaction));
  for (const std::string& field : change.drop_fields())
    SG_RETURN_IF_ERROR(transaction.attributes().DropField(field));
  if (change.sets_scored_fields())
    settings.scored_fields = {change.scored_fields().begin(), change.scored_fields().end()};
  for (const std::string& name : change.scored_fields()) {
    SG_ASSIGN_OR_RETURN(const size_t field, record.FieldOrError(name));
    if (const FieldType type = record.fields[field].type; type != FieldType::kTags)
      return InvalidArgument("only tags count in a score, and field %s is of type %s", Quoted(name),
                             TypeName(type));
  }
  SG_RETURN_IF_ERROR(ConfigureFeeds(entry, record));
  if (change.clears_recommend_settings()) settings.recommend.clear();
  for (const auto& setting : change.recommend_settings())
    settings.recommend[setting.name()] = setting.value();
  record.settings = std::move(settings);
  if (record.timed && (change.has_half_life() || change.finds_latest_time())) {
    SG_RETURN_IF_ERROR(FindLatestTime(transaction));
    SG_RETURN_IF_ERROR(RecountHeat(transaction));
  }
  return Receipt{.revision = RevisionFor(entry, transaction)};
}

}  // namespace snapgraph
