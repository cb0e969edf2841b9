// M. Himsolt's Graph Modelling Language: keys, each with a value or a list of further keys.

#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/markup/gml_lexer.h"
#include "formats/graphs/markup/node_labels.h"
#include "formats/graphs/weight_attribute.h"

namespace snapgraph {
namespace {

class Gml {
 public:
  explicit Gml(GraphFeed& feed) : feed_(feed), nodes_(feed, "label"), weight_(feed) {}

  absl::Status Take(GmlLexer::Token token, const std::string& text) {
    using Token = GmlLexer::Token;
    if (token == Token::kEnd && (depth_ > 0 || !key_.empty()))
      return InvalidArgument("the file ends inside a list; fetch it again");
    if (token == Token::kEnd) return absl::OkStatus();
    if (key_.empty()) {
      if (token == Token::kClose && depth_ > 0) return CloseList();
      if (token != Token::kWord ||
          (!absl::ascii_isalpha(text[0]) && text[0] != '_' && absl::ascii_isascii(text[0]))) {
        return InvalidArgument(
            "a key should come here; quote values of several words, write a quote inside one as "
            "&quot;, and match the brackets");
      }
      key_ = text;
      return absl::OkStatus();
    }
    const std::string key = std::exchange(key_, {});
    if (token == Token::kClose) return InvalidArgument("the key %s has no value", Quoted(key));
    return token == Token::kOpen ? OpenList(key) : Set(key, text);
  }

  absl::Status Finish() {
    SG_ASSIGN_OR_RETURN(const std::string keys, nodes_.Finish());
    SG_ASSIGN_OR_RETURN(const std::string weights, weight_.Finish());
    feed_.report().layout = keys + "; " + weights;
    return absl::OkStatus();
  }

 private:
  enum class Item { kNone, kNode, kEdge };

  absl::Status OpenList(const std::string& key) {
    if (++depth_ > kMaxNesting)
      return InvalidArgument("lists nest over %d deep; flatten them", kMaxNesting);
    const bool is_node = absl::EqualsIgnoreCase(key, "node");
    const bool is_item = is_node || absl::EqualsIgnoreCase(key, "edge");
    if (depth_ == 1) {
      in_graph_ = absl::EqualsIgnoreCase(key, "graph");
      if (in_graph_ && std::exchange(any_graph_, true))
        return InvalidArgument("a second graph starts here; save each in a file of its own");
    }
    if (is_item && (depth_ != 2 || !in_graph_))
      return InvalidArgument("this %s is not directly inside the graph; match the brackets", key);
    if (is_item) item_ = is_node ? Item::kNode : Item::kEdge;
    return absl::OkStatus();
  }

  absl::Status Set(const std::string& key, const std::string& value) {
    const auto is = [&](const char* name) { return absl::EqualsIgnoreCase(key, name); };
    if (in_graph_ && is("directed") && (depth_ == 1 || (depth_ == 2 && item_ == Item::kEdge))) {
      if (value != "0" && value != "1") return InvalidArgument("'directed' should be 0 or 1");
      const EdgeDirection direction =
          value == "1" ? EdgeDirection::kDirected : EdgeDirection::kUndirected;
      if (depth_ == 2) {
        edge_direction_ = direction;
        return absl::OkStatus();
      }
      feed_.Expect(direction_ = direction);
      if (direction == EdgeDirection::kUndirected || feed_.traits().directed ||
          feed_.options().directed)
        return absl::OkStatus();
      return InvalidArgument("the file says only here that it is directed; pass --directed");
    }
    if (depth_ != 2 || item_ == Item::kNone) return absl::OkStatus();
    std::string* const end = is(item_ == Item::kNode ? "id" : "source") ? &first_
                             : item_ == Item::kEdge && is("target")     ? &second_
                                                                        : nullptr;
    if (end != nullptr) {
      if (!std::exchange(*end, value).empty())
        return InvalidArgument("%s is given twice; match the brackets", Quoted(key));
    } else if (item_ == Item::kNode) {
      nodes_.Offer(key, value);
    } else {
      weight_.Offer(key, UnwrapNumpy(value));
    }
    return absl::OkStatus();
  }

  absl::Status CloseList() {
    if (depth_-- != 2 || item_ == Item::kNone) return absl::OkStatus();
    const std::string first = std::exchange(first_, {});
    if (std::exchange(item_, Item::kNone) == Item::kNode) return nodes_.Add(first);
    SG_ASSIGN_OR_RETURN(const float weight, weight_.Take());
    return nodes_.AddEdge(first, std::exchange(second_, {}), weight,
                          std::exchange(edge_direction_, std::nullopt).value_or(direction_));
  }

  GraphFeed& feed_;
  AttributedNodes nodes_;
  WeightAttribute weight_;
  std::string key_;  // Waiting for its value.
  size_t depth_ = 0;
  bool in_graph_ = false;
  bool any_graph_ = false;
  Item item_ = Item::kNone;
  std::string first_;  // A node's id, or an edge's source.
  std::string second_;
  EdgeDirection direction_ = EdgeDirection::kUnstated;
  std::optional<EdgeDirection> edge_direction_;  // Gephi gives each edge its own.
};

}  // namespace

absl::Status ParseGml(GraphFeed& feed) {
  GmlLexer lexer(feed.text());
  Gml parser(feed);
  for (auto token = GmlLexer::Token::kWord; token != GmlLexer::Token::kEnd;) {
    SG_ASSIGN_OR_RETURN(token, lexer.Next());
    SG_RETURN_IF_ERROR(feed.text().Locate(lexer.line(), parser.Take(token, lexer.text())));
  }
  return feed.text().Locate(0, parser.Finish());
}

}  // namespace snapgraph
