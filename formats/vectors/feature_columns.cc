#include "formats/vectors/feature_columns.h"

#include <algorithm>
#include <regex>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "formats/tables/column_names.h"
#include "formats/tables/column_types.h"
#include "formats/tables/header.h"

namespace snapgraph {
namespace {

bool IsDigits(const std::string& field) {
  return !field.empty() && std::ranges::all_of(field, absl::ascii_isdigit);
}

bool IsUnnamed(const std::string& name) { return name.empty() || name == "Unnamed: 0"; }

bool NamesKeys(const std::string& name) {
  static const std::regex keys("node|key|name|(.{1,40}[_ ])?id", std::regex::icase);
  return std::regex_match(name, keys);
}

// A header of numbers, such as "node,0,1", is not detected. It is read as the row of an unknown
// node, and reported as such.
bool LooksLikeHeader(const SampleRow& row) {
  return IsUnnamed(row.fields[0]) || NamesValueColumns(std::span(row.fields).subspan(1));
}

bool NamesFeatures(const std::string& name) {
  static const std::regex feature("feature[_ ]?(id|idx|index|name)?", std::regex::icase);
  return std::regex_match(name, feature);
}

// Whether the names beside the key's are such as "feature_id" and perhaps "value".
bool NamesTriples(std::span<const std::string> names) {
  if (std::ranges::none_of(names, NamesFeatures)) return false;
  // A lone column called "feature" may well hold its values.
  return names.size() == 1 ? !absl::EqualsIgnoreCase(names[0], "feature")
                           : names.size() == 2 && FindWeight(names);
}

// The rows after any titles, which are rows of one cell above a header, and after word2vec's line
// of counts.
std::span<const SampleRow> BelowTitles(std::span<const SampleRow> rows,
                                       const FeatureFileOptions& options) {
  const std::vector<std::string>& top = rows[0].fields;
  if (rows.size() > 1 && top.size() == 2 && IsDigits(top[0]) && rows[1].fields.size() > 2 &&
      top[1] == std::to_string(rows[1].fields.size() - 1))
    return rows.subspan(1);
  const auto below = std::ranges::find_if(rows, [](const SampleRow& row) {
    return !std::all_of(row.fields.begin() + 1, row.fields.end(), std::mem_fn(&std::string::empty));
  });
  if (below == rows.end() || !options.has_header.value_or(LooksLikeHeader(*below))) return rows;
  return {below, rows.end()};
}

std::vector<std::string> ColumnOf(std::span<const SampleRow> rows, size_t column) {
  std::vector<std::string> cells;
  for (const SampleRow& row : rows)
    cells.push_back(column < row.fields.size() ? row.fields[column] : "");
  return cells;
}

// pandas and R write the rows' numbers first, without a name, and those may pass for keys.
absl::StatusOr<size_t> FindKeyColumn(const std::vector<std::string>& header,
                                     std::span<const SampleRow> rows) {
  if (header.size() < 2 || NamesKeys(header[0])) return 0;
  const auto is_distinct = [&](size_t column) {
    const std::vector<std::string> cells = ColumnOf(rows, column);
    return std::set(cells.begin(), cells.end()).size() == cells.size();
  };
  const auto all_digits = [&](size_t column) {
    return std::ranges::all_of(ColumnOf(rows, column), IsDigits);
  };
  size_t other = std::ranges::find_if(header, NamesKeys) - header.begin();
  const bool is_named = other < header.size() && is_distinct(other);
  if (!std::ranges::all_of(ColumnOf(rows, 0), IsValueCell)) return 0;
  if (is_named && (IsUnnamed(header[0]) || !all_digits(0) || !is_distinct(0))) return other;
  if (!is_named) {
    other = 1;
    if (!IsUnnamed(header[0]) || IsNumber(header[1]) || !all_digits(1) || !is_distinct(1)) return 0;
  }
  return InvalidArgument(
      "the keys may be in the first column or in column %d, %s; say which with --key-column",
      other + 1, Quoted(header[other]));
}

}  // namespace

absl::StatusOr<FeatureColumns> FeatureColumns::Detect(std::span<const NumberedLine> lines,
                                                      const FeatureFileOptions& options) {
  FeatureColumns layout{.first_line = lines[0].number,
                        .dropped = options.dropped.value_or(std::vector<size_t>())};
  SG_ASSIGN_OR_RETURN(layout.separator,
                      options.separator ? *options.separator : DetectSeparator(lines));
  const std::vector<SampleRow> sample = SplitRows(lines, layout.separator);
  if (sample.empty()) return layout;
  std::span<const SampleRow> rows = BelowTitles(sample, options);
  if (rows.size() < sample.size()) layout.first_line = rows[0].line;
  if (!options.has_header && rows[0].fields.size() > 1 && CountsUp(rows[0].fields, 0)) {
    return InvalidArgument(
        "the first row looks like the header of a table without keys; add a column of them, or "
        "pass --no-header if it is node 0's");
  }
  // If features have names and no values, every row looks like a header.
  if (options.triples == true && !options.has_header && rows[0].fields.size() == 2 &&
      !NamesTriples(std::span(rows[0].fields).subspan(1)) && LooksLikeHeader(rows.back())) {
    return AskHeaderOrData(rows[0]);
  }
  if (options.has_header.value_or(LooksLikeHeader(rows[0]))) {
    layout.header = rows[0].fields;
    layout.first_line = rows[0].line + 1;
    rows = rows.subspan(1);
  }
  SG_ASSIGN_OR_RETURN(
      layout.key, options.key_column ? *options.key_column : FindKeyColumn(layout.header, rows));
  if (layout.key > 0 && !layout.header.empty() && IsUnnamed(layout.header[0]))
    layout.dropped.push_back(0);
  std::vector<std::string> names;
  for (size_t column = 0; column < layout.header.size(); ++column) {
    if (layout.IsFeature(column)) names.push_back(layout.header[column]);
  }
  layout.triples = options.triples.value_or(NamesTriples(names));
  layout.value_first = names.size() == 2 && NamesFeatures(names[1]);
  std::vector<std::string_view> numbers;
  std::set<std::string_view> keys;
  for (const SampleRow& row : rows) {
    for (size_t column = 0; column < row.fields.size(); ++column) {
      if (layout.IsFeature(column)) numbers.push_back(row.fields[column]);
    }
    const bool narrow =
        layout.key < row.fields.size() && row.fields.size() <= 3 && row.fields != layout.header;
    if (narrow && !layout.triples && !keys.insert(row.fields[layout.key]).second) {
      return InvalidArgument(
          "%s has two rows; keep one, or if each row is a key, a feature and its value, pass "
          "--triples",
          Quoted(row.fields[layout.key]));
    }
  }
  layout.mark = options.decimal_mark.value_or(GuessDecimalMark(numbers));
  return layout;
}

}  // namespace snapgraph
