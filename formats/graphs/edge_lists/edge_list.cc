#include "formats/graphs/edge_lists/edge_list.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/reason.h"
#include "base/text.h"
#include "formats/graphs/edge_lists/export_format.h"
#include "formats/graphs/format_detection.h"
#include "formats/graphs/graph_feed.h"
#include "formats/tables/column_types.h"
#include "formats/tables/table_sample.h"

namespace snapgraph {
namespace {

constexpr const char* kBadRow = "snapgraph-bad-row";

// Tells the error from the sink's own, which may have reasons too.
absl::Status AsBadRow(absl::Status status) {
  status.SetPayload(kBadRow, {});
  return status;
}

// Whether what has come of a pipe so far may be only comments, a title, a header or junk.
bool LacksRows(std::span<const std::string_view> preview, const EdgeListOptions& options,
               const absl::StatusOr<EdgeLayout>& layout) {
  const auto rows = std::ranges::count_if(
      preview | std::views::drop(layout.ok() ? layout->first_line - 1 : 0),
      [&](std::string_view text) {
        return !TrimBlanks(text).empty() && !HasCommentMark(text, options) &&
               (!options.skip_bad_rows ||
                text.find_first_of(" \t,;|:" + options.separator.value_or("")) < text.size());
      });
  return rows < (layout.ok() ? 1 : 2);
}

}  // namespace

absl::StatusOr<EdgeListReader> EdgeListReader::Open(LineReader& lines, EdgeListOptions options) {
  SG_RETURN_IF_ERROR(options.Validate());
  SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview());
  absl::StatusOr<EdgeLayout> layout = DetectLayout(preview, options);
  return Make(lines, std::move(options), std::move(layout));
}

absl::StatusOr<EdgeListReader> EdgeListReader::Make(LineReader& lines, EdgeListOptions options,
                                                    absl::StatusOr<EdgeLayout> layout) {
  SG_RETURN_IF_ERROR(lines.Locate(0, layout.status()));
  if (layout->exported && layout->time && !options.needs_events)
    SG_RETURN_IF_ERROR(lines.Locate(1, options.event_types.Declare(layout->exported->event_types)));
  return EdgeListReader(lines, std::move(options), *std::move(layout));
}

absl::StatusOr<EdgeListReader> EdgeListReader::OpenPairs(LineReader& lines, EdgeListOptions options,
                                                         std::function<absl::Status()> on_idle) {
  SG_RETURN_IF_ERROR(options.Validate());
  std::optional<size_t> enough;
  if (on_idle) enough = 1;
  const bool is_lenient = on_idle && options.skip_bad_rows && !lines.fraction_read();
  if (is_lenient) lines.MarkUnreadableText();
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview(enough));
    const std::string_view format =
        preview.empty() ? ""
                        : DeclaredFormat({preview.front().begin(), preview.back().end()}, options);
    // A feed may begin in the middle of a line.
    options.is_json = format == "jsonl" || (is_lenient && !preview.empty() &&
                                            DeclaredFormat(preview.back(), options) == "jsonl");
    if (!format.empty() && !options.is_json && options.columns.empty()) {
      return lines.ErrorAt(0, absl::StrFormat("this is in the %s format, which only import reads; "
                                              "give a list of pairs, such as export writes",
                                              format));
    }
    absl::StatusOr<EdgeLayout> layout = DetectLayout(preview, options);
    if (enough && preview.size() >= *enough && LacksRows(preview, options, layout)) {
      enough = preview.size() + 1;
      continue;
    }
    SG_ASSIGN_OR_RETURN(EdgeListReader reader, Make(lines, std::move(options), std::move(layout)));
    reader.is_lenient_ = is_lenient;
    lines.OnIdle(std::move(on_idle));
    return reader;
  }
}

EdgeListReader::EdgeListReader(LineReader& lines, EdgeListOptions options, EdgeLayout layout)
    : lines_(lines),
      parser_(std::move(options), std::move(layout)),
      splitter_(parser_.layout().separator),
      json_(parser_.layout().header) {}

absl::Status EdgeListReader::ReadAll(Sink sink) {
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines_.Next());
    if (!line) break;
    const uint64_t number = lines_.line_number();
    if (number < layout().first_line) continue;
    if (HasCommentMark(*line, options())) {
      if (!layout().is_json)
        SG_RETURN_IF_ERROR(CheckComment(*line, any_row_ || !layout().header.empty()));
      continue;
    }
    joined_.clear();
    // A feed must not wait for a quote that may never be closed.
    const absl::Status status = ReadRow(*line, /*may_join=*/!is_lenient_, sink);
    if (status.ok()) continue;
    SG_RETURN_IF_ERROR(SkipOrFail(number, status));
    if (ReasonOf(status) == kMalformedRow || ReasonOf(status) == kBadKey)
      SG_RETURN_IF_ERROR(ReadJoinedLines(number, sink));
  }
  if (any_row_ || layout().exported || options().may_be_empty) return absl::OkStatus();
  if (!skipped_.examples.empty())
    return InvalidArgument("every row is bad, as in %s", skipped_.examples[0]);
  return lines_.ErrorAt(0,
                        "found a header and no edges; if that line is an edge, pass --no-header");
}

// A stray quote made one bad row of several lines. All but the first may be good rows.
absl::Status EdgeListReader::ReadJoinedLines(uint64_t first_number, Sink sink) {
  const std::vector<std::string> lines = absl::StrSplit(joined_, '\n');
  for (size_t i = 1; i < lines.size(); ++i) {
    if (HasCommentMark(lines[i], options())) continue;
    if (const absl::Status status = ReadRow(lines[i], /*may_join=*/false, sink); !status.ok())
      SG_RETURN_IF_ERROR(SkipOrFail(first_number + i, status));
  }
  return absl::OkStatus();
}

// The error of a bad row has a reason of its own, and names no line.
absl::Status EdgeListReader::ReadRow(std::string_view line, bool may_join, Sink sink) {
  if (is_lenient_ && line.find(kReplacementCharacter) != std::string_view::npos)
    return AsBadRow(WithReason(
        kMalformedRow, InvalidArgument("the line is too long, or not in the feed's encoding")));
  if (layout().is_json) {
    if (TrimBlanks(line).empty()) return absl::OkStatus();
    if (const absl::Status status = json_.Split(line); !status.ok())
      return AsBadRow(WithReason(kMalformedRow, status));
    json_fields_.assign(json_.cells().begin(), json_.cells().end());
  } else {
    SG_RETURN_IF_ERROR(SplitRow(line, may_join));
    // Files that were joined repeat their header.
    if (IsFiller(splitter_.fields()) || std::ranges::equal(splitter_.fields(), layout().header))
      return absl::OkStatus();
  }
  const absl::StatusOr<EdgeRow> row = layout().is_json
                                          ? parser_.Parse(json_fields_, json_fields_.size())
                                          : parser_.Parse(splitter_.fields(), splitter_.width());
  if (!row.ok()) return AsBadRow(row.status());
  if (absl::Status status = sink(*row); !status.ok())
    return ReasonOf(status) == kBadKey ? AsBadRow(status) : status;
  any_row_ = true;
  return absl::OkStatus();
}

absl::Status EdgeListReader::SkipOrFail(uint64_t line, const absl::Status& error) {
  if (!error.GetPayload(kBadRow)) return error;
  const std::string message(error.message());
  if (!options().skip_bad_rows) {
    const bool may_be_header = !any_row_ && layout().header.empty();
    return lines_.ErrorAt(
        line,
        message + ". To pass over such rows, use --skip-bad-rows" +
            (may_be_header ? "; if this line is a header or a title, pass --header or --skip N"
                           : ""));
  }
  const std::string example(lines_.ErrorAt(line, message.substr(0, message.rfind("; "))).message());
  if (skipped_.Add(ReasonOf(error), example) && show_skipped_) show_skipped_(example);
  return absl::OkStatus();
}

// A hashtag's edge, "#rust #cpp", must not vanish as a comment.
absl::Status EdgeListReader::CheckComment(std::string_view line, bool among_rows) {
  line = TrimBlanks(line);
  const size_t text = line.find_first_not_of("#%");
  if (options().comment_marks || text == std::string_view::npos) return absl::OkStatus();
  // A blank after the mark means prose, but not in a row such as "# of items,5".
  const bool is_prose = (line[text] == ' ' || line[text] == '\t') &&
                        (!among_rows || layout().separator == kBlanks ||
                         line.find(layout().separator + " ") < line.size());
  if (is_prose || splitter_.Split(line) != FieldSplitter::Outcome::kOk ||
      !parser_.Parse(splitter_.fields(), splitter_.width()).ok())
    return absl::OkStatus();
  // If keys are numbers, "#3,4" and "#some,text" are clearly comments, but "#N/A,5" may be a row.
  const std::vector<std::string_view>& fields = splitter_.fields();
  if (layout().numeric_keys &&
      (IsNumber(TrimBlanks(fields[0].substr(std::min(text, fields[0].size())))) ||
       !IsNumber(fields[1]))) {
    return absl::OkStatus();
  }
  return lines_.Locate(lines_.line_number(), CommentOrEdge(line));
}

absl::Status EdgeListReader::SplitRow(std::string_view line, bool may_join) {
  FieldSplitter::Outcome outcome = splitter_.Split(line);
  if (outcome == FieldSplitter::Outcome::kOk) return CheckLooseQuote(line);
  if (outcome == FieldSplitter::Outcome::kQuoteOpen && may_join) {
    SG_ASSIGN_OR_RETURN(outcome, splitter_.SplitJoined(line, lines_, joined_));
  }
  if (outcome == FieldSplitter::Outcome::kOk) return absl::OkStatus();
  return AsBadRow(WithReason(kMalformedRow, absl::InvalidArgumentError(FieldSplitter::kBadQuote)));
}

// In tab-separated text an unclosed quote is part of the field. But if a later line closes it, the
// cell may span lines, and those must not be read as rows.
absl::Status EdgeListReader::CheckLooseQuote(std::string_view line) {
  constexpr uint64_t kMaxCellLines = 50;
  if (line.find('"') == std::string_view::npos || layout().separator != "\t" ||
      options().separator || std::ranges::count(line, '"') % 2 == 0)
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

namespace {

void ReportLayout(const EdgeLayout& layout, GraphFeed& feed) {
  GraphFileReport& report = feed.report();
  report.layout = Describe(layout);
  report.dates = layout.time_format.dates;
  report.notes.insert(report.notes.end(), layout.notes.begin(), layout.notes.end());
  if (layout.says_directed && !feed.options().directed) {
    report.notes.emplace_back(
        "the file calls its edges directed, and they were read as undirected; --directed keeps "
        "their direction");
  }
  if (layout.header_is_guess) {
    report.notes.push_back(absl::StrFormat(
        "line %d was read as a header, since it has words above numbers; if it is an edge, pass "
        "--no-header",
        layout.first_line - 1));
  }
}

absl::Status ParseRows(GraphFeed& feed, bool is_json) {
  SG_ASSIGN_OR_RETURN(const std::string_view head, feed.text().Head());
  if (KonectStructure(head) == "bip") feed.SuggestKinds("left", "right");
  EdgeListOptions options = feed.options();
  options.is_json = is_json;
  if (!feed.traits().kinds.empty()) options.kinds = feed.traits().kinds;
  SG_ASSIGN_OR_RETURN(EdgeListReader reader, EdgeListReader::Open(feed.text(), std::move(options)));
  const EdgeLayout& layout = reader.layout();
  ReportLayout(layout, feed);

  EdgeDirection direction = EdgeDirection::kUnstated;
  feed.traits().timed = layout.time.has_value();
  if (layout.exported) {
    if (!feed.options().kinds || !feed.options().kinds->empty())
      feed.traits().kinds = layout.exported->kinds;
    feed.traits().scale = layout.exported->scale;
    feed.traits().empty_fields = layout.exported->empty_fields;
    direction = layout.exported->directed ? EdgeDirection::kDirected : EdgeDirection::kUndirected;
    feed.Expect(direction);
  }
  if (!layout.DeclaresNumbering()) feed.CheckNumbering();
  SG_RETURN_IF_ERROR(reader.ReadAll([&](const EdgeRow& row) {
    if (row.attributes != nullptr)
      return feed.CheckedAttributes({std::string(row.source), *row.attributes});
    if (row.is_node) return feed.CheckedNode(row.source, row.is_hidden);
    EdgeValue value = row.value;
    if (layout.event && !layout.exported)
      value.weight *= reader.event_types().WeightOf(value.stamp.events());
    return feed.CheckedEdge(row.source, row.target, value, direction);
  }));
  feed.report().skipped = reader.skipped();
  feed.report().event_types = reader.event_types();
  return absl::OkStatus();
}

}  // namespace

absl::Status ParseEdgeList(GraphFeed& feed) { return ParseRows(feed, /*is_json=*/false); }
absl::Status ParseJsonLines(GraphFeed& feed) { return ParseRows(feed, /*is_json=*/true); }

}  // namespace snapgraph
