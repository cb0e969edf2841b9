#include "server/graphs/graph_messages.h"

#include "proto/attributes.h"
#include "proto/event_types.h"

namespace snapgraph::handlers {

void FillGraph(const GraphRecord& record, v1::Graph& graph) {
  graph.set_name(record.name);
  graph.set_revision(record.revision);
  graph.set_structure_revision(record.structure_revision);
  graph.set_nodes(record.nodes);
  graph.set_edges(record.edges);
  graph.set_directed(record.directed);
  graph.set_weighted(record.weighted_edges > 0);
  graph.set_hidden(record.hidden);
  if (record.scale) graph.set_scale(*record.scale);
  for (const GraphRecord::Kind& declared : record.kinds) {
    v1::Graph::Kind& kind = *graph.add_kinds();
    kind.set_name(declared.name);
    kind.set_nodes(declared.nodes);
  }
  if (record.item_kind() != 0) graph.set_item_kind(record.kinds[record.item_kind() - 1].name);
  std::vector<Field> fields = record.fields;
  std::ranges::sort(fields, {}, &Field::name);
  for (const Field& field : fields) FillField(field, *graph.add_fields());
  graph.set_timed(record.timed);
  if (record.timed) FillTime(record.latest_time, *graph.mutable_latest_time());
  std::vector<EventType> types = record.event_types.types;
  std::ranges::sort(types, {}, &EventType::name);
  FillEventTypes(types, *graph.mutable_event_types());
  graph.set_event_types_declared(record.event_types.is_declared);
  graph.set_dismissals(record.dismissals);
  const GraphSettings& settings = record.settings;
  FillDuration(settings.half_life, *graph.mutable_half_life());
  if (settings.keep_for > 0) FillDuration(settings.keep_for, *graph.mutable_keep_for());
  graph.mutable_seen_events()->Assign(settings.seen_events.begin(), settings.seen_events.end());
  graph.mutable_scored_fields()->Assign(settings.scored_fields.begin(),
                                        settings.scored_fields.end());
  graph.mutable_settings()->insert(settings.recommend.begin(), settings.recommend.end());
}

std::vector<EventType> ConvertEventTypes(const Repeated<v1::EventType>& messages) {
  std::vector<EventType> types;
  for (const v1::EventType& message : messages) types.push_back({message.name(), message.weight()});
  return types;
}

}  // namespace snapgraph::handlers
