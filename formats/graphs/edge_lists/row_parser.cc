#include "formats/graphs/edge_lists/row_parser.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/node_key.h"
#include "base/reason.h"
#include "base/text.h"
#include "formats/attributes/attribute_json.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/tables/column_types.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

// Whether a key is like "2.0" or "1e+05", as pandas and R write ids that became floats.
bool IsRounded(std::string_view key) {
  return (key.ends_with(".0") || key.find("e+") < key.size() || key.find("E+") < key.size()) &&
         IsNumber(key);
}

[[gnu::always_inline]] inline absl::Status Because(std::string_view cause,
                                                   const absl::Status& status) {
  return status.ok() ? absl::OkStatus() : WithReason(cause, status);
}

}  // namespace

RowParser::RowParser(EdgeListOptions options, EdgeLayout layout)
    : options_(std::move(options)), layout_(std::move(layout)) {}

// A missing id would become one node that joins all such rows.
absl::Status RowParser::CheckId(size_t side, size_t width) const {
  const size_t column = side == 0 ? layout_.source : layout_.target;
  if (column >= width) return absl::OkStatus();  // The row is reported as too short.
  const std::string_view key = Cell(column);
  if (!key.empty() &&
      (layout_.exported || std::ranges::all_of(key, [](char c) { return absl::ascii_isdigit(c); })))
    return absl::OkStatus();
  const bool missing = IsMissingCell(key);
  if (missing && (key.empty() || key == "\\N" || layout_.whole_keys[side])) {
    return InvalidArgument(
        "a node key is %s in column %s; fill in the id",
        key.empty() ? "empty" : absl::StrFormat("missing (%s)", Quoted(key)),
        layout_.header.empty() ? std::to_string(column + 1) : Quoted(layout_.header[column]));
  }
  if (!options_.columns.empty() || !(layout_.whole_keys[0] || layout_.whole_keys[1]) ||
      !(missing || IsRounded(key)))
    return absl::OkStatus();
  return InvalidArgument(
      "among whole numbers, %s looks like an id that is missing or was rounded; save the ids as "
      "text, or take them as they are with --columns %d,%d%s",
      Quoted(key), layout_.source + 1, layout_.target + 1,
      layout_.weight ? absl::StrFormat(",%d", *layout_.weight + 1) : "");
}

absl::Status RowParser::CheckWidth() const {
  const size_t needed = 1 + std::max({layout_.source, layout_.target, layout_.weight.value_or(0)});
  const size_t count = fields_.size();
  if (count + 1 == needed && layout_.weight == count) {
    return InvalidArgument(
        "the row has no weight, where others do; add it, or ignore the weights with --unweighted");
  }
  // A field too many is often a separator inside a key, which shifts the columns after it.
  if (count >= needed && (count <= layout_.width || !options_.columns.empty()))
    return absl::OkStatus();
  return InvalidArgument(
      "the row has %d %s-separated field%s, where others have %d; correct it, quote keys that "
      "hold the separator, or choose what to read with --separator, --columns and --format",
      count, Printable(SeparatorName(layout_.separator)), count == 1 ? "" : "s", layout_.width);
}

absl::Status RowParser::ParseKeys(EdgeRow& row) {
  const auto key_at = [&](size_t side, size_t column) {
    const std::string_view key = fields_[column];
    if (layout_.exported) return UnguardKey(key);
    return layout_.float_keys[side] && IsWholeFloat(key) ? key.substr(0, key.size() - 2) : key;
  };
  const std::string_view target = key_at(1, layout_.target);
  if (const size_t mark = target.find(" #"); mark != std::string_view::npos && !layout_.exported &&
                                             !layout_.is_json &&
                                             IsNumber(TrimBlanks(target.substr(0, mark)))) {
    return InvalidArgument("a comment follows the key %s; put it on a line of its own",
                           Quoted(target));
  }
  SG_ASSIGN_OR_RETURN(std::tie(row.source, row.target),
                      prefixer_.PrefixPair(layout_.kinds, key_at(0, layout_.source), target));
  SG_RETURN_IF_ERROR(ValidateKey(row.source));
  return ValidateKey(row.target);
}

absl::StatusOr<int64_t> RowParser::ParseEventTime() {
  const std::string_view cell = Cell(*layout_.time);
  if (IsMissingCell(cell))
    return InvalidArgument("the row has no time; add it, or ignore the times with --time none");
  SG_ASSIGN_OR_RETURN(
      const int64_t time,
      layout_.clock
          ? ParseTime(absl::StrFormat("%s %s", cell, Cell(*layout_.clock)), layout_.time_format)
          : ParseTime(cell, layout_.time_format));
  // A pipe may run for days, but most rows need no look at the clock.
  if (time > now_) now_ = Now();
  SG_RETURN_IF_ERROR(CheckEventTime(time, now_));
  return time;
}

absl::StatusOr<EventSet> RowParser::ParseEvents() {
  const std::string_view cell = Cell(*layout_.event);
  if (layout_.exported) return event_types().Parse(cell);
  if (cell.empty()) return InvalidArgument("the row has no event type; add it");
  SG_ASSIGN_OR_RETURN(const size_t number, event_types().FindOrAdd(cell));
  return static_cast<EventSet>(1U << number);
}

absl::StatusOr<EdgeRow> RowParser::Parse(std::span<const std::string_view> fields, size_t width) {
  fields_ = fields;
  EdgeRow row;
  for (const size_t side : {0, 1}) SG_RETURN_IF_ERROR(Because("no id", CheckId(side, width)));
  SG_RETURN_IF_ERROR(Because(kMalformedRow, CheckWidth()));
  SG_RETURN_IF_ERROR(Because(kBadKey, ParseKeys(row)));
  if (layout_.weight) {
    const std::string_view cell = fields[*layout_.weight];
    const absl::StatusOr<float> weight = ParseWeight(cell, layout_.decimal_mark);
    if (!weight.ok())
      return Because(cell.starts_with('-') && IsNumber(cell) ? "negative weight" : "bad weight",
                     weight.status());
    row.value.weight = *weight;
  }
  if (layout_.exported) {
    row.is_node = row.value.weight == 0 && row.source == row.target &&
                  (!layout_.time || Cell(*layout_.time).empty());
    row.is_hidden = Cell(layout_.width - 1) == kHiddenMark;
    if (row.is_node && Cell(layout_.width - 1).starts_with('{')) {
      absl::StatusOr<Attributes> attributes = ParseAttributes(Cell(layout_.width - 1));
      SG_RETURN_IF_ERROR(Because("bad attributes", attributes.status()));
      row.attributes = &(attributes_ = *std::move(attributes));
    }
    if (options_.unweighted && row.value.weight != 0) row.value.weight = 1;
  }
  if (!(layout_.time || layout_.event) || row.is_node) return row;

  const absl::StatusOr<int64_t> time = layout_.time ? ParseEventTime() : 0;
  SG_RETURN_IF_ERROR(Because("bad time", time.status()));
  const absl::StatusOr<EventSet> events = layout_.event ? ParseEvents() : 0;
  SG_RETURN_IF_ERROR(Because("bad event", events.status()));
  row.value.stamp = {*time, *events};
  if (layout_.exported && (*events & event_types().negative()) != 0) row.value.weight = 1;
  if (*events == 0 || layout_.exported ||
      std::isfinite(row.value.weight * event_types().WeightOf(*events)))
    return row;
  return Because(
      "bad weight",
      InvalidArgument("the weight times its event's does not fit a float32; rescale the weights"));
}

}  // namespace snapgraph
