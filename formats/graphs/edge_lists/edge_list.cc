#include "formats/graphs/edge_lists/edge_list.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/node_key.h"
#include "base/text.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/graphs/format_detection.h"
#include "formats/graphs/graph_feed.h"
#include "formats/tables/column_types.h"
#include "formats/tables/table_sample.h"

namespace snapgraph {
namespace {

// Whether what has come of a pipe so far may be only comments, a title or a header.
bool LacksRows(std::span<const std::string_view> preview, const EdgeListOptions& options,
               const absl::StatusOr<EdgeLayout>& layout) {
  const auto rows =
      std::ranges::count_if(preview | std::views::drop(layout.ok() ? layout->first_line - 1 : 0),
                            [&](std::string_view text) {
                              return !TrimBlanks(text).empty() && !HasCommentMark(text, options);
                            });
  return rows < (layout.ok() ? 1 : 2);
}

// Whether a key is like "2.0" or "1e+05", as pandas and R write ids that became floats.
bool IsRounded(std::string_view key) {
  return (key.ends_with(".0") || key.find("e+") < key.size() || key.find("E+") < key.size()) &&
         IsNumber(key);
}

}  // namespace

absl::StatusOr<EdgeListReader> EdgeListReader::Open(LineReader& lines, EdgeListOptions options) {
  SG_RETURN_IF_ERROR(options.Validate());
  SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview());
  absl::StatusOr<EdgeLayout> layout = DetectLayout(preview, options);
  SG_RETURN_IF_ERROR(lines.Locate(0, layout.status()));
  return EdgeListReader(lines, std::move(options), *std::move(layout));
}

absl::StatusOr<EdgeListReader> EdgeListReader::OpenPairs(LineReader& lines, EdgeListOptions options,
                                                         std::function<absl::Status()> on_idle) {
  SG_RETURN_IF_ERROR(options.Validate());
  std::optional<size_t> enough;
  if (on_idle) enough = 1;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview(enough));
    const std::string_view format =
        preview.empty() ? ""
                        : DeclaredFormat({preview.front().begin(), preview.back().end()}, options);
    if (!format.empty() && options.columns.empty()) {
      return lines.ErrorAt(0, absl::StrFormat("this is in the %s format, which only import reads; "
                                              "give a list of pairs, such as export writes",
                                              format));
    }
    absl::StatusOr<EdgeLayout> layout = DetectLayout(preview, options);
    if (enough && preview.size() >= *enough && LacksRows(preview, options, layout)) {
      enough = preview.size() + 1;
      continue;
    }
    SG_RETURN_IF_ERROR(lines.Locate(0, layout.status()));
    lines.OnIdle(std::move(on_idle));
    return EdgeListReader(lines, std::move(options), *std::move(layout));
  }
}

EdgeListReader::EdgeListReader(LineReader& lines, EdgeListOptions options, EdgeLayout layout)
    : lines_(lines),
      options_(std::move(options)),
      layout_(std::move(layout)),
      splitter_(layout_.separator) {}

absl::Status EdgeListReader::ReadAll(Sink sink, NodeSink node_sink) {
  bool any_edge = false;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines_.Next());
    if (!line) break;
    const uint64_t number = lines_.line_number();
    if (number < layout_.first_line) continue;
    if (HasCommentMark(*line, options_)) {
      SG_RETURN_IF_ERROR(CheckComment(*line, any_edge || !layout_.header.empty()));
      continue;
    }
    SG_RETURN_IF_ERROR(SplitRow(*line));
    // Files that were joined repeat their header.
    if (IsFiller(splitter_.fields()) || std::ranges::equal(splitter_.fields(), layout_.header))
      continue;
    const absl::StatusOr<Edge> edge = ParseEdge();
    if (!edge.ok()) {
      const bool may_be_header = !any_edge && layout_.header.empty();
      return lines_.ErrorAt(
          number, std::string(edge.status().message()) +
                      (may_be_header ? ". If this line is a header or a title, pass --header or "
                                       "--skip N"
                                     : ""));
    }
    SG_RETURN_IF_ERROR(layout_.exported ? PassExported(*edge, sink, node_sink)
                                        : sink(edge->source, edge->target, edge->weight));
    any_edge = true;
  }
  if (any_edge || layout_.exported) return absl::OkStatus();
  return lines_.ErrorAt(0,
                        "found a header and no edges; if that line is an edge, pass --no-header");
}

absl::Status EdgeListReader::PassExported(const Edge& edge, Sink sink, NodeSink node_sink) const {
  const std::vector<std::string_view>& fields = splitter_.fields();
  if (edge.weight == 0 && edge.source == edge.target)
    return node_sink(edge.source, fields.size() > 3 && fields[3] == kHiddenMark);
  return sink(edge.source, edge.target, options_.unweighted ? 1 : edge.weight);
}

// A hashtag's edge, "#rust #cpp", must not vanish as a comment.
absl::Status EdgeListReader::CheckComment(std::string_view line, bool among_rows) {
  line = TrimBlanks(line);
  const size_t text = line.find_first_not_of("#%");
  if (options_.comment_marks || text == std::string_view::npos) return absl::OkStatus();
  // A blank after the mark means prose, but not in a row such as "# of items,5".
  const bool is_prose = (line[text] == ' ' || line[text] == '\t') &&
                        (!among_rows || layout_.separator == kBlanks ||
                         line.find(layout_.separator + " ") < line.size());
  if (is_prose || splitter_.Split(line) != FieldSplitter::Outcome::kOk || !ParseEdge().ok())
    return absl::OkStatus();
  // If keys are numbers, "#3,4" and "#some,text" are clearly comments, but "#N/A,5" may be a row.
  const std::vector<std::string_view>& fields = splitter_.fields();
  if (layout_.numeric_keys &&
      (IsNumber(TrimBlanks(fields[0].substr(std::min(text, fields[0].size())))) ||
       !IsNumber(fields[1]))) {
    return absl::OkStatus();
  }
  return lines_.Locate(lines_.line_number(), CommentOrEdge(line));
}

absl::Status EdgeListReader::SplitRow(std::string_view line) {
  const uint64_t number = lines_.line_number();
  FieldSplitter::Outcome outcome = splitter_.Split(line);
  if (outcome == FieldSplitter::Outcome::kOk) return CheckLooseQuote(line);
  if (outcome == FieldSplitter::Outcome::kQuoteOpen) {
    // The row ends with the line that brings its count of quotes back to even.
    joined_ = line;
    for (bool open = true; open && joined_.size() <= kMaxLineBytes;) {
      SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> next, lines_.Next());
      if (!next) break;
      joined_.append("\n").append(*next);
      open = std::ranges::count(*next, '"') % 2 == 0;
    }
    outcome = splitter_.Split(joined_);
  }
  if (outcome == FieldSplitter::Outcome::kOk) return absl::OkStatus();
  return lines_.ErrorAt(number,
                        "a quote is misplaced or never closed; put the whole field in quotes, and "
                        "double each quote inside it");
}

// In tab-separated text an unclosed quote is part of the field. But if a later line closes it, the
// cell may span lines, and those must not be read as rows.
absl::Status EdgeListReader::CheckLooseQuote(std::string_view line) {
  constexpr uint64_t kMaxCellLines = 50;
  if (layout_.separator != "\t" || options_.separator || line.find('"') == std::string_view::npos ||
      std::ranges::count(line, '"') % 2 == 0)
    return absl::OkStatus();
  const std::vector<std::string_view>& fields = splitter_.fields();
  const uint64_t number = lines_.line_number();
  const auto closes = [](std::string_view field) { return field.ends_with('"'); };
  if (loose_quote_line_ > 0 && number <= loose_quote_line_ + kMaxCellLines &&
      std::ranges::any_of(fields, closes)) {
    return lines_.ErrorAt(loose_quote_line_,
                          "a quoted cell may go on over several lines; if so, save the file with "
                          "commas, and if quotes are plain text, pass --separator tab");
  }
  loose_quote_line_ = !fields.empty() && fields.back().starts_with('"') ? number : 0;
  return absl::OkStatus();
}

// A missing id would become one node that joins all such rows.
absl::Status EdgeListReader::CheckId(size_t side) const {
  const size_t column = side == 0 ? layout_.source : layout_.target;
  if (column >= splitter_.width()) return absl::OkStatus();  // The row is reported as too short.
  const std::string_view key = column < splitter_.fields().size() ? splitter_.fields()[column] : "";
  if (!key.empty() && (layout_.exported || std::ranges::all_of(key, absl::ascii_isdigit)))
    return absl::OkStatus();
  const bool missing = IsMissingCell(key);
  if (missing && (key.empty() || key == "\\N" || layout_.whole_keys[side])) {
    return InvalidArgument(
        "a node key is %s in column %s; fill in the id, or remove the rows that have none",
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

absl::StatusOr<EdgeListReader::Edge> EdgeListReader::ParseEdge() {
  const std::vector<std::string_view>& fields = splitter_.fields();
  SG_RETURN_IF_ERROR(CheckId(0));
  SG_RETURN_IF_ERROR(CheckId(1));
  const size_t needed = 1 + std::max({layout_.source, layout_.target, layout_.weight.value_or(0)});
  if (fields.size() + 1 == needed && layout_.weight == fields.size()) {
    return InvalidArgument(
        "the row has no weight, where others do; add it, or ignore the weights with --unweighted");
  }
  // A field too many is often a separator inside a key, which shifts the columns after it.
  if (fields.size() < needed || (fields.size() > layout_.width && options_.columns.empty())) {
    return InvalidArgument(
        "the row has %d %s-separated field%s, where others have %d; correct it, quote keys that "
        "hold the separator, or choose what to read with --separator, --columns and --format",
        fields.size(), Printable(SeparatorName(layout_.separator)), fields.size() == 1 ? "" : "s",
        layout_.width);
  }
  Edge edge{fields[layout_.source], fields[layout_.target]};
  if (layout_.exported) {
    edge = {UnguardKey(edge.source), UnguardKey(edge.target)};
  } else if (const size_t mark = edge.target.find(" #");
             mark != std::string_view::npos && IsNumber(TrimBlanks(edge.target.substr(0, mark)))) {
    return InvalidArgument("a comment follows the key %s; put it on a line of its own",
                           Quoted(edge.target));
  }
  SG_ASSIGN_OR_RETURN(std::tie(edge.source, edge.target),
                      prefixer_.PrefixPair(layout_.kinds, edge.source, edge.target));
  SG_RETURN_IF_ERROR(ValidateKey(edge.source));
  SG_RETURN_IF_ERROR(ValidateKey(edge.target));
  if (layout_.weight) {
    SG_ASSIGN_OR_RETURN(edge.weight, ParseWeight(fields[*layout_.weight], layout_.decimal_mark));
  }
  return edge;
}

absl::Status ParseEdgeList(GraphFeed& feed) {
  SG_ASSIGN_OR_RETURN(const std::string_view head, feed.text().Head());
  if (KonectStructure(head) == "bip") feed.SuggestKinds("left", "right");
  EdgeListOptions options = feed.options();
  if (!feed.traits().kinds.empty()) options.kinds = feed.traits().kinds;
  SG_ASSIGN_OR_RETURN(EdgeListReader reader, EdgeListReader::Open(feed.text(), std::move(options)));
  feed.report().layout = Describe(reader.layout());
  if (reader.layout().says_directed && !feed.options().directed) {
    feed.report().notes.emplace_back(
        "the file calls its edges directed, and they were read as undirected; --directed keeps "
        "their direction");
  }
  if (reader.layout().header_is_guess) {
    feed.report().notes.push_back(absl::StrFormat(
        "line %d was read as a header, since it has words above numbers; if it is an edge, pass "
        "--no-header",
        reader.layout().first_line - 1));
  }
  EdgeDirection direction = EdgeDirection::kUnstated;
  if (const std::optional<GraphTraits>& exported = reader.layout().exported) {
    if (!feed.options().kinds || !feed.options().kinds->empty())
      feed.traits().kinds = exported->kinds;
    feed.traits().scale = exported->scale;
    direction = exported->directed ? EdgeDirection::kDirected : EdgeDirection::kUndirected;
    feed.Expect(direction);
  }
  if (!reader.layout().DeclaresNumbering()) feed.CheckNumbering();
  return reader.ReadAll(
      [&](std::string_view source, std::string_view target, float weight) {
        return feed.CheckedEdge(source, target, weight, direction);
      },
      [&](std::string_view key, bool hidden) { return feed.CheckedNode(key, hidden); });
}

}  // namespace snapgraph
