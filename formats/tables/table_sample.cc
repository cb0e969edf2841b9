#include "formats/tables/table_sample.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "formats/tables/column_names.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/weights.h"

namespace snapgraph {
namespace {

// In order of precedence. A later separator is more likely to occur inside a field.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kSeparators = {
    {{"\t", "tab"},
     {";", "semicolon"},
     {",", "comma"},
     {"|", "pipe"},
     {"::", "::"},
     {kBlanks, "blank"}}};

struct SeparatorFit {
  SeparatorFit(std::span<const NumberedLine> lines, std::string_view candidate)
      : separator(candidate), rows(SplitRows(lines, separator)), width(UsualWidth(rows)) {
    for (const SampleRow& row : rows) full_rows += row.fields.size() == width ? 1 : 0;
  }

  // Whether `test` holds for the fields of every full row.
  template <class Test>
  bool Always(Test test) const {
    return std::ranges::all_of(
        rows, [&](const SampleRow& row) { return row.fields.size() != width || test(row.fields); });
  }

  bool NamesEndpoints() const {
    return !rows.empty() && rows[0].fields.size() >= width && FindEndpoints(rows[0].fields);
  }

  std::string separator;
  std::vector<SampleRow> rows;
  size_t width;
  size_t full_rows = 0;
};

bool HasBlank(const std::string& field) { return field.find(' ') != std::string::npos; }

// Whether the marks that `fit` splits at may all lie inside blank-separated fields, as they do in
// "a b 0,5" and "fe80::1 fe80::2".
bool MayBeBlankSeparated(const SeparatorFit& fit, const SeparatorFit& blanks, size_t lines) {
  if (fit.separator == "\t" || blanks.full_rows < lines || fit.NamesEndpoints()) return false;
  const std::string& mark = fit.separator;
  const auto holds = [&](const std::string& field) {
    return field.find(mark) != std::string::npos;
  };
  return blanks.Always([&](const auto& fields) {
    if (fields.size() == 3 && IsNumber(fields[2]) && !holds(fields[0]) && !holds(fields[1])) {
      return true;
    }
    const auto inner = [&](const auto& field) {
      return holds(field) && !field.starts_with(mark) && !field.ends_with(mark);
    };
    return inner(fields[0]) && inner(fields[1]) && fit.width == 3 && fields.size() == 2;
  }) && fit.Always([](const auto& fields) { return HasBlank(fields[0]) || HasBlank(fields[1]); });
}

// Whether fields are separated by both tabs and spaces, as in a table that was aligned by hand. A
// line of words without any tab may be a title instead.
bool MixesTabsAndSpaces(const SeparatorFit& tabs, const SeparatorFit& blanks,
                        std::span<const NumberedLine> lines) {
  const auto has_keys = [](const auto& fields) { return !fields[0].empty() && !fields[1].empty(); };
  const bool tabs_fit = tabs.full_rows == lines.size() && tabs.Always(has_keys);
  if (tabs_fit || blanks.full_rows < lines.size()) return false;
  const auto has_tab = [](const NumberedLine& line) {
    return line.text.find('\t') < line.text.size();
  };
  return std::ranges::all_of(lines, has_tab) ||
         blanks.Always([](const auto& fields) { return std::ranges::all_of(fields, IsNumber); });
}

}  // namespace

std::vector<NumberedLine> SampleLines(std::span<const std::string_view> preview, uint64_t skip,
                                      size_t most,
                                      absl::FunctionRef<bool(std::string_view)> is_comment) {
  std::vector<NumberedLine> lines;
  for (size_t i = skip; i < preview.size() && lines.size() < most; ++i) {
    const std::string_view text = TrimBlanks(preview[i]);
    if (text.empty() || (lines.empty() && IsSeparatorHint(text)) || is_comment(text)) continue;
    lines.push_back({i + 1, preview[i]});
  }
  return lines;
}

bool IsFiller(std::span<const std::string_view> fields) {
  return std::ranges::all_of(fields, [](std::string_view field) {
    const auto is_rule = [](char c) { return c == '-' || c == '=' || c == ':'; };
    return field.empty() || (field.size() >= 3 && std::ranges::all_of(field, is_rule));
  });
}

std::vector<SampleRow> SplitRows(std::span<const NumberedLine> lines,
                                 const std::string& separator) {
  FieldSplitter splitter(separator);
  std::vector<SampleRow> rows;
  for (const auto& [number, text] : lines) {
    if (splitter.Split(text) == FieldSplitter::Outcome::kOk && !IsFiller(splitter.fields())) {
      rows.push_back({number, {splitter.fields().begin(), splitter.fields().end()}});
    }
  }
  return rows;
}

size_t UsualWidth(std::span<const SampleRow> rows) {
  std::map<size_t, size_t> counts;
  size_t usual = 2;
  for (const SampleRow& row : rows) {
    const size_t width = row.fields.size();
    if (width >= 2 && ++counts[width] > counts[usual]) usual = width;
  }
  return usual;
}

absl::StatusOr<std::string> DetectSeparator(std::span<const NumberedLine> lines) {
  std::vector<SeparatorFit> fits;
  fits.reserve(kSeparators.size());
  for (const auto& [separator, name] : kSeparators) fits.emplace_back(lines, separator);
  const SeparatorFit& blanks = fits.back();

  // Ragged rows count here, so that they are reported as such and not read by another separator.
  const auto splits_most = [&](const SeparatorFit& fit) {
    const auto split = [](const SampleRow& row) { return row.fields.size() >= 2; };
    return 2 * std::ranges::count_if(fit.rows, split) > std::ssize(fit.rows);
  };
  auto best = std::ranges::find_if(
      fits, [&](const SeparatorFit& fit) { return splits_most(fit) && fit.NamesEndpoints(); });
  if (best == fits.end()) best = std::ranges::find_if(fits, splits_most);
  if (best == fits.end()) best = std::ranges::max_element(fits, {}, &SeparatorFit::full_rows);

  if (best->separator == "\t" && MixesTabsAndSpaces(*best, blanks, lines)) return blanks.separator;
  if (&*best != &blanks && MayBeBlankSeparated(*best, blanks, lines.size())) {
    return InvalidArgument(
        "fields may be separated by '%s' or by blanks; say which with --separator %s or "
        "--separator blank",
        best->separator, SeparatorName(best->separator));
  }
  return best->separator;
}

std::string SeparatorName(std::string_view separator) {
  const auto* found =
      std::ranges::find(kSeparators, separator, [](auto entry) { return entry.first; });
  return std::string(found == kSeparators.end() ? separator : found->second);
}

std::string SeparatorNamed(std::string_view name) {
  if (name == "\\t") return "\t";
  const auto* found = std::ranges::find(kSeparators, name, [](auto entry) { return entry.second; });
  return std::string(found == kSeparators.end() ? name : found->first);
}

}  // namespace snapgraph
