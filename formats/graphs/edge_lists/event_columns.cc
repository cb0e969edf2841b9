#include "formats/graphs/edge_lists/event_columns.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.h"
#include "formats/tables/column_names.h"

namespace snapgraph {
namespace {

constexpr int64_t kYear1973 = 100'000'000 * kSecond;  // Smaller numbers are more likely ranks.

bool IsEndOrWeight(const EdgeLayout& layout, size_t column) {
  return column == layout.source || column == layout.target || column == layout.weight;
}

absl::Status FindNamed(const char* flag, const std::string& name, const EdgeLayout& layout,
                       std::optional<size_t>& column) {
  if (name.empty() || name == kNoColumn) return absl::OkStatus();
  if (column.emplace(IndexOfColumn(name, layout.header)) < layout.width) return absl::OkStatus();
  return InvalidArgument(
      "there is no column %s; give %s a name from the header, or one of the places from 1 to %d",
      Quoted(name), flag, layout.width);
}

std::optional<size_t> BestEventColumn(const EdgeLayout& layout) {
  const auto best = std::ranges::min_element(layout.header, {}, [](const std::string& name) {
    return EventRank(name).value_or(SIZE_MAX);
  });
  return best != layout.header.end() && EventRank(*best)
             ? std::optional<size_t>(best - layout.header.begin())
             : std::nullopt;
}

// Whether most cells are dates or Unix times, and not in the future.
bool HoldsPastTimes(const TypedColumn& column) {
  const int64_t now = Now();
  const TimeFormat format = GuessTimeFormat(column.values);
  size_t times = 0;
  size_t present = 0;
  for (const std::string_view value : column.values) {
    if (IsMissingCell(value)) continue;
    ++present;
    const absl::StatusOr<int64_t> time = ParseTime(value, format);
    const bool fits =
        time.ok() ? CheckEventTime(*time, now).ok() && (*time >= kYear1973 || !IsNumber(value))
                  : IsDateOrderInDoubt(time.status());
    times += fits ? 1 : 0;
  }
  return 2 * times > present;
}

void GuessTimeColumn(std::span<const TypedColumn> columns, EdgeLayout& layout) {
  constexpr size_t kByValuesAlone = 3;                // After every TimeRank().
  std::vector<std::pair<size_t, size_t>> candidates;  // Each is a rank and a column.
  std::optional<size_t> doubtful;
  for (size_t i = 0; i < layout.width; ++i) {
    if (IsEndOrWeight(layout, i) || i == layout.event) continue;
    const std::optional<size_t> rank =
        layout.header.empty() ? std::nullopt : TimeRank(layout.header[i]);
    // Without a header, Unix times are fourth of four in MovieLens and KONECT.
    const bool may_be_unix = layout.header.empty() && ((i == 3 && layout.width == 4) ||
                                                       columns[i].type == CellType::kUnixTime);
    if (!rank && !may_be_unix && columns[i].type != CellType::kDate) continue;
    if (HoldsPastTimes(columns[i])) {
      candidates.emplace_back(rank.value_or(kByValuesAlone), i);
    } else if (rank && !columns[i].values.empty()) {
      doubtful = doubtful.value_or(i);
    }
  }
  std::ranges::sort(candidates);
  if (candidates.size() > 1 && candidates[0].first == candidates[1].first) {
    layout.notes.push_back(absl::StrFormat(
        "columns %d and %d both hold times, so neither was read; choose with --time",
        candidates[0].second + 1, candidates[1].second + 1));
  } else if (!candidates.empty()) {
    layout.time = candidates[0].second;
  } else if (doubtful) {
    layout.notes.push_back(
        absl::StrFormat("the column %s was passed over, since it holds no dates or Unix times of "
                        "the past; if it gives the order of the rows, pass --time %d",
                        Quoted(layout.header[*doubtful]), *doubtful + 1));
  }
}

// Spreadsheets often have the day in one column, and the time of day in another.
void FindClockColumn(std::span<const TypedColumn> columns, EdgeLayout& layout) {
  const auto is_clock = [](std::string_view cell) {
    return ParseTime("2000-01-01 " + std::string(cell)).ok();
  };
  const std::vector<std::string_view>& days = columns[*layout.time].values;
  if (days.empty() || !ParseTime(std::string(days[0]) + " 00:00", layout.time_format).ok()) return;
  for (size_t i = 0; i < layout.width && !layout.clock; ++i) {
    const std::vector<std::string_view>& cells = columns[i].values;
    if (!IsEndOrWeight(layout, i) && 2 * std::ranges::count_if(cells, is_clock) > std::ssize(cells))
      layout.clock = i;
  }
}

std::string UnitOf(std::string_view value, const TimeFormat& format) {
  const std::optional<double> number = ParseNumber(value, DecimalMark::kPoint);
  if (!number || format.packed_dates)
    return format.dates.empty() ? "dates" : format.dates + " dates";
  if (*number * kSecond < kYear1973) return "ranks";
  if (*number < 1e11) return "seconds";
  return *number < 1e14 ? "milliseconds" : *number < 1e17 ? "microseconds" : "nanoseconds";
}

}  // namespace

absl::Status FindNamedEventColumns(const EdgeListOptions& options, EdgeLayout& layout) {
  if (layout.exported) {
    if (layout.exported->timed && options.time != kNoColumn)
      std::tie(layout.time, layout.event) = std::pair(3, 4);
    return absl::OkStatus();
  }
  SG_RETURN_IF_ERROR(FindNamed("--time", options.time, layout, layout.time));
  SG_RETURN_IF_ERROR(FindNamed("--event", options.event, layout, layout.event));
  // Where the types are known, to pass over their column would turn dismissals into edges.
  const bool has_types =
      !options.event_types.types.empty() && (options.time != kNoColumn || options.is_live);
  if (!options.event.empty() || !(options.needs_events || has_types)) return absl::OkStatus();
  layout.event = BestEventColumn(layout);
  for (const std::string& column : options.columns) {
    if (layout.event == IndexOfColumn(column, layout.header)) layout.event.reset();
  }
  return layout.event || !options.needs_events
             ? absl::OkStatus()
             : InvalidArgument("event types have weights, so name their column with --event");
}

absl::Status FinishEventColumns(const EdgeListOptions& options,
                                std::span<const TypedColumn> columns, EdgeLayout& layout) {
  if ((layout.time && (IsEndOrWeight(layout, *layout.time) || layout.time == layout.event)) ||
      (layout.event && IsEndOrWeight(layout, *layout.event)))
    return InvalidArgument("--time, --event and --columns name one column twice");
  if (options.time.empty() && options.looks_for_times && !layout.exported)
    GuessTimeColumn(columns, layout);
  if (!layout.time) {
    if (!layout.event || options.is_live) return absl::OkStatus();
    return InvalidArgument(
        "events need times; name their column with --time, or pass --event none");
  }

  const std::vector<std::string_view>& values = columns[*layout.time].values;
  layout.time_format = GuessTimeFormat(values);
  if (!options.dates.empty()) layout.time_format.dates = options.dates;
  for (const std::string_view value : values) {
    const absl::Status status = ParseTime(value, layout.time_format).status();
    if (IsDateOrderInDoubt(status)) return status;
  }
  FindClockColumn(columns, layout);
  if (!values.empty()) layout.time_unit = UnitOf(values.back(), layout.time_format);

  // pandas writes ids so where some are missing, as guests' are.
  for (size_t side = 0; side < 2 && !layout.exported; ++side) {
    const std::vector<std::string_view>& keys =
        columns[side == 0 ? layout.source : layout.target].values;
    layout.float_keys[side] =
        std::ranges::all_of(keys, [](auto key) { return IsMissingCell(key) || IsWholeFloat(key); });
  }
  const std::optional<size_t> event = BestEventColumn(layout);
  if (!layout.event && event && !IsEndOrWeight(layout, *event) && options.event.empty()) {
    layout.notes.push_back(
        absl::StrFormat("the column %s was passed over; --event %d reads it as types of event",
                        Quoted(layout.header[*event]), *event + 1));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
