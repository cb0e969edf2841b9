// What NetworkX's write_edgelist() writes by default: two nodes, and a Python dictionary.

#include <string>

#include "base/text.h"
#include "formats/graphs/format_detection.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/weight_attribute.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

// Takes a Python expression off `text`, and the `stop` that follows it.
absl::StatusOr<std::string_view> TakeExpression(std::string_view& text, char stop) {
  size_t depth = 0;
  char quote = 0;
  size_t end = 0;
  for (; end < text.size() && (depth > 0 || quote != 0 || text[end] != stop); ++end) {
    const char c = text[end];
    if (quote != 0) {
      if (c == quote) quote = 0;
      if (c == '\\') ++end;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (c == '(' || c == '[' || c == '{') {
      if (++depth >= kMaxNesting)
        return InvalidArgument("the dictionary nests over %d deep; flatten it", kMaxNesting);
    } else if ((c == ')' || c == ']' || c == '}') && depth-- == 0) {
      break;
    }
  }
  if (depth != 0 || quote != 0 || (stop == ':' && end == text.size()))
    return InvalidArgument("the dictionary is malformed; write it as {'weight': 2}");
  const std::string_view expression = TrimBlanks(text.substr(0, end));
  text = TrimBlanks(text.substr(std::min(end + 1, text.size())));
  return expression;
}

// Removes the quotes around a Python string.
std::string_view Unquote(std::string_view text) {
  if (text.starts_with("u'")) text.remove_prefix(1);
  const bool quoted = text.size() >= 2 && (text[0] == '\'' || text[0] == '"');
  return quoted && text.back() == text[0] ? text.substr(1, text.size() - 2) : text;
}

class Networkx {
 public:
  explicit Networkx(GraphFeed& feed) : feed_(feed), weight_(feed) {}

  absl::Status ReadLine(std::string_view line) {
    line = TrimBlanks(line);
    const size_t start = FindDictionary(line);
    if (line.empty() || (HasCommentMark(line, feed_.options()) &&
                         (feed_.options().comment_marks || start == std::string_view::npos))) {
      return absl::OkStatus();
    }
    if (HasCommentMark(line, feed_.options())) return CommentOrEdge(line);
    if (start == std::string_view::npos)
      return InvalidArgument("the row does not end in a dictionary, as others do; add {}");
    const std::string_view ends = TrimBlanks(line.substr(0, start - 1));
    const char separator = line[start - 1];
    const size_t middle = ends.find(separator);
    const std::string_view target = TrimBlanks(ends.substr(middle + 1));
    if (middle == std::string_view::npos || target.find(separator) != std::string_view::npos) {
      return InvalidArgument(
          "%s is not two nodes; if keys hold blanks, write the file with delimiter='\\t'",
          Quoted(ends));
    }
    const std::string_view source = TrimBlanks(ends.substr(0, middle));
    if (separator == ' ' && source.ends_with(',') && target.ends_with(',')) {
      return InvalidArgument("the keys would end in commas; write the file with delimiter=','");
    }
    std::string_view items = TrimBlanks(line.substr(start + 1, line.size() - start - 2));
    while (!items.empty()) {
      SG_ASSIGN_OR_RETURN(const std::string_view name, TakeExpression(items, ':'));
      SG_ASSIGN_OR_RETURN(const std::string_view value, TakeExpression(items, ','));
      weight_.Offer(Unquote(name), Unquote(UnwrapNumpy(value)));
    }
    SG_ASSIGN_OR_RETURN(const float weight, weight_.Take());
    return feed_.Pair(source, target, weight);
  }

  absl::Status Finish() {
    if (feed_.edges() == 0) return InvalidArgument("found no edges");
    SG_ASSIGN_OR_RETURN(const std::string weights, weight_.Finish());
    feed_.report().layout = "two nodes and a dictionary; " + weights;
    return absl::OkStatus();
  }

 private:
  GraphFeed& feed_;
  WeightAttribute weight_;
};

}  // namespace

absl::Status ParseNetworkx(GraphFeed& feed) { return ParseByLines<Networkx>(feed); }

}  // namespace snapgraph
