// A node and then its neighbours, on each line.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "formats/graphs/format_detection.h"
#include "formats/graphs/graph_feed.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/table_sample.h"

namespace snapgraph {
namespace {

// Among numbers, any mark but a colon separates: "1\t2,3" and "1: [2, 3]" are both common.
constexpr std::string_view kListMarks = " \t,;|[]";

struct ListStyle {
  std::string separator{kBlanks};
  bool numbers = false;
  bool colons = false;  // After each line's first node.
};

absl::StatusOr<ListStyle> DetectListStyle(const std::vector<std::string_view>& lines,
                                          const GraphFileOptions& options) {
  ListStyle style;
  style.colons = std::ranges::all_of(lines, [](std::string_view line) {
    const std::string_view first = line.substr(0, line.find_first_of(kListMarks));
    return first.ends_with(':');
  });
  if (options.separator) {
    style.separator = *options.separator;
    return style;
  }
  style.numbers = std::ranges::all_of(lines, [&](std::string_view line) {
    if (style.colons) line.remove_prefix(line.find(':') + 1);
    return line.find_first_not_of("0123456789 \t,;|[]") == std::string_view::npos;
  });
  if (style.numbers) return style;
  std::string marks;
  for (const char mark : std::string_view("\t,;|")) {
    const auto holds = [&](std::string_view line) { return line.find(mark) < line.size(); };
    if (std::ranges::any_of(lines, holds)) marks += mark;
  }
  // If a row of several words lacks a mark, that mark is probably part of a key and no separator.
  const auto lacks_it = [&](std::string_view line) {
    if (style.colons) line = TrimBlanks(line.substr(line.find(':') + 1));
    return line.find(marks[0]) == std::string_view::npos && line.find(' ') < line.size();
  };
  if (marks.size() > 1 ||
      (!marks.empty() && marks != "\t" && std::ranges::any_of(lines, lacks_it))) {
    return InvalidArgument("nodes may be separated by '%s' or by %s; say which with --separator",
                           SeparatorName(marks.substr(0, 1)),
                           marks.size() > 1 ? Quoted(SeparatorName(marks.substr(1, 1))) : "blanks");
  }
  // Finds the blank in "a,b c,d" or "(0, 0) (0, 1)", which NetworkX writes for keys with commas.
  const auto has_inner_blank = [&](std::string_view line) {
    if (style.colons) line = TrimBlanks(line.substr(line.find(':') + 1));
    for (size_t at = 1; (at = line.find(' ', at)) < line.size(); ++at) {
      if (line[at - 1] != marks[0] && line[at - 1] != ' ') return line.find('"') > line.size();
    }
    return false;
  };
  if (marks == "," && std::ranges::any_of(lines, has_inner_blank))
    return InvalidArgument(
        "nodes may be separated by commas or by blanks; say which with --separator, and rename "
        "keys that hold both");
  if (!marks.empty()) style.separator = marks;
  return style;
}

class AdjacencyList {
 public:
  AdjacencyList(GraphFeed& feed, const ListStyle& style)
      : feed_(feed), style_(style), splitter_(style.separator) {}

  absl::Status ReadLine(std::string_view line) {
    line = TrimBlanks(line);
    if (line.empty()) return absl::OkStatus();
    if (HasCommentMark(line, feed_.options())) {
      // NetworkX's first line is its command, and has no blank after the mark.
      const bool plain =
          feed_.options().comment_marks || feed_.text().line_number() == 1 || line.size() == 1 ||
          line[1] == ' ' || line[1] == line[0] ||
          line.find(style_.numbers ? " " : style_.separator) > line.size() ||
          (style_.numbers && (absl::ascii_isdigit(line[1]) || !absl::ascii_isdigit(line.back())));
      return plain ? absl::OkStatus() : CommentOrEdge(line);
    }
    SG_RETURN_IF_ERROR(Split(line));
    if (nodes_.empty()) return absl::OkStatus();
    if (nodes_.size() == 1) return feed_.Node(feed_.KeyOnSide(0, nodes_[0]));
    for (const std::string_view target : std::span(nodes_).subspan(1)) {
      if (target.starts_with('{')) {
        return InvalidArgument(
            "this is NetworkX's multi-line form; save the graph with write_edgelist instead");
      }
      if (target == "#")
        return InvalidArgument("a comment follows the nodes; give it its own line");
      if (target == "->" || target == "--" || target == ":")
        return InvalidArgument("%s would become a node; remove it", Quoted(target));
      if (!target.empty()) SG_RETURN_IF_ERROR(feed_.Pair(nodes_[0], target, 1));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() {
    if (feed_.edges() == 0)
      return InvalidArgument("found no edges; if a mark separates the nodes, pass --separator");
    feed_.report().layout = absl::StrFormat(
        "a node and its neighbours on each line%s; no weights",
        style_.numbers ? "" : ", " + Printable(SeparatorName(style_.separator)) + "-separated");
    return absl::OkStatus();
  }

 private:
  absl::Status Split(std::string_view line) {
    nodes_.clear();
    if (style_.colons) {
      const std::string_view first = line.substr(0, line.find_first_of(kListMarks));
      if (!first.ends_with(':')) return InvalidArgument("the first node lacks its colon; add it");
      nodes_.push_back(first.substr(0, first.size() - 1));
      line.remove_prefix(first.size());
    }
    if (style_.numbers) {
      if (line.find_first_not_of("0123456789 \t,;|[]") < line.size())
        return InvalidArgument(
            "this row has more than numbers, unlike the first rows; say what parts its nodes with "
            "--separator");
      for (size_t start = 0; (start = line.find_first_not_of(kListMarks)) < line.size();) {
        nodes_.push_back(line.substr(start, line.find_first_of(kListMarks, start) - start));
        line.remove_prefix(start + nodes_.back().size());
      }
      return absl::OkStatus();
    }
    if (splitter_.Split(line) != FieldSplitter::Outcome::kOk)
      return InvalidArgument("a quote is misplaced or never closed; quote the whole key");
    nodes_.insert(nodes_.end(), splitter_.fields().begin(), splitter_.fields().end());
    return absl::OkStatus();
  }

  GraphFeed& feed_;
  const ListStyle style_;
  FieldSplitter splitter_;
  std::vector<std::string_view> nodes_;
};

}  // namespace

absl::Status ParseAdjacencyList(GraphFeed& feed) {
  feed.text().AllowLongLines();
  SG_ASSIGN_OR_RETURN(const std::string_view head, feed.text().Head());
  const absl::StatusOr<ListStyle> style =
      DetectListStyle(ContentLines(head, feed.options()), feed.options());
  SG_RETURN_IF_ERROR(feed.text().Locate(0, style.status()));
  // NetworkX's comments identify its files, whose nodes are all of one set.
  if (DeclaredFormat(head, feed.options()).empty()) feed.CheckNumbering();
  return ParseByLines<AdjacencyList>(feed, *style);
}

}  // namespace snapgraph
