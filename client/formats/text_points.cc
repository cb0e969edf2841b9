#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "client/formats/field_splitter.h"
#include "client/formats/line_reader.h"
#include "client/formats/point_file.h"
#include "client/formats/table_sample.h"

namespace snapgraph {
namespace {

struct Layout {
  std::string separator;
  uint64_t first_line = 1;
  std::vector<std::string> header;
  size_t first_column = 0;
  DecimalMark decimal_mark = DecimalMark::kPoint;
};

// A spreadsheet's "#N/A" is a missing value.
bool IsComment(std::string_view line) {
  line = TrimBlanks(line);
  return line.starts_with('%') || (line.starts_with('#') && !line.starts_with("#N/A"));
}

// As opposed to a number, or the usual marks of a missing one.
bool IsWord(const std::string& field) {
  constexpr std::array kMissing = {"",     "nan",  "-nan", "na",  "n/a",
                                   "#n/a", "null", "none", "inf", "-inf"};
  return !IsNumber(field) && std::ranges::count(kMissing, absl::AsciiStrToLower(field)) == 0;
}

bool IsWhole(std::string_view field) {
  return field.find_first_not_of("-0123456789") == std::string_view::npos;
}

// pandas writes 0,1,2 above columns without names, after an empty field if there is an index.
absl::StatusOr<bool> IsHeader(std::span<const SampleRow> rows) {
  std::span<const std::string> first = rows[0].fields;
  if (first[0].empty() && first.size() > 1 && (first[1] == "0" || IsWord(first[1]))) return true;
  if (IsWord(first.back()) && std::ranges::none_of(first, IsNumber)) return true;
  for (size_t i = 0; i < first.size(); ++i) {
    if (first[i] != std::to_string(i)) return false;
  }
  if (std::ranges::any_of(
          rows, [](const SampleRow& row) { return !std::ranges::all_of(row.fields, IsWhole); }))
    return true;
  return InvalidArgument(
      "the first row may be a point or the columns' numbers; pass --header or --no-header");
}

absl::StatusOr<bool> HasIndex(std::span<const std::string> header,
                              std::span<const SampleRow> rows) {
  if (rows.empty() || rows[0].fields.size() < 2) return false;
  if (!header.empty() && (header[0].empty() || header.size() + 1 == rows[0].fields.size()))
    return true;
  if (std::ranges::all_of(rows, [](const SampleRow& row) { return IsWord(row.fields[0]); }))
    return true;
  const std::string name = header.empty() ? "" : absl::AsciiStrToLower(header[0]);
  bool counts = rows.size() > 2;
  for (size_t i = 0; counts && i < rows.size(); ++i)
    counts = rows[i].fields[0] == std::to_string(i + (rows[0].fields[0] == "0" ? 0 : 1));
  if (!counts && name != "id" && name != "index" && name != "label" && !name.ends_with("_id"))
    return false;
  return InvalidArgument(
      "the first column may name the points or be a coordinate; pass --index or --no-index");
}

absl::StatusOr<Layout> DetectLayout(std::span<const std::string_view> preview,
                                    const PointFileOptions& options) {
  std::vector<NumberedLine> lines;
  for (size_t i = options.skip_lines; i < preview.size() && lines.size() < 1000; ++i) {
    if (!TrimBlanks(preview[i]).empty() && !IsComment(preview[i]))
      lines.push_back({i + 1, preview[i]});
  }
  if (lines.empty()) return InvalidArgument("found no points; put one on each line");
  Layout layout;
  SG_ASSIGN_OR_RETURN(layout.separator,
                      options.separator ? *options.separator : DetectSeparator(lines));
  const std::vector<SampleRow> sample = SplitRows(lines, layout.separator);
  std::span<const SampleRow> rows = sample;
  // Titles are words, above a row that is narrower or is words too.
  const auto is_words = [](const SampleRow& row) {
    return IsWord(row.fields[0]) && IsWord(row.fields.back());
  };
  while (rows.size() > 2 && IsWord(rows[0].fields[0]) &&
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
  SG_ASSIGN_OR_RETURN(const bool has_index,
                      options.has_index ? *options.has_index : HasIndex(layout.header, rows));
  layout.first_column = has_index ? 1 : 0;
  std::vector<std::string_view> fields;
  for (const SampleRow& row : rows)
    fields.insert(fields.end(), row.fields.begin(), row.fields.end());
  layout.decimal_mark = options.decimal_mark.value_or(GuessDecimalMark(fields));
  return layout;
}

absl::Status ParseRow(std::span<const std::string_view> fields, const Layout& layout,
                      std::vector<double>& row) {
  row.clear();
  for (size_t column = layout.first_column; column < fields.size(); ++column) {
    const std::optional<double> value = ParseNumber(fields[column], layout.decimal_mark);
    if (!value) {
      return InvalidArgument(
          "column %d holds %s, which is not a plain finite number; %s", column + 1,
          Quoted(fields[column]),
          IsNumber(fields[column])
              ? "remove any thousands separators, and name the decimal mark with --decimal"
              : "correct it, or remove that row or column");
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
    // Files that were joined repeat their header.
    if (IsFiller(splitter.fields()) || std::ranges::equal(splitter.fields(), layout->header))
      continue;
    absl::Status status = ParseRow(splitter.fields(), *layout, row);
    if (status.ok()) status = points.Add(row);
    if (!status.ok())
      return lines.ErrorAt(lines.line_number(),
                           absl::StrFormat("row %d: %s", points.size() + 1, status.message()));
  }
  if (points.dim() == 0) return lines.ErrorAt(0, "found no points; put one on each line");
  return points;
}

}  // namespace snapgraph
