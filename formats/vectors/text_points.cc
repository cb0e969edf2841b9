#include <algorithm>
#include <regex>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "formats/io/line_reader.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/header.h"
#include "formats/tables/table_sample.h"
#include "formats/vectors/point_file.h"

namespace snapgraph {
namespace {

struct Layout {
  std::string separator;
  uint64_t first_line = 1;
  std::vector<std::string> header;
  std::vector<size_t> dropped;
  DecimalMark decimal_mark = DecimalMark::kPoint;
};

// A row may start with a comment's mark too: a point's name, or a spreadsheet's "#N/A".
bool IsComment(std::string_view line) {
  static const std::regex row(R"([^ \t,;]*[^#% \t,;][ \t]*[ \t,;][ \t]*[-+.]?\d.*)");
  line = TrimBlanks(line);
  if (!line.starts_with('%') && !line.starts_with('#')) return false;
  return !std::regex_match(std::string(line.substr(0, 200)), row);
}

bool IsWhole(std::string_view field) {
  return field.find_first_not_of("-0123456789") == std::string_view::npos;
}

bool IsFraction(std::string_view field) { return IsNumber(field) && !IsWhole(field); }

// Columns are often named by numbers that count up, such as pandas's 0,1,2 or years.
absl::StatusOr<bool> IsHeader(std::span<const SampleRow> rows) {
  std::span<const std::string> first = rows[0].fields;
  if (NamesValueColumns(first)) return true;
  if (first.size() > 1 && (first[0].empty() || IsWordCell(first[0]))) first = first.subspan(1);
  int64_t start = 0;
  if (!absl::SimpleAtoi(first[0], &start) || start < 0 || start > 9999 ||
      (first.size() == 1 && start != 0))
    return false;
  if (!CountsUp(first, start)) return false;
  const auto has_fraction = [](const SampleRow& row) {
    return std::ranges::any_of(row.fields, IsFraction);
  };
  if (rows[0].fields[0].empty() ||
      (first.size() > 1 && std::ranges::all_of(rows.subspan(1), has_fraction)))
    return true;
  if (start != 0 && first.size() < 4) return false;
  return AskHeaderOrData(rows[0]);
}

// The columns that name the points, which are dropped. It asks about a column of numbers that may
// be ids or labels.
absl::StatusOr<std::vector<size_t>> NameColumns(std::span<const std::string> header,
                                                std::span<const SampleRow> rows) {
  static const std::regex identifier("(.*[^a-z])?(id|index|label|class|target|cluster)|unnamed.*");
  const size_t width = rows.empty() ? 0 : rows[0].fields.size();
  const size_t unnamed =
      header.size() + 1 == width ? 1 : 0;  // R names no column for its row names.
  const bool any_fraction = width > 0 && std::ranges::any_of(rows.back().fields, IsFraction);
  std::vector<size_t> dropped;
  for (size_t column = 0; column < width && width > 1; ++column) {
    std::set<std::string> values;
    for (const SampleRow& row : rows)
      values.insert(column < row.fields.size() ? row.fields[column] : "");
    const std::string name =
        column >= unnamed && column - unnamed < header.size() ? header[column - unnamed] : "";
    if (column == 0 &&
        ((!header.empty() && name.empty()) || std::ranges::all_of(values, IsWordCell))) {
      dropped.push_back(0);
      continue;
    }
    const bool is_named_so =
        name.size() < 100 && (std::regex_match(absl::AsciiStrToLower(name), identifier) ||
                              name.ends_with("ID") || name.ends_with("Id"));
    if (!is_named_so && (!any_fraction || values.size() < std::max<size_t>(rows.size(), 6) ||
                         !std::ranges::all_of(values, IsWhole)))
      continue;
    dropped.push_back(column);
    const auto from_one = [](std::string* out, size_t place) { *out += std::to_string(place + 1); };
    return InvalidArgument(
        "column %d may name or label the points, or be a coordinate; list all that are not, as in "
        "--drop-columns %s, or pass --drop-columns none",
        column + 1, absl::StrJoin(dropped, ",", from_one));
  }
  return dropped;
}

absl::StatusOr<Layout> DetectLayout(std::span<const std::string_view> preview,
                                    const PointFileOptions& options) {
  const std::vector<NumberedLine> lines = SampleLines(preview, options.skip_lines, 1000, IsComment);
  if (lines.empty()) return InvalidArgument("found no points; put one on each line");
  Layout layout;
  SG_ASSIGN_OR_RETURN(layout.separator,
                      options.separator ? *options.separator : DetectSeparator(lines));
  const std::vector<SampleRow> sample = SplitRows(lines, layout.separator);
  std::span<const SampleRow> rows = sample;
  // Titles are words, above a row that is narrower or is words too.
  const auto is_words = [](const SampleRow& row) {
    return IsWordCell(row.fields[0]) && IsWordCell(row.fields.back());
  };
  while (rows.size() > 2 && IsWordCell(rows[0].fields[0]) &&
         (rows[0].fields.size() + 1 < rows.back().fields.size() ||
          (is_words(rows[0]) && is_words(rows[1]) && !is_words(rows.back())) ||
          (rows[0].fields.size() == 1 && rows[1].fields.size() > 1))) {
    rows = rows.subspan(1);
  }
  if (rows.empty()) return InvalidArgument("found no points; put one on each line");
  SG_ASSIGN_OR_RETURN(const bool has_header,
                      options.has_header ? *options.has_header : IsHeader(rows));
  layout.first_line = rows[0].line + (has_header ? 1 : 0);
  if (has_header) {
    layout.header = rows[0].fields;
    rows = rows.subspan(1);
  }
  if (!options.dropped && !rows.empty() && layout.header.size() > rows[0].fields.size()) {
    return InvalidArgument(
        "the header names %d columns and line %d has %d; fill in what is missing, or pass "
        "--drop-columns",
        layout.header.size(), rows[0].line, rows[0].fields.size());
  }
  SG_ASSIGN_OR_RETURN(layout.dropped,
                      options.dropped ? *options.dropped : NameColumns(layout.header, rows));
  std::vector<std::string_view> fields;
  for (const SampleRow& row : rows)
    fields.insert(fields.end(), row.fields.begin(), row.fields.end());
  layout.decimal_mark = options.decimal_mark.value_or(GuessDecimalMark(fields));
  return layout;
}

absl::Status ParseRow(std::span<const std::string_view> fields, const Layout& layout,
                      std::vector<double>& row) {
  row.clear();
  for (size_t column = 0; column < fields.size(); ++column) {
    if (std::ranges::count(layout.dropped, column) > 0) continue;
    const std::optional<double> value = ParseNumber(fields[column], layout.decimal_mark);
    if (!value) {
      return InvalidArgument(
          "column %d holds %s, which is not a plain finite number; %s", column + 1,
          Quoted(fields[column]),
          IsNumber(fields[column])
              ? "remove any thousands separators, and name the decimal mark with --decimal"
              : "correct it, remove the row, or pass --drop-columns");
    }
    row.push_back(*value);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PointRows> ReadTextPoints(const std::string& path, const PointFileOptions& options) {
  if (options.separator == "") return InvalidArgument("--separator is empty; try comma or tab");
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path, options.encoding));
  SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview());
  const absl::StatusOr<Layout> layout = DetectLayout(preview, options);
  if (!layout.ok()) return lines.ErrorAt(0, std::string(layout.status().message()));

  FieldSplitter splitter(layout->separator);
  PointRows points;
  std::vector<double> row;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines.Next());
    if (!line) break;
    if (lines.line_number() < layout->first_line || IsComment(*line)) continue;
    if (splitter.Split(*line) != FieldSplitter::Outcome::kOk)
      return lines.ErrorAt(lines.line_number(), "a quote is misplaced or never closed");
    // Files that were joined repeat their header, but one of numbers may equal a point.
    const auto& fields = splitter.fields();
    if (IsFiller(fields) ||
        (std::ranges::equal(fields, layout->header) && !std::ranges::all_of(fields, IsNumber)))
      continue;
    absl::Status status = ParseRow(fields, *layout, row);
    if (status.ok()) status = points.Add(row);
    if (!status.ok())
      return lines.ErrorAt(lines.line_number(),
                           absl::StrFormat("row %d: %s", points.size() + 1, status.message()));
  }
  if (points.dim() == 0) return lines.ErrorAt(0, "found no points; put one on each line");
  return points;
}

}  // namespace snapgraph
