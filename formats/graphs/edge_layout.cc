#include "formats/graphs/edge_layout.h"

#include <algorithm>
#include <regex>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/text.h"
#include "formats/graphs/export_format.h"
#include "formats/graphs/numbered_nodes.h"
#include "formats/io/column_names.h"
#include "formats/io/field_splitter.h"
#include "formats/io/table_sample.h"

namespace snapgraph {
namespace {

constexpr size_t kSampleLines = 1000;
constexpr size_t kMaxTitleRows = 20;

using Rows = std::span<const SampleRow>;

// The values of one column, without those that are missing.
std::vector<std::string_view> Column(Rows rows, size_t column) {
  std::vector<std::string_view> values;
  for (const SampleRow& row : rows) {
    if (column < row.fields.size() && !row.fields[column].empty()) {
      values.emplace_back(row.fields[column]);
    }
  }
  return values;
}

template <class Test>
bool ColumnIs(Rows rows, size_t column, Test test) {
  const std::vector<std::string_view> values = Column(rows, column);
  return !values.empty() && std::ranges::all_of(values, test);
}

template <class Test>
bool AnyKey(Rows rows, const Endpoints& ends, Test test) {
  return std::ranges::any_of(Column(rows, ends.source), test) ||
         std::ranges::any_of(Column(rows, ends.target), test);
}

bool KeysAreNumbers(Rows rows, const Endpoints& ends) {
  return ColumnIs(rows, ends.source, IsNumber) && ColumnIs(rows, ends.target, IsNumber);
}

bool MostlyWhole(const std::vector<std::string_view>& keys) {
  const auto is_whole = [](std::string_view key) { return ParseCount(key).has_value(); };
  return !keys.empty() && 10 * std::ranges::count_if(keys, is_whole) >= 9 * std::ssize(keys);
}

// Whether the values are `first`, first + 1 and so on.
template <class Values>
bool CountsUp(const Values& values, size_t first) {
  return std::ranges::all_of(
      values, [&](std::string_view value) { return value == std::to_string(first++); });
}

// From 1973 on, in seconds or any finer unit.
bool IsUnixTime(std::string_view text) {
  return ParseNumber(text, DecimalMark::kPoint).value_or(0) >= 1e8;
}

// Narrower, since ids are often large numbers too: a date, or seconds or milliseconds from 2001 to
// 2065.
bool IsRecentTime(std::string_view text) {
  static const std::regex date(R"(\d{4}[-/]\d\d[-/]\d\d)");
  const double number = ParseNumber(text, DecimalMark::kPoint).value_or(0);
  return (number >= 1e9 && number < 3e9) || (number >= 1e12 && number < 3e12) ||
         std::regex_match(std::string(text.substr(0, 10)), date);
}

std::optional<size_t> Place(const std::string& column) {
  size_t place = 0;
  return absl::SimpleAtoi(column, &place) ? std::optional(place) : std::nullopt;
}

std::optional<size_t> IndexOfName(std::span<const std::string> names, const std::string& name) {
  const auto found = std::ranges::find_if(
      names, [&](const std::string& other) { return absl::EqualsIgnoreCase(name, other); });
  return found == names.end() ? std::nullopt : std::optional<size_t>(found - names.begin());
}

absl::Status HeaderOrEdge(const SampleRow& row) {
  return InvalidArgument(
      "line %d, which starts with %s, may be a header or an edge; say which with --header or "
      "--no-header, and pass over any lines above it with --skip N",
      row.line, Quoted(row.fields[0]));
}

class Detector {
 public:
  explicit Detector(const EdgeListOptions& options) : options_(options) {}

  absl::StatusOr<EdgeLayout> Run(std::span<const std::string_view> lines) {
    SG_RETURN_IF_ERROR(TakeSample(lines));
    if (layout_.exported) return DescribeExport();
    SG_RETURN_IF_ERROR(FindHeader());
    SG_RETURN_IF_ERROR(FindWidth());
    SG_RETURN_IF_ERROR(options_.columns.empty() ? GuessColumns() : UseNamedColumns());
    if (options_.unweighted) layout_.weight.reset();
    if (layout_.weight) {
      layout_.decimal_mark =
          options_.decimal_mark.value_or(GuessDecimalMark(Column(data_, *layout_.weight)));
    }
    layout_.numeric_keys = KeysAreNumbers(data_, {layout_.source, layout_.target});
    layout_.whole_keys =
        MostlyWhole(Column(data_, layout_.source)) || MostlyWhole(Column(data_, layout_.target));
    if (const auto type = IndexOfName(layout_.header, "type"))
      layout_.says_directed |= std::ranges::count(Column(data_, *type), "Directed") > 0;
    if (!options_.separator) SG_RETURN_IF_ERROR(CheckPunctuation());
    if (options_.kinds && !options_.kinds->empty())
      AssignKinds(options_.kinds->front(), options_.kinds->back());
    if (two_kinds_ && !options_.kinds) {
      return InvalidArgument(
          "the two columns may hold two kinds of node, such as users and items, and equal ids "
          "would merge them; keep them apart with --kinds user,item, or say that they share their "
          "ids with --kinds none");
    }
    return std::move(layout_);
  }

 private:
  absl::Status TakeSample(std::span<const std::string_view> lines) {
    layout_.first_line = options_.skip_lines + 1;
    std::vector<NumberedLine> sample;
    std::optional<NumberedLine> last_comment;
    for (size_t i = options_.skip_lines; i < lines.size() && sample.size() < kSampleLines; ++i) {
      const std::string_view line = TrimBlanks(lines[i]);
      if (sample.empty() && line.find('\0') != std::string_view::npos) {
        return InvalidArgument("this is not plain text; if it is UTF-16, pass --encoding UTF-16LE");
      }
      if (sample.empty() && IsSeparatorHint(line)) {
        layout_.first_line = i + 2;
      } else if (sample.empty() && HasCommentMark(line, options_)) {
        ReadBanner(line);
        last_comment = {i + 1, line.substr(std::min(line.find_first_not_of("#% \t"), line.size()))};
      } else if (!line.empty() && !HasCommentMark(line, options_)) {
        sample.push_back({i + 1, lines[i]});
      }
    }
    if (sample.empty()) {
      return InvalidArgument("found no edges%s",
                             last_comment ? ", only comments; if keys start with '#' or '%', pass "
                                            "--comments none"
                                          : "; each line should name two nodes");
    }
    SG_ASSIGN_OR_RETURN(const std::optional<ExportHeader> exported,
                        ParseExportHeader(sample[0].text));
    if (exported) {
      layout_.separator = exported->separator;
      layout_.exported = exported->traits;
    } else if (options_.separator) {
      layout_.separator = *options_.separator;
    } else {
      SG_ASSIGN_OR_RETURN(layout_.separator, DetectSeparator(sample));
    }
    two_kinds_ |= layout_.separator == "::";  // MovieLens.
    rows_ = SplitRows(sample, layout_.separator);
    data_ = rows_;
    starts_quoted_ = sample.back().text.starts_with('"');
    if (last_comment) {
      const bool same = last_comment->text.find(layout_.separator) != std::string_view::npos;
      commented_ = SplitRows({&*last_comment, 1}, same ? layout_.separator : std::string(kBlanks));
    }
    return absl::OkStatus();
  }

  // An export's keys have their kinds already, and its weights tell a lone node from a self-loop.
  absl::StatusOr<EdgeLayout> DescribeExport() {
    SetHeader(rows_[0]);
    layout_.width = layout_.header.size();
    if (!options_.columns.empty()) SG_RETURN_IF_ERROR(UseNamedColumns());
    layout_.weight = 2;
    layout_.decimal_mark = options_.decimal_mark.value_or(GuessDecimalMark(Column(data_, 2)));
    if (!options_.kinds || options_.kinds->empty() ||
        std::ranges::is_permutation(*options_.kinds, layout_.exported->kinds)) {
      return std::move(layout_);
    }
    return InvalidArgument(
        "an export's header gives its kinds, as in kinds=user+item; change them there, and leave "
        "--kinds out");
  }

  void ReadBanner(std::string_view comment) {
    const std::string_view structure = KonectStructure(comment);
    two_kinds_ |= structure == "bip";
    one_kind_ |= structure == "sym" || structure == "asym";
    layout_.says_directed |= structure == "asym" || comment.starts_with("# Directed graph");
  }

  absl::Status FindWidth() {
    std::vector<std::string>& names = layout_.header;
    layout_.width = names.empty() ? UsualWidth(data_) : names.size();
    const auto is_exports = [](const std::string& name) {
      return name.starts_with("snapgraph directed") || name.starts_with("snapgraph undirected");
    };
    if (options_.columns.empty() && std::ranges::any_of(names, is_exports)) {
      return InvalidArgument(
          "this is an export whose columns were changed; put it back to its four, or read its bare "
          "edges with --columns");
    }
    const auto is_wider = [&](const SampleRow& row) { return row.fields.size() > names.size(); };
    if (names.empty() || data_.empty() || !std::ranges::all_of(data_, is_wider))
      return absl::OkStatus();
    // R's write.table() numbers the rows, in quotes, and gives that column no name.
    if (starts_quoted_ && CountsUp(Column(data_, 0), 1)) {
      names.insert(names.begin(), "");
    } else if (options_.columns.empty() ||
               !std::ranges::all_of(options_.columns,
                                    [](const auto& column) { return Place(column).has_value(); })) {
      return InvalidArgument(
          "the rows have more fields than the header has names; name every column, or choose them "
          "by their places in a row, as in --header --columns 2,3");
    }
    names.resize(layout_.width = std::max(names.size(), UsualWidth(data_)));
    return absl::OkStatus();
  }

  // The row's endpoints, if it has the names that the user gave or names that are known.
  std::optional<Endpoints> Recognize(const SampleRow& row) const {
    std::vector<size_t> places;
    bool by_name = false;
    for (const std::string& column : options_.columns) {
      const std::optional<size_t> place = Place(column);
      const std::optional<size_t> index = place ? *place - 1 : IndexOfName(row.fields, column);
      if (!index || *index >= row.fields.size()) return std::nullopt;
      by_name |= !place;
      places.push_back(*index);
    }
    return by_name ? Endpoints{places[0], places[1]} : FindEndpoints(row.fields);
  }

  void SetHeader(const SampleRow& row) {
    layout_.header = row.fields;
    layout_.first_line = row.line + 1;
    while (!data_.empty() && data_[0].line <= row.line) data_ = data_.subspan(1);
  }

  absl::Status FindHeader() {
    if (rows_.empty() || options_.has_header == false) return absl::OkStatus();
    for (size_t i = 0; i < std::min(rows_.size(), kMaxTitleRows); ++i) {
      const std::optional<Endpoints> ends = Recognize(rows_[i]);
      if (!ends) continue;
      if (!FollowsTitles(i)) {
        return InvalidArgument(
            "line %d looks like a header, but the lines above it look like edges; pass over them "
            "with --skip %d, or read them all with --no-header",
            rows_[i].line, rows_[i].line - 1);
      }
      if (!options_.has_header && ReusesNames(i, *ends)) return HeaderOrEdge(rows_[i]);
      SetHeader(rows_[i]);
      return absl::OkStatus();
    }
    if (options_.has_header == true) {
      SetHeader(rows_[0]);
    } else if (!commented_.empty() && commented_[0].fields.size() == UsualWidth(rows_) &&
               Recognize(commented_[0])) {
      SetHeader(commented_[0]);
    } else {
      SG_ASSIGN_OR_RETURN(const bool is_header, FirstRowIsHeader());
      if (is_header) SetHeader(rows_[0]);
    }
    return absl::OkStatus();
  }

  // Whether the rows above row `index` cannot be edges of the table that starts there.
  bool FollowsTitles(size_t index) const {
    const SampleRow& header = rows_[index];
    const Rows above = Rows(rows_).first(index);
    const bool set_off = !above.empty() && above.back().line + 1 < header.line;
    return std::ranges::all_of(above, [&](const SampleRow& row) {
      return row.fields.size() != header.fields.size() || row.fields[0].ends_with(':') ||
             (set_off && !IsNumber(row.fields[0]));
    });
  }

  // Whether the names in row `index` are used as keys below it.
  bool ReusesNames(size_t index, const Endpoints& ends) const {
    const std::vector<std::string>& names = rows_[index].fields;
    const auto reuses_a_name = [&](const SampleRow& row) {
      return row.fields != names && AnyKey({&row, 1}, ends, [&](std::string_view key) {
               return key == names[ends.source] || key == names[ends.target];
             });
    };
    return std::ranges::any_of(Rows(rows_).subspan(index + 1), reuses_a_name);
  }

  // Without known names, a header shows by being unlike the rows below it.
  absl::StatusOr<bool> FirstRowIsHeader() const {
    const std::vector<std::string>& names = rows_[0].fields;
    const Rows rest = Rows(rows_).subspan(1);
    if (names.size() >= 2 && !rest.empty()) {
      // pandas numbers the columns that have no names, and leaves its index's blank.
      if (names[0].empty() && names.size() > 2 && CountsUp(std::span(names).subspan(1), 0) &&
          CountsUp(Column(rest, 0), 0))
        return true;
      if (CountsUp(names, 0) && !AnyKey(rest, {}, IsNumber)) return HeaderOrEdge(rows_[0]);
    }
    if (names.size() < 2 || rest.empty() || IsNumber(names[0]) || IsNumber(names[1])) return false;
    if (const auto weight = FindWeight(names); weight && ColumnIs(rest, *weight, IsNumber)) {
      if (*weight < 2) return HeaderOrEdge(rows_[0]);
      return true;
    }
    const std::optional<std::string> stem = NumberedStem(names[0], names[1]);
    const bool recurs = AnyKey(rest, {}, [&](std::string_view key) {
      return key == names[0] || key == names[1] ||
             (stem && absl::StartsWithIgnoreCase(std::string(key), *stem));
    });
    if (recurs) return false;
    const bool over_numbers = KeysAreNumbers(rest, {});
    if ((stem && (over_numbers || IsCommonStem(*stem))) || (over_numbers && rest.size() >= 10))
      return true;
    const bool odd_third = names.size() > 2 && !IsNumber(names[2]) && ColumnIs(rest, 2, IsNumber);
    if (stem || (over_numbers && rest.size() >= 2) || (odd_third && options_.unweighted) ||
        (names[0] == "u" && names[1] == "v")) {
      return HeaderOrEdge(rows_[0]);
    }
    return false;
  }

  // "(1, 2)" and "a b;" split into keys that nobody meant.
  absl::Status CheckPunctuation() const {
    const auto opens = [](std::string_view key) {
      return key.find_first_of("([") == 0 && key.find_first_of(")]") == std::string_view::npos;
    };
    const auto trails = [](std::string_view key) {
      return key.ends_with(';') || key.ends_with(',');
    };
    if (!ColumnIs(data_, layout_.source, opens) && !ColumnIs(data_, layout_.target, trails)) {
      return absl::OkStatus();
    }
    return InvalidArgument(
        "every row has a bracket or a closing mark that would become part of a key; remove them, "
        "or "
        "keep them by naming the separator with --separator");
  }

  // By the header's names where they tell, or else in the order of the columns.
  void AssignKinds(const std::string& first, const std::string& second) {
    bool swapped = options_.columns.empty() && layout_.source > layout_.target;
    if (!layout_.header.empty()) {
      const auto fits = [&](const std::string& source, const std::string& target) {
        return NamesKind(layout_.header[layout_.source], source) ||
               NamesKind(layout_.header[layout_.target], target);
      };
      if (fits(first, second) != fits(second, first)) swapped = fits(second, first);
    }
    layout_.source_prefix = (swapped ? second : first) + ":";
    layout_.target_prefix = (swapped ? first : second) + ":";
    layout_.keys_have_prefixes =
        ColumnIs(data_, layout_.source,
                 [&](auto key) { return key.starts_with(layout_.source_prefix); }) &&
        ColumnIs(data_, layout_.target,
                 [&](auto key) { return key.starts_with(layout_.target_prefix); });
  }

  absl::Status UseNamedColumns() {
    std::vector<size_t> indexes;
    for (const std::string& column : options_.columns) {
      const std::optional<size_t> place = Place(column);
      const std::optional<size_t> index = place ? *place - 1 : IndexOfName(layout_.header, column);
      if (!index || *index >= layout_.width) {
        return InvalidArgument(
            "there is no column %s; give --columns names from the header, or places from 1 to %d",
            Quoted(column), layout_.width);
      }
      indexes.push_back(*index);
    }
    if (indexes[0] == indexes[1]) return InvalidArgument("--columns names one column twice");
    layout_.source = indexes[0];
    layout_.target = indexes[1];
    if (indexes.size() > 2) layout_.weight = indexes[2];
    if (!layout_.header.empty()) {
      const std::vector names = {layout_.header[layout_.source], layout_.header[layout_.target]};
      two_kinds_ |= FindEndpoints(names).value_or(Endpoints{}).two_kinds;
    }
    return absl::OkStatus();
  }

  absl::Status GuessColumns() {
    if (layout_.header.empty()) return GuessBareColumns();
    const std::vector<std::string>& names = layout_.header;
    if (names.size() < 2) {
      return InvalidArgument("the header has one column; name the separator with --separator");
    }
    Endpoints ends;
    const std::optional<Endpoints> known = FindEndpoints(names);
    if (known ? known->doubtful
              : names.size() > 2 && (IsNeverWeight(names[0]) || IsNeverWeight(names[1])) &&
                    !NumberedStem(names[0], names[1])) {
      return InvalidArgument(
          "the header does not say which columns hold the nodes; name them, as in --columns %s",
          names[0].empty() ? "2,3" : "1,2");
    }
    if (known) {
      ends = *known;
    } else {
      // "student,course" over numbers says that both count from 1, and "u,v" does not.
      ends.two_kinds =
          KeysAreNumbers(data_, ends) && !NumberedStem(names[0], names[1]) && names[0].size() > 1;
    }
    layout_.source = ends.source;
    layout_.target = ends.target;
    two_kinds_ |= ends.two_kinds;
    return options_.unweighted ? absl::OkStatus() : GuessNamedWeight();
  }

  absl::Status GuessNamedWeight() {
    std::vector<std::string> others = layout_.header;
    others[layout_.source] = others[layout_.target] = "";
    layout_.weight = FindWeight(others);
    for (size_t i = 0; i < others.size() && !layout_.weight; ++i) {
      const std::vector<std::string_view> values = Column(data_, i);
      if (!IsNeverWeight(others[i]) &&
          2 * std::ranges::count_if(values, IsNumber) > std::ssize(values)) {
        return InvalidArgument(
            "is the column %s a weight? If so, pass --columns %d,%d,%d; if not, --unweighted",
            Quoted(others[i]), layout_.source + 1, layout_.target + 1, i + 1);
      }
    }
    return absl::OkStatus();
  }

  // As in "1 -> 2" and "1 likes 2".
  bool IsRelation(size_t column) const {
    const std::vector<std::string_view> values = Column(data_, column);
    const std::string_view first = values[0];
    return std::ranges::count(values, first) == std::ssize(values) && !IsNumber(first) &&
           (first.find_first_not_of("<->=") == std::string_view::npos ||
            (values.size() > 1 && (KeysAreNumbers(data_, {column - 1, column + 1}) ||
                                   std::ranges::none_of(Column(data_, column + 1), IsNumber))));
  }

  absl::Status GuessBareColumns() {
    std::vector<size_t> used;  // A spreadsheet may have empty columns.
    for (size_t i = 0; i < layout_.width && used.size() <= 4; ++i) {
      if (!Column(data_, i).empty()) used.push_back(i);
    }
    if (used.size() < 2) return absl::OkStatus();  // The first row will be reported.
    layout_.source = used[0];
    layout_.target = used[1];
    if (used.size() == 2) return absl::OkStatus();
    for (const size_t column : {used[0], used[1]}) {
      if (!ColumnIs(data_, column, IsRecentTime)) continue;
      return InvalidArgument(
          "column %d looks like times, not nodes; choose the nodes, as in --columns 2,3",
          column + 1);
    }
    if (IsRelation(used[1])) {
      return InvalidArgument(
          "column %d looks like a relation between its neighbours, not a node; choose the nodes, "
          "as in --columns 1,3",
          used[1] + 1);
    }
    // The shape of MovieLens's ratings, and of many a network of one kind.
    two_kinds_ |= !one_kind_ && used.size() == 4 && ColumnIs(data_, used[3], IsUnixTime) &&
                  KeysAreNumbers(data_, {used[0], used[1]});
    if (options_.unweighted) return absl::OkStatus();
    if (ColumnIs(data_, used[2], IsUnixTime)) {
      return InvalidArgument(
          "column %d looks like Unix times; is it a weight? If so, pass --columns %d,%d,%d; if "
          "not, --unweighted",
          used[2] + 1, used[0] + 1, used[1] + 1, used[2] + 1);
    }
    if (used.size() > 4 || (used.size() == 4 && !ColumnIs(data_, used[3], IsUnixTime))) {
      return InvalidArgument(
          "there are %d columns and no header; name the source, the target and any weight, as in "
          "--columns 1,2,3",
          layout_.width);
    }
    layout_.weight = used[2];
    return absl::OkStatus();
  }

  const EdgeListOptions& options_;
  std::vector<SampleRow> rows_;
  std::vector<SampleRow> commented_;  // The comment just above the rows, which may be a header.
  Rows data_;                         // The rows below the header.
  EdgeLayout layout_;
  bool two_kinds_ = false;
  bool one_kind_ = false;
  bool starts_quoted_ = false;
};

}  // namespace

absl::Status EdgeListOptions::Validate() const {
  if (kinds && !kinds->empty() && kinds->size() != 2)
    return InvalidArgument("--kinds takes two names, one for each column, as in --kinds user,item");
  if (columns.size() == 1 || columns.size() > 3)
    return InvalidArgument("--columns takes a source, a target and perhaps a weight, as in 1,2,4");
  if (separator == "") return InvalidArgument("--separator is empty; try comma or tab");
  return absl::OkStatus();
}

std::string_view KonectStructure(std::string_view line) {
  if (!line.starts_with('%')) return "";
  line = line.substr(1, line.find_first_of("\r\n") - 1);
  return TakeWord(line);
}

absl::Status CommentOrEdge(std::string_view line) {
  return InvalidArgument(
      "%s may be a comment or an edge; pass --comments '%c' to skip such lines, or --comments none "
      "to read them",
      Quoted(line), line[0]);
}

bool HasCommentMark(std::string_view line, const EdgeListOptions& options) {
  line = TrimBlanks(line);
  const std::string_view marks =
      options.comment_marks ? std::string_view(*options.comment_marks) : "#%";
  return !line.empty() && std::ranges::find(marks, line[0]) != marks.end();
}

absl::StatusOr<EdgeLayout> DetectLayout(std::span<const std::string_view> lines,
                                        const EdgeListOptions& options) {
  return Detector(options).Run(lines);
}

std::string Describe(const EdgeLayout& layout) {
  const auto name = [&](size_t column) {
    return layout.header.empty() ? absl::StrFormat("in column %d", column + 1)
                                 : Quoted(layout.header[column]);
  };
  return absl::StrFormat(
      "%s-separated%s; source %s, target %s, %s", Printable(SeparatorName(layout.separator)),
      layout.header.empty() ? ", no header" : "", name(layout.source), name(layout.target),
      layout.weight ? "weight " + name(*layout.weight) : "no weights");
}

}  // namespace snapgraph
