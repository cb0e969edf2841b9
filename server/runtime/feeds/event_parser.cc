#include "server/runtime/feeds/event_parser.h"

#include <array>
#include <utility>
#include <vector>

#include "base/reason.h"
#include "base/status.h"

namespace snapgraph {
namespace {

EdgeListOptions OptionsForFeed(const EdgeLayout& layout, const GraphRecord& graph) {
  EdgeListOptions options;
  options.columns = layout.header;  // They are settled, so no key raises a doubt about them.
  options.event_types = graph.event_types;
  return options;
}

// A replace may have left the graph without times. It then takes the events as plain edges.
EdgeLayout LayoutForGraph(const records::Feed& feed, const GraphRecord& graph) {
  EdgeLayout layout = ToEdgeLayout(feed.layout());
  if (!graph.timed && graph.edges > 0) layout.time = layout.clock = layout.event = std::nullopt;
  return layout;
}

}  // namespace

EdgeLayout ToEdgeLayout(const records::Feed::Layout& stored) {
  EdgeLayout layout;
  layout.is_json = true;
  layout.header = {stored.source(), stored.target()};
  const auto add = [&](const std::string& key) -> std::optional<size_t> {
    if (key.empty()) return std::nullopt;
    layout.header.push_back(key);
    return layout.header.size() - 1;
  };
  layout.weight = add(stored.weight());
  layout.time = add(stored.time());
  layout.clock = add(stored.clock());
  layout.event = add(stored.event());
  layout.width = layout.header.size();
  layout.kinds = {stored.kinds().begin(), stored.kinds().end()};
  layout.time_format = {stored.dates(), stored.packed_dates()};
  if (stored.decimal_comma()) layout.decimal_mark = DecimalMark::kComma;
  for (int side = 0; side < 2; ++side) {
    layout.float_keys[side] = side < stored.float_keys_size() && stored.float_keys(side);
    layout.whole_keys[side] = side < stored.whole_keys_size() && stored.whole_keys(side);
  }
  return layout;
}

records::Feed::Layout ToFeedLayout(const EdgeLayout& layout) {
  const auto key = [&](std::optional<size_t> column) {
    return column ? layout.header[*column] : "";
  };
  records::Feed::Layout stored;
  stored.set_source(key(layout.source));
  stored.set_target(key(layout.target));
  stored.set_weight(key(layout.weight));
  stored.set_time(key(layout.time));
  stored.set_clock(key(layout.clock));
  stored.set_event(key(layout.event));
  stored.mutable_kinds()->Assign(layout.kinds.begin(), layout.kinds.end());
  stored.set_dates(layout.time_format.dates);
  stored.set_packed_dates(layout.time_format.packed_dates);
  stored.set_decimal_comma(layout.decimal_mark == DecimalMark::kComma);
  stored.mutable_float_keys()->Assign(layout.float_keys.begin(), layout.float_keys.end());
  stored.mutable_whole_keys()->Assign(layout.whole_keys.begin(), layout.whole_keys.end());
  return stored;
}

EventParser::EventParser(const records::Feed& feed, const Revision& graph)
    : type_(feed.sums() ? Mutation::Type::kAddToEdge : Mutation::Type::kRaiseEdge),
      rows_(OptionsForFeed(ToEdgeLayout(feed.layout()), graph.record),
            LayoutForGraph(feed, graph.record)),
      json_(rows_.layout().header) {
  if (!feed.requires_kinds()) return;
  kinds_.emplace(graph.record.nodes - graph.nodes.hidden_without_kind());
  for (const auto& [name, nodes] : graph.record.kinds) kinds_->AddKind(name, nodes);
}

absl::StatusOr<FeedEvent> EventParser::Parse(std::string_view message) {
  // The JSON library's own words would quote the message.
  if (!json_.Split(message).ok())
    return WithReason(kMalformedRow,
                      InvalidArgument("the message is not one JSON object in UTF-8"));
  const std::vector<std::string_view> cells(json_.cells().begin(), json_.cells().end());
  SG_ASSIGN_OR_RETURN(const EdgeRow row, rows_.Parse(cells, cells.size()));
  for (const std::string_view key : {row.source, row.target}) {
    if (const absl::Status status = kinds_ ? (*kinds_)(key) : absl::OkStatus(); !status.ok())
      return WithReason(kBadKey, status);
  }
  FeedEvent event{type_, std::string(row.source), std::string(row.target), row.value.weight};
  if (rows_.layout().time) event.time = row.value.stamp.time();
  if (rows_.layout().event) event.event = cells[*rows_.layout().event];
  return event;
}

}  // namespace snapgraph
