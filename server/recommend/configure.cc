#include "server/recommend/configure.h"

#include "algorithms/embedding/snap_embed.h"
#include "server/graphs/validation.h"
#include "storage/records.pb.h"

namespace snapgraph {
namespace {

absl::Status ValidateConfiguration(const Configuration& wanted) {
  constexpr int64_t kYear = 366 * kDay;
  if (wanted.scale) SG_RETURN_IF_ERROR(ValidateScale(*wanted.scale));
  if (wanted.half_life && (*wanted.half_life < 60 * kSecond || *wanted.half_life > 10 * kYear))
    return InvalidArgument("the half-life must be from 1 minute to 10 years");
  if (wanted.keep_for && (*wanted.keep_for < 0 || *wanted.keep_for > 1000 * kYear))
    return InvalidArgument("edges can be kept for up to 1,000 years, or for ever");
  if (wanted.seen_events)
    SG_RETURN_IF_ERROR(
        CheckRange("the number of seen events", wanted.seen_events->size(), 0, kMaxEventTypes));
  for (const std::string& kind : wanted.add_kinds) SG_RETURN_IF_ERROR(ValidateName("kind", kind));
  if (wanted.scored_fields)
    SG_RETURN_IF_ERROR(
        CheckRange("the number of scored fields", wanted.scored_fields->size(), 0, kMaxFields));
  return RecommendSettings().Apply(wanted.settings);
}

}  // namespace

absl::StatusOr<GraphRecord> Configure(Store& store, std::string_view graph,
                                      const Configuration& wanted) {
  SG_RETURN_IF_ERROR(ValidateConfiguration(wanted));
  records::LogEntry::Configure change;
  if (wanted.scale) change.set_scale(*wanted.scale);
  if (wanted.half_life) change.set_half_life(*wanted.half_life);
  if (wanted.keep_for) change.set_keep_for(*wanted.keep_for);
  for (const auto& [name, weight] : wanted.event_types) {
    records::EventType& type = *change.add_event_types();
    type.set_name(name);
    type.set_weight(weight);
  }
  change.set_sets_seen_events(wanted.seen_events.has_value());
  if (wanted.seen_events)
    change.mutable_seen_events()->Assign(wanted.seen_events->begin(), wanted.seen_events->end());
  change.set_clears_recommend_settings(wanted.reset_settings);
  for (const auto& [name, value] : wanted.settings) {
    records::NamedNumber& setting = *change.add_recommend_settings();
    setting.set_name(name);
    setting.set_value(value);
  }
  change.mutable_add_kinds()->Assign(wanted.add_kinds.begin(), wanted.add_kinds.end());
  change.mutable_drop_fields()->Assign(wanted.drop_fields.begin(), wanted.drop_fields.end());
  change.set_sets_scored_fields(wanted.scored_fields.has_value());
  if (wanted.scored_fields)
    change.mutable_scored_fields()->Assign(wanted.scored_fields->begin(),
                                           wanted.scored_fields->end());
  if (change.ByteSizeLong() == 0) return InvalidArgument("name a setting to change");
  return store.Configure(graph, change);
}

}  // namespace snapgraph
