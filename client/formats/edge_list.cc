#include "client/formats/edge_list.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/node_key.h"
#include "base/text.h"
#include "client/formats/table_sample.h"

namespace snapgraph {
namespace {

absl::Status Validate(const EdgeListOptions& options) {
  if (options.kinds && !options.kinds->empty() && options.kinds->size() != 2) {
    return InvalidArgument("--kinds takes two names, one for each column, as in --kinds user,item");
  }
  if (options.columns.size() == 1 || options.columns.size() > 3) {
    return InvalidArgument("--columns takes a source, a target and perhaps a weight, as in 1,2,4");
  }
  if (options.separator == "") return InvalidArgument("--separator is empty; try comma or tab");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<EdgeListReader> EdgeListReader::Open(const std::string& path,
                                                    EdgeListOptions options) {
  return OpenLive(path, std::move(options), nullptr);
}

absl::StatusOr<EdgeListReader> EdgeListReader::OpenLive(const std::string& path,
                                                        EdgeListOptions options,
                                                        std::function<absl::Status()> on_idle) {
  SG_RETURN_IF_ERROR(Validate(options));
  SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path, options.encoding));
  std::optional<size_t> enough;
  if (on_idle) enough = 1;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::vector<std::string_view> preview, lines.Preview(enough));
    absl::StatusOr<EdgeLayout> layout = DetectLayout(preview, options);
    // What has come so far may be only comments, a title or a header.
    const auto rows_from = [&](uint64_t line) {
      return std::ranges::count_if(
          preview | std::views::drop(line - 1), [&](std::string_view text) {
            return !TrimBlanks(text).empty() && !HasCommentMark(text, options);
          });
    };
    if (enough && preview.size() >= *enough &&
        (layout.ok() ? rows_from(layout->first_line) == 0 : rows_from(1) < 2)) {
      enough = preview.size() + 1;
      continue;
    }
    if (!layout.ok()) return lines.ErrorAt(0, std::string(layout.status().message()));
    lines.OnIdle(std::move(on_idle));
    return EdgeListReader(std::move(lines), std::move(options), *std::move(layout));
  }
}

EdgeListReader::EdgeListReader(LineReader lines, EdgeListOptions options, EdgeLayout layout)
    : lines_(std::move(lines)),
      options_(std::move(options)),
      layout_(std::move(layout)),
      splitter_(layout_.separator) {}

absl::Status EdgeListReader::ReadAll(Sink sink) {
  bool any_edge = false;
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, lines_.Next());
    if (!line) break;
    const uint64_t number = lines_.line_number();
    if (number < layout_.first_line) continue;
    if (HasCommentMark(*line, options_)) {
      SG_RETURN_IF_ERROR(CheckComment(*line));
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
    SG_RETURN_IF_ERROR(sink(edge->source, edge->target, edge->weight));
    any_edge = true;
  }
  if (any_edge) return absl::OkStatus();
  return lines_.ErrorAt(0,
                        "found a header and no edges; if that line is an edge, pass --no-header");
}

// A hashtag's edge, "#rust #cpp", must not vanish as a comment.
absl::Status EdgeListReader::CheckComment(std::string_view line) {
  line = TrimBlanks(line);
  const size_t text = line.find_first_not_of("#%");
  if (options_.comment_marks || text == std::string_view::npos || line[text] == ' ' ||
      line[text] == '\t' || splitter_.Split(line) != FieldSplitter::Outcome::kOk ||
      !ParseEdge().ok()) {
    return absl::OkStatus();
  }
  // Among numbers, prose and a row that was commented out are plain to see, and "#N/A,5" is not.
  const std::vector<std::string_view>& fields = splitter_.fields();
  if (layout_.numeric_keys && (IsNumber(fields[0].substr(text)) || !IsNumber(fields[1]))) {
    return absl::OkStatus();
  }
  return lines_.ErrorAt(
      lines_.line_number(),
      absl::StrFormat("%s may be a comment or an edge; pass --comments '%c' to skip such lines, or "
                      "--comments none to read them",
                      Quoted(line), line[0]));
}

absl::Status EdgeListReader::SplitRow(std::string_view line) {
  const uint64_t number = lines_.line_number();
  FieldSplitter::Outcome outcome = splitter_.Split(line);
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

absl::StatusOr<EdgeListReader::Edge> EdgeListReader::ParseEdge() {
  const std::vector<std::string_view>& fields = splitter_.fields();
  const size_t needed = 1 + std::max({layout_.source, layout_.target, layout_.weight.value_or(0)});
  if (fields.size() + 1 == needed && layout_.weight == fields.size()) {
    return InvalidArgument(
        "the row has no weight, where others do; add it, or ignore the weights with --unweighted");
  }
  // A field too many is often a separator inside a key, which shifts the columns after it.
  if (fields.size() < needed || (fields.size() > layout_.width && options_.columns.empty())) {
    return InvalidArgument(
        "the row has %d %s-separated field%s, where others have %d; correct it, quote keys that "
        "hold the separator, or choose what to read with --separator and --columns",
        fields.size(), Printable(SeparatorName(layout_.separator)), fields.size() == 1 ? "" : "s",
        layout_.width);
  }
  Edge edge{fields[layout_.source], fields[layout_.target]};
  if (const size_t mark = edge.target.find(" #");
      mark != std::string_view::npos && IsNumber(TrimBlanks(edge.target.substr(0, mark)))) {
    return InvalidArgument("a comment follows the key %s; put it on a line of its own",
                           Quoted(edge.target));
  }
  const auto prefixed = [&](std::string_view key, const std::string& prefix, std::string& buffer) {
    const bool done =
        prefix.empty() || key.empty() || (layout_.keys_have_prefixes && key.starts_with(prefix));
    return done ? key : std::string_view(buffer.assign(prefix).append(key));
  };
  edge.source = prefixed(edge.source, layout_.source_prefix, source_);
  edge.target = prefixed(edge.target, layout_.target_prefix, target_);
  SG_RETURN_IF_ERROR(ValidateKey(edge.source));
  SG_RETURN_IF_ERROR(ValidateKey(edge.target));
  if (layout_.weight) {
    SG_ASSIGN_OR_RETURN(edge.weight, ParseWeight(fields[*layout_.weight], layout_.decimal_mark));
  }
  return edge;
}

}  // namespace snapgraph
