// Node-link JSON, as NetworkX and D3 write it: an object with a list of nodes and one of links.

#include <istream>
#include <optional>
#include <streambuf>
#include <string>
#include <utility>

#include "base/text.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/markup/node_labels.h"
#include "formats/graphs/weight_attribute.h"
#include "formats/io/json_handler.h"

namespace snapgraph {
namespace {

// The parser keeps all that it has read since the last value began, so that much is bounded.
class TextBuffer final : public std::streambuf {
 public:
  explicit TextBuffer(LineReader& text) : text_(text) {}

  void NoteValue() { bytes_since_value_ = 0; }
  const absl::Status& status() const { return status_; }

 private:
  int_type underflow() override {
    const absl::StatusOr<std::string_view> piece = text_.NextText();
    status_.Update(piece.status());
    if (bytes_since_value_ > 4 * kMaxLineBytes)
      status_.Update(text_.ErrorAt(0, "a value is over 4 MiB long; shorten it"));
    if (!status_.ok() || piece->empty()) return traits_type::eof();
    bytes_since_value_ += piece->size();
    char* const begin = const_cast<char*>(piece->data());  // It is only read.
    setg(begin, begin, begin + piece->size());
    return traits_type::to_int_type(*begin);
  }

  LineReader& text_;
  absl::Status status_;
  size_t bytes_since_value_ = 0;
};

class NodeLink final : public JsonHandler {
 public:
  NodeLink(GraphFeed& feed, TextBuffer& text)
      : feed_(feed), text_(text), nodes_(feed, "id"), weight_(feed) {}

  absl::Status Finish() {
    if (has_text_ids_ && !has_numeric_ids_ && has_numeric_ends_) {
      return InvalidArgument(
          "the nodes' ids are text, and the links name numbers; make each link name its nodes' "
          "ids");
    }
    SG_ASSIGN_OR_RETURN(const std::string keys, nodes_.Finish());
    SG_ASSIGN_OR_RETURN(const std::string weights, weight_.Finish());
    feed_.report().layout = keys + "; " + weights;
    return absl::OkStatus();
  }

 private:
  enum class List { kOther, kNodes, kLinks };

  absl::Status Open(bool is_array) override {
    if (depth() == 0 && is_array)
      return InvalidArgument("this is a JSON array; save it with one object on each line");
    if (depth() != 1) return absl::OkStatus();
    list_ = List::kOther;
    if (is_array && key() == "nodes") list_ = List::kNodes;
    if (is_array && (key() == "links" || key() == "edges")) list_ = List::kLinks;
    if (key() == "adjacency")
      return InvalidArgument("this is NetworkX's adjacency format; save it with node_link_data()");
    return absl::OkStatus();
  }

  absl::Status Scalar(std::string text, ScalarType type) override {
    const bool is_number = type == ScalarType::kNumber;
    text_.NoteValue();
    if (depth() == 1 && key() == "directed") return SetDirected(text == "true");
    if (depth() < 2 || list_ == List::kOther) return absl::OkStatus();
    if (depth() == 2)
      return InvalidArgument("a node or a link is no object; write it as {\"id\": ...}");
    if (depth() > 3) return absl::OkStatus();
    if (list_ == List::kNodes && key() == "id") {
      (is_number ? has_numeric_ids_ : has_text_ids_) = true;
      first_ = std::move(text);
    } else if (list_ == List::kNodes) {
      nodes_.Offer(key(), text);
    } else if (key() == "source" || key() == "target") {
      has_numeric_ends_ |= is_number;
      (key() == "source" ? first_ : second_) = std::move(text);
    } else if (!text.empty()) {
      weight_.Offer(key(), text);
    }
    return absl::OkStatus();
  }

  absl::Status SetDirected(bool directed) {
    feed_.Expect(direction_ = directed ? EdgeDirection::kDirected : EdgeDirection::kUndirected);
    if (!directed || feed_.traits().directed || feed_.options().directed) return absl::OkStatus();
    return InvalidArgument(
        "the file says only after its nodes that it is directed; pass --directed");
  }

  absl::Status Close() override {
    if (depth() != 2 || list_ == List::kOther) return absl::OkStatus();
    const std::string first = std::exchange(first_, {});
    if (list_ == List::kNodes) {
      const size_t place = node_count_++;  // D3 knows nodes without ids by that.
      return nodes_.Add(has_text_ids_ || has_numeric_ids_ ? first : std::to_string(place));
    }
    SG_ASSIGN_OR_RETURN(const float weight, weight_.Take());
    return nodes_.AddEdge(first, std::exchange(second_, {}), weight, direction_);
  }

  GraphFeed& feed_;
  TextBuffer& text_;
  AttributedNodes nodes_;
  WeightAttribute weight_;
  List list_ = List::kOther;
  EdgeDirection direction_ = EdgeDirection::kUnstated;
  std::string first_;  // A node's id, or a link's source.
  std::string second_;
  size_t node_count_ = 0;
  bool has_text_ids_ = false;
  bool has_numeric_ids_ = false;
  bool has_numeric_ends_ = false;
};

}  // namespace

absl::Status ParseNodeLink(GraphFeed& feed) {
  TextBuffer text(feed.text());
  std::istream stream(&text);
  NodeLink parser(feed, text);
  nlohmann::json::sax_parse(stream, &parser);
  SG_RETURN_IF_ERROR(text.status());
  return feed.text().Locate(0, parser.status().ok() ? parser.Finish() : parser.status());
}

}  // namespace snapgraph
