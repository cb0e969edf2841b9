#include "server/runtime/feeds/event_parser.h"

#include <array>
#include <utility>
#include <vector>

#include "base/events.h"
#include "base/reason.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/tables/column_types.h"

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

absl::Status CheckHasKinds(const GraphRecord& graph, const std::vector<std::string>& kinds) {
  for (const std::string& kind : kinds) {
    if (graph.KindNamed(kind) != 0) continue;
    return InvalidArgument(
        "graph %s has no kind %s; use those that its info lists, or declare it with configure "
        "--add-kind",
        Quoted(graph.name), Quoted(kind));
  }
  return absl::OkStatus();
}

std::string_view JsonOfMessage(std::string_view message) {
  constexpr size_t kHeader = 5;  // A zero, and the schema's id.
  return message.size() > kHeader && message[0] == '\0' ? message.substr(kHeader) : message;
}

absl::Status EventParser::WithoutText(const absl::Status& error) const {
  const std::string cause = ReasonOf(error);
  const EdgeLayout& layout = rows_.layout();
  const auto blame = [&](size_t column, const char* need) {
    return WithReason(cause, InvalidArgument("%s needs %s", Quoted(layout.header[column]), need));
  };
  if (cause == kMalformedRow) return error;
  if (cause == "no id") return blame(IsMissingCell(json_.cells()[0]) ? 0 : 1, "an id");
  if (layout.weight && cause.ends_with("weight"))
    return blame(*layout.weight, "a number from 0 to 3e38");
  if (layout.time && cause == "bad time") return blame(*layout.time, "a time of the past");
  if (layout.event && cause == "bad event") {
    // The names of types are the graph's own words, which a purge leaves too.
    return ValidateEventName(json_.cells()[*layout.event]).ok()
               ? error
               : blame(*layout.event, "the name of an event type");
  }
  return WithReason(
      cause, InvalidArgument(
                 "an id is too long, has a control character, or lacks one of the graph's kinds"));
}

absl::StatusOr<FeedEvent> EventParser::Parse(std::string_view message) {
  // The JSON library's own words would quote the message.
  if (!json_.Split(JsonOfMessage(message)).ok())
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
