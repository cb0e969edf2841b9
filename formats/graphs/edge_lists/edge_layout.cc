#include "formats/graphs/edge_lists/edge_layout.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/text.h"
#include "formats/graphs/edge_lists/event_columns.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/graphs/edge_lists/numbering_check.h"
#include "formats/tables/column_names.h"
#include "formats/tables/column_types.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/header.h"
#include "formats/tables/json_rows.h"

namespace snapgraph {
namespace {

constexpr size_t kSampleLines = 1000;
constexpr size_t kMaxTitleRows = 20;

using Rows = std::span<const SampleRow>;

// Whether a column has values, and all pass the test.
template <class Test>
bool Always(const TypedColumn& column, Test test) {
  return !column.values.empty() && std::ranges::all_of(column.values, test);
}

// Whether a cell may be a Unix time from 1973 on, in seconds or any finer unit.
bool MayBeTime(std::string_view cell) { return ParseNumber(cell, DecimalMark::kPoint) >= 1e8; }

std::optional<size_t> Place(const std::string& column) {
  size_t place = 0;
  return absl::SimpleAtoi(column, &place) ? std::optional(place) : std::nullopt;
}

class LayoutDetector {
 public:
  explicit LayoutDetector(const EdgeListOptions& options) : options_(options) {}

  absl::StatusOr<EdgeLayout> Run(std::span<const std::string_view> lines) {
    SG_RETURN_IF_ERROR(options_.is_json ? TakeJsonSample(lines) : TakeSample(lines));
    if (!options_.is_json)
      SG_RETURN_IF_ERROR(layout_.exported ? SetHeader(rows_[0]) : FindHeader());
    layout_.width = header_.empty() ? UsualWidth(data_) : header_.size();
    columns_ = TypeColumns(data_, std::max(layout_.width, UsualWidth(data_)));
    if (!layout_.exported) SG_RETURN_IF_ERROR(FitHeaderToRows());
    SG_RETURN_IF_ERROR(FindNamedEventColumns(options_, layout_));
    SG_RETURN_IF_ERROR(options_.columns.empty() ? GuessColumns() : UseNamedColumns());
    if (options_.unweighted) layout_.weight.reset();
    if (layout_.exported) layout_.weight = 2;  // It tells a lone node from a self-loop.
    if (layout_.weight) {
      layout_.decimal_mark =
          options_.decimal_mark.value_or(GuessDecimalMark(columns_[*layout_.weight].values));
    }
    SG_RETURN_IF_ERROR(FinishEventColumns(options_, columns_, layout_));
    layout_.numeric_keys = KeysAreNumbers();
    layout_.whole_keys = {columns_[layout_.source].IsWhole(), columns_[layout_.target].IsWhole()};
    if (const size_t type = IndexOfColumn("type", header_); type < layout_.width)
      layout_.says_directed |= std::ranges::count(columns_[type].values, "Directed") > 0;
    if (!options_.separator && !layout_.exported && !options_.is_json)
      SG_RETURN_IF_ERROR(CheckPunctuation());
    SG_RETURN_IF_ERROR(AssignKinds());
    return std::move(layout_);
  }

 private:
  absl::Status TakeJsonSample(std::span<const std::string_view> lines) {
    JsonRows json;
    for (const auto& [number, text] :
         SampleLines(lines, options_.skip_lines, kSampleLines,
                     [&](std::string_view line) { return HasCommentMark(line, options_); })) {
      if (json.Split(text).ok() && !json.cells().empty()) rows_.push_back({number, json.cells()});
    }
    if (json.columns().size() < 2)
      return InvalidArgument(
          "found no object with two keys; put one on each line, with a key for each node");
    layout_.is_json = true;
    layout_.first_line = options_.skip_lines + 1;
    header_ = json.columns();
    data_ = rows_;
    return absl::OkStatus();
  }

  absl::Status TakeSample(std::span<const std::string_view> lines) {
    const std::vector<NumberedLine> sample =
        SampleLines(lines, options_.skip_lines, kSampleLines,
                    [&](std::string_view line) { return HasCommentMark(line, options_); });
    layout_.first_line = options_.skip_lines + 1;
    std::optional<NumberedLine> last_comment;
    // The lines up to the first row.
    for (size_t i = options_.skip_lines; i < (sample.empty() ? lines.size() : sample[0].number);
         ++i) {
      const std::string_view line = TrimBlanks(lines[i]);
      if (line.find('\0') != std::string_view::npos)
        return InvalidArgument("this is not plain text; if it is UTF-16, pass --encoding UTF-16LE");
      if (IsSeparatorHint(line)) {
        layout_.first_line = i + 2;
      } else if (HasCommentMark(line, options_)) {
        ReadBanner(line);
        last_comment = {i + 1, line.substr(std::min(line.find_first_not_of("#% \t"), line.size()))};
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
      comment_row_ =
          SplitRows({&*last_comment, 1}, same ? layout_.separator : std::string(kBlanks));
    }
    return absl::OkStatus();
  }

  void ReadBanner(std::string_view comment) {
    const std::string_view structure = KonectStructure(comment);
    two_kinds_ |= structure == "bip";
    layout_.says_directed |= structure == "asym" || comment.starts_with("# Directed graph");
    layout_.says_one_kind |=
        layout_.says_directed || structure == "sym" || comment.starts_with("# Undirected graph");
  }

  // The source's and the target's columns, if the row has the names that the user gave or known
  // ones.
  std::optional<Endpoints> Recognize(const SampleRow& row) const {
    std::vector<size_t> places;
    for (const std::string& column : options_.columns) {
      if (places.emplace_back(IndexOfColumn(column, row.fields)) >= row.fields.size()) return {};
    }
    return by_place_ ? FindEndpoints(row.fields) : Endpoints{places[0], places[1]};
  }

  absl::Status SetHeader(const SampleRow& row) {
    header_ = row.fields;
    layout_.first_line = row.line + 1;
    while (!data_.empty() && data_[0].line <= row.line) data_ = data_.subspan(1);
    return absl::OkStatus();
  }

  absl::Status FindHeader() {
    if (rows_.empty() || options_.has_header == false) return absl::OkStatus();
    const auto is_first_row_name = [&](const std::string& column) {
      return !column.empty() && column != kNoColumn && !Place(column) &&
             IndexOfColumn(column, rows_[0].fields) != std::string::npos;
    };
    if (is_first_row_name(options_.time) || is_first_row_name(options_.event))
      return SetHeader(rows_[0]);
    for (size_t i = 0; i < std::min(rows_.size(), kMaxTitleRows); ++i) {
      const std::optional<Endpoints> ends = Recognize(rows_[i]);
      if (!ends) continue;
      if (!FollowsTitles(i)) {
        return InvalidArgument(
            "line %d looks like a header, but the lines above it look like edges; pass over them "
            "with --skip %d, or read them all with --no-header",
            rows_[i].line, rows_[i].line - 1);
      }
      const bool doubtful = !options_.has_header && ReusesNames(data_.subspan(i), *ends);
      return doubtful ? AskHeaderOrData(rows_[i]) : SetHeader(rows_[i]);
    }
    if (options_.has_header == true) return SetHeader(rows_[0]);
    if (!comment_row_.empty() && comment_row_[0].fields.size() == UsualWidth(rows_)) {
      const std::vector<std::string>& names = comment_row_[0].fields;
      if (Recognize(comment_row_[0]) || IsCommonStem(NumberedStem(names[0], names[1]).value_or("")))
        return SetHeader(comment_row_[0]);
    }
    Rows table = rows_;  // Below any titles.
    while (table.size() > 1 && table[0].fields.size() == 1) table = table.subspan(1);
    const FirstRow first = ClassifyFirstRowOfEdges(table);
    if (first == FirstRow::kUnclear) return AskHeaderOrData(table[0]);
    layout_.header_is_guess = first == FirstRow::kLikelyHeader;
    return first == FirstRow::kData ? absl::OkStatus() : SetHeader(table[0]);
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

  absl::Status FitHeaderToRows() {
    const auto is_exports = [](const std::string& name) {
      return name.starts_with("snapgraph directed") || name.starts_with("snapgraph undirected");
    };
    if (options_.columns.empty() && std::ranges::any_of(header_, is_exports)) {
      return InvalidArgument(
          "this is an export whose columns were changed; put them back, or read its bare "
          "edges with --columns");
    }
    const auto is_wider = [&](const SampleRow& row) { return row.fields.size() > header_.size(); };
    if (header_.empty() || data_.empty() || !std::ranges::all_of(data_, is_wider))
      return absl::OkStatus();
    // R's write.table() numbers the rows, in quotes, and gives that column no name.
    if (starts_quoted_ && CountsUp(columns_[0].values, 1)) {
      header_.insert(header_.begin(), "");
    } else if (options_.columns.empty() || !by_place_) {
      return InvalidArgument(
          "the rows have more fields than the header has names; name every column, or choose them "
          "by their places in a row, as in --header --columns 2,3");
    }
    header_.resize(layout_.width = columns_.size());
    return absl::OkStatus();
  }

  // "(1, 2)" and "a b;" split into keys that nobody meant.
  absl::Status CheckPunctuation() const {
    const auto opens = [](std::string_view key) {
      return key.find_first_of("([") == 0 && key.find_first_of(")]") == std::string_view::npos;
    };
    const auto trails = [](std::string_view key) {
      return key.ends_with(';') || key.ends_with(',');
    };
    if (!Always(columns_[layout_.source], opens) && !Always(columns_[layout_.target], trails))
      return absl::OkStatus();
    return InvalidArgument(
        "every row has a bracket or a closing mark that would become part of a key; remove them, "
        "or keep them by naming the separator with --separator");
  }

  bool KeysAreNumbers() const {
    return columns_[layout_.source].IsNumeric() && columns_[layout_.target].IsNumeric();
  }

  // Names such as "student,course" above numbers suggest two numberings. Single letters do not.
  bool NamesTwoKinds() const {
    if (header_.empty()) return false;
    const std::vector names = {header_[layout_.source], header_[layout_.target]};
    if (const std::optional<Endpoints> known = FindEndpoints(names)) return known->two_kinds;
    return KeysAreNumbers() && !NumberedStem(names[0], names[1]) && names[0].size() > 1;
  }

  // Matches the kinds to the columns by the header's names, or else in the order given.
  absl::Status AssignKinds() {
    if (!options_.kinds) return two_kinds_ || NamesTwoKinds() ? AskForKinds() : absl::OkStatus();
    const std::vector<std::string>& kinds = *options_.kinds;
    if (kinds.empty()) return absl::OkStatus();
    if (layout_.exported) {  // Its keys have their kinds already.
      if (std::ranges::is_permutation(kinds, layout_.exported->kinds)) return absl::OkStatus();
      return InvalidArgument(
          "an export's header gives its kinds, as in kinds=user+item; change them there, and leave "
          "--kinds out");
    }
    const auto fits = [&](size_t first) {
      return !header_.empty() && (NamesKind(header_[layout_.source], kinds[first]) ||
                                  NamesKind(header_[layout_.target], kinds[1 - first]));
    };
    layout_.kinds = kinds;
    if (fits(0) != fits(1) ? fits(1) : options_.columns.empty() && layout_.source > layout_.target)
      std::ranges::reverse(layout_.kinds);
    return absl::OkStatus();
  }

  absl::Status UseNamedColumns() {
    for (const std::string& column : options_.columns) {
      if (IndexOfColumn(column, header_) < layout_.width) continue;
      return InvalidArgument(
          "there is no column %s; give --columns names from the header, or places from 1 to %d",
          Quoted(column), layout_.width);
    }
    layout_.source = IndexOfColumn(options_.columns[0], header_);
    layout_.target = IndexOfColumn(options_.columns[1], header_);
    if (options_.columns.size() > 2) layout_.weight = IndexOfColumn(options_.columns[2], header_);
    if (layout_.source != layout_.target) return absl::OkStatus();
    return InvalidArgument("--columns names one column twice");
  }

  absl::Status GuessColumns() {
    if (header_.size() == 1)
      return InvalidArgument("the header has one column; name the separator with --separator");
    std::vector<size_t> used;  // A spreadsheet may have empty columns.
    for (size_t i = 0; i < layout_.width; ++i) {
      if (i == layout_.time || i == layout_.event) continue;
      if (!columns_[i].values.empty() || (!header_.empty() && !header_[i].empty()))
        used.push_back(i);
    }
    if (used.size() < 2) return absl::OkStatus();  // The first row will be reported.
    const std::optional<Endpoints> known = FindEndpoints(header_);
    layout_.source = known ? known->source : used[0];
    layout_.target = known ? known->target : used[1];
    if (used.size() == 2 || layout_.exported) return absl::OkStatus();
    if (!known || known->doubtful) SG_RETURN_IF_ERROR(CheckEnds(used, known.has_value()));
    if (!known) SG_RETURN_IF_ERROR(CheckNoKindIsElsewhere(used));
    // MovieLens's ratings have this shape, but so do many graphs with one kind of node.
    const bool timed = used.size() == 4 && Always(columns_[used[3]], MayBeTime);
    two_kinds_ |= header_.empty() && !layout_.says_one_kind && timed && KeysAreNumbers();
    if (options_.unweighted) return absl::OkStatus();
    if (!header_.empty()) return GuessNamedWeight();
    const size_t third = used[2];
    if (used.size() == 3 && columns_[third].type == CellType::kDate) return absl::OkStatus();
    if (Always(columns_[third], MayBeTime) || columns_[third].IsTime()) {
      return AskForWeight(
          absl::StrFormat("column %d looks like times, which --time %d reads; is it", third + 1,
                          third + 1),
          third);
    }
    layout_.weight = third;
    if (used.size() == 3 || timed) return absl::OkStatus();
    return InvalidArgument(
        "there are %d columns and no header; name the source, the target and any weight, as in "
        "--columns 1,2,3, or read an adjacency matrix with --format matrix",
        layout_.width);
  }

  // The first two of three or more columns are the ends, unless their types or names say otherwise.
  absl::Status CheckEnds(std::vector<size_t> used, bool doubtful) const {
    if (IsRelation(used)) used.erase(used.begin() + 1);
    std::erase_if(used, [&](size_t i) {
      return columns_[i].IsTime() || (!header_.empty() && IsNeverNode(header_[i]));
    });
    if (!header_.empty() && !NumberedStem(header_[layout_.source], header_[layout_.target]))
      doubtful |= IsNeverWeight(header_[layout_.source]) || IsNeverWeight(header_[layout_.target]);
    const bool found = used.size() >= 2;
    if (found && !doubtful && used[1] == layout_.target) return absl::OkStatus();
    const size_t suspect = columns_[layout_.source].IsTime() ? layout_.source : layout_.target;
    return InvalidArgument(
        "%s; name the nodes' columns, as in --columns %d,%d, or read an adjacency matrix with "
        "--format matrix",
        columns_[suspect].IsTime()
            ? absl::StrFormat("column %d looks like times, and not like nodes", suspect + 1)
            : "it is not clear which columns hold the nodes, and which hold labels or times",
        found ? used[0] + 1 : 1, found ? used[1] + 1 : 2);
  }

  // An order's lines often begin with the order and the product, and name the customer later.
  absl::Status CheckNoKindIsElsewhere(std::span<const size_t> used) const {
    if (header_.empty() || !options_.kinds) return absl::OkStatus();
    for (size_t side = 0; side < options_.kinds->size(); ++side) {
      const std::string& kind = (*options_.kinds)[side];
      if (NamesKind(header_[used[0]], kind) || NamesKind(header_[used[1]], kind)) continue;
      for (const size_t column : used.subspan(2)) {
        if (!NamesOnlyKind(header_[column], kind)) continue;
        return InvalidArgument(
            "the kind %s fits the column %s, which is not among the first two; name the nodes' "
            "columns, as in --columns %d,%d",
            Quoted(kind), Quoted(header_[column]), (side == 0 ? column : used[0]) + 1,
            (side == 0 ? used[1] : column) + 1);
      }
    }
    return absl::OkStatus();
  }

  // Whether the second column holds a relation, as in "1 -> 2" and "1 likes 2".
  bool IsRelation(std::span<const size_t> used) const {
    const std::vector<std::string_view>& cells = columns_[used[1]].values;
    if (!columns_[used[1]].has_text || std::ranges::count(cells, cells[0]) < std::ssize(cells))
      return false;
    const bool ends_in_weight = columns_[used[2]].IsNumeric() && !columns_[used[0]].IsNumeric();
    return cells[0].find_first_not_of("<->=") == std::string_view::npos ||
           (header_.empty() && cells.size() > 1 && !ends_in_weight);
  }

  absl::Status GuessNamedWeight() {
    std::vector<std::string> others = header_;
    for (const std::optional<size_t> taken :
         {std::optional(layout_.source), std::optional(layout_.target), layout_.time,
          layout_.event}) {
      if (taken) others[*taken] = "";
    }
    layout_.weight = FindWeight(others);
    for (size_t i = 0; i < others.size() && !layout_.weight; ++i) {
      if (columns_[i].IsNumeric() && !IsNeverWeight(others[i]))
        return AskForWeight("is the column " + Quoted(others[i]), i);
    }
    return absl::OkStatus();
  }

  absl::Status AskForWeight(const std::string& question, size_t column) const {
    return InvalidArgument("%s a weight? If so, pass --columns %d,%d,%d; if not, --unweighted",
                           question, layout_.source + 1, layout_.target + 1, column + 1);
  }

  const EdgeListOptions& options_;
  const bool by_place_ = std::all_of(options_.columns.begin(), options_.columns.end(), Place);
  std::vector<SampleRow> rows_;
  std::vector<SampleRow> comment_row_;  // The comment just above the rows, which may be a header.
  Rows data_;                           // The rows below the header.
  std::vector<TypedColumn> columns_;    // The columns of `data_`.
  EdgeLayout layout_;
  std::vector<std::string>& header_ = layout_.header;
  bool two_kinds_ = false;
  bool starts_quoted_ = false;
};

}  // namespace

size_t IndexOfColumn(const std::string& column, std::span<const std::string> names) {
  if (const std::optional<size_t> place = Place(column)) return *place - 1;
  const auto found = std::ranges::find_if(
      names, [&](const std::string& name) { return absl::EqualsIgnoreCase(name, column); });
  return found == names.end() ? std::string::npos : found - names.begin();
}

absl::Status EdgeListOptions::Validate() const {
  if (kinds && !kinds->empty() && kinds->size() != 2)
    return InvalidArgument("--kinds takes two names, one for each column, as in --kinds user,item");
  if (columns.size() == 1 || columns.size() > 3)
    return InvalidArgument("--columns takes a source, a target and perhaps a weight, as in 1,2,4");
  if (!dates.empty() && dates != "dmy" && dates != "mdy")
    return InvalidArgument("--dates is dmy or mdy");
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
  return LayoutDetector(options).Run(lines);
}

std::string Describe(const EdgeLayout& layout) {
  const auto name = [&](size_t column) {
    return layout.header.empty() ? absl::StrFormat("in column %d", column + 1)
                                 : Quoted(layout.header[column]);
  };
  std::string text = layout.is_json ? ""
                                    : absl::StrFormat("%s-separated%s; ",
                                                      Printable(SeparatorName(layout.separator)),
                                                      layout.header.empty() ? ", no header" : "");
  absl::StrAppendFormat(&text, "source %s, target %s, %s", name(layout.source), name(layout.target),
                        layout.weight ? "weight " + name(*layout.weight) : "no weights");
  if (layout.time) text += ", time " + name(*layout.time);
  if (layout.clock) text += " and " + name(*layout.clock);
  if (!layout.time_unit.empty()) text += " in " + layout.time_unit;
  if (layout.event) text += ", event " + name(*layout.event);
  return text;
}

}  // namespace snapgraph
