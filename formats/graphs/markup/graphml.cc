// GraphML, by U. Brandes, M. Eiglsperger, I. Herman, M. Himsolt and M. S. Marshall.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "base/node_key.h"
#include "base/text.h"
#include "formats/graphs/graph_feed.h"
#include "formats/graphs/markup/node_labels.h"
#include "formats/graphs/weight_attribute.h"
#include "formats/io/xml_reader.h"

namespace snapgraph {
namespace {

// The graphs that are nested in nodes, as yEd's groups are, become part of the one graph.
class Graphml final : public XmlVisitor {
 public:
  explicit Graphml(GraphFeed& feed) : feed_(feed), nodes_(feed, "id"), weight_(feed) {}

  absl::Status Open(std::string_view name, const XmlAttributes& attributes) override {
    if (open_.size() > kMaxNesting)
      return InvalidArgument("elements nest over %d deep; flatten them", kMaxNesting);
    const Element parent = open_.back();
    Element& element = open_.emplace_back(Element{.direction = parent.direction});
    if (parent.tag == Tag::kDocument) {
      element.tag = Tag::kRoot;
      if (name == "graphml") return absl::OkStatus();
      return InvalidArgument("this is XML of the type %s; save the graph as GraphML", Quoted(name));
    }
    // yEd keeps a node's text among its graphics.
    if (name.ends_with("NodeLabel") && pending_ == Tag::kNode &&
        !std::exchange(has_drawn_label_, true)) {
      element.tag = Tag::kLabel;
      value_.clear();
    }
    if (parent.tag == Tag::kOther || parent.tag == Tag::kValue || parent.tag == Tag::kLabel ||
        element.tag == Tag::kLabel)
      return absl::OkStatus();
    if (name == "graph") return OpenGraph(parent.tag, attributes["edgedefault"]);
    if (name == "key") return OpenKey(attributes);
    if (name == "node" || name == "edge") {
      if (parent.tag != Tag::kGraph) return InvalidArgument("this %s is outside a graph", name);
      return name == "node" ? OpenNode(attributes) : OpenEdge(attributes);
    }
    if (name == "hyperedge" || name == "locator")
      return InvalidArgument("a %s cannot be read; save the graph with plain edges", name);
    if (name == "data") data_key_ = attributes["key"];
    if (name == "data" || name == "default") {
      element.tag = Tag::kValue;
      value_.clear();
    }
    return absl::OkStatus();
  }

  void Text(std::string_view piece) override {
    // A value that is cut here is too long for a key or a weight in any case.
    if ((open_.back().tag == Tag::kValue || open_.back().tag == Tag::kLabel) &&
        value_.size() <= 2 * kMaxKeyBytes)
      value_ += piece;
  }

  absl::Status Close() override {
    const Tag tag = open_.back().tag;
    open_.pop_back();
    if (tag == Tag::kLabel)
      nodes_.Offer("label", std::string(absl::StripAsciiWhitespace(std::exchange(value_, {}))));
    if (tag == Tag::kValue) TakeValue(open_.back().tag);
    if (tag == Tag::kGraph && open_.back().tag == Tag::kEdge) ResumeOuterEdge();
    return tag == Tag::kNode || tag == Tag::kEdge ? Flush() : absl::OkStatus();
  }

  absl::Status Finish() {
    SG_ASSIGN_OR_RETURN(const std::string keys, nodes_.Finish());
    SG_ASSIGN_OR_RETURN(const std::string weights, weight_.Finish());
    feed_.report().layout = keys + "; " + weights;
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kMaxKeys = 10'000;

  enum class Tag { kDocument, kRoot, kKey, kGraph, kNode, kEdge, kValue, kLabel, kOther };

  struct Element {
    Tag tag = Tag::kOther;
    EdgeDirection direction = EdgeDirection::kUnstated;  // Of the edges inside this graph.
  };

  // An edge that waits for the end of the graph inside it.
  struct OuterEdge {
    std::string source;
    std::string target;
    EdgeDirection direction = EdgeDirection::kUnstated;
    WeightAttribute::Candidate weight;
  };

  absl::Status OpenKey(const XmlAttributes& attributes) {
    if (names_.size() == kMaxKeys) return InvalidArgument("there are over %d keys", kMaxKeys);
    open_.back().tag = Tag::kKey;
    const std::string_view name = attributes["attr.name"];
    key_name_ = (name.empty() ? attributes["id"] : name).substr(0, 256);
    const std::string_view domain = attributes["for"];
    key_is_for_edges_ = domain.empty() || domain == "edge" || domain == "all";
    names_[std::string(attributes["id"].substr(0, 256))] = key_name_;
    return absl::OkStatus();
  }

  absl::Status OpenGraph(Tag parent, std::string_view edge_default) {
    if (parent == Tag::kRoot && std::exchange(any_graph_, true))
      return InvalidArgument("a second graph starts here; save each in a file of its own");
    Element& graph = open_.back();
    graph.tag = Tag::kGraph;
    if (edge_default == "directed" || edge_default == "undirected") {
      graph.direction =
          edge_default == "directed" ? EdgeDirection::kDirected : EdgeDirection::kUndirected;
    } else if (!edge_default.empty()) {
      return InvalidArgument("edgedefault should be directed or undirected");
    }
    feed_.Expect(graph.direction);
    if (parent != Tag::kEdge) return Flush();
    // The edge's data may follow the graph inside it.
    outer_edges_.push_back({first_, second_, direction_});
    weight_.Swap(outer_edges_.back().weight);
    pending_ = Tag::kOther;
    return absl::OkStatus();
  }

  void ResumeOuterEdge() {
    OuterEdge& edge = outer_edges_.back();
    pending_ = Tag::kEdge;
    first_ = std::move(edge.source);
    second_ = std::move(edge.target);
    direction_ = edge.direction;
    weight_.Swap(edge.weight);
    outer_edges_.pop_back();
  }

  absl::Status OpenNode(const XmlAttributes& attributes) {
    pending_ = open_.back().tag = Tag::kNode;
    first_ = attributes["id"];
    has_drawn_label_ = false;
    return absl::OkStatus();
  }

  absl::Status OpenEdge(const XmlAttributes& attributes) {
    pending_ = open_.back().tag = Tag::kEdge;
    first_ = attributes["source"];
    second_ = attributes["target"];
    bool directed = false;
    const std::string stated(attributes["directed"]);
    if (!stated.empty() && !absl::SimpleAtob(stated, &directed))
      return InvalidArgument("an edge's 'directed' should be true or false");
    direction_ = stated.empty() ? open_.back().direction
                 : directed     ? EdgeDirection::kDirected
                                : EdgeDirection::kUndirected;
    if (default_) weight_.Offer(default_->first, default_->second);
    // Not in the standard, but some programs write it.
    if (const std::string_view weight = attributes["weight"]; !weight.empty())
      weight_.Offer("weight", weight);
    return absl::OkStatus();
  }

  void TakeValue(Tag parent) {
    absl::StripAsciiWhitespace(&value_);
    if (value_.empty()) return;
    if (parent == Tag::kKey) {
      if (key_is_for_edges_ && weight_.Prefers(key_name_, default_ ? default_->first : ""))
        default_ = {key_name_, value_};
      return;
    }
    const auto declared = names_.find(data_key_);
    const std::string& name = declared == names_.end() ? data_key_ : declared->second;
    if (parent == Tag::kNode && pending_ == parent) nodes_.Offer(name, value_);
    if (parent == Tag::kEdge && pending_ == parent) weight_.Offer(name, value_);
  }

  // Passes on the open node or edge at its end, or a node at a graph inside it.
  absl::Status Flush() {
    const Tag tag = std::exchange(pending_, Tag::kOther);
    if (tag == Tag::kNode) return nodes_.Add(first_);
    if (tag != Tag::kEdge) return absl::OkStatus();
    SG_ASSIGN_OR_RETURN(const float weight, weight_.Take());
    return nodes_.AddEdge(first_, second_, weight, direction_);
  }

  GraphFeed& feed_;
  AttributedNodes nodes_;
  WeightAttribute weight_;
  std::vector<Element> open_ = {{Tag::kDocument}};
  std::vector<OuterEdge> outer_edges_;
  bool any_graph_ = false;

  std::map<std::string, std::string> names_;  // Of the attributes, by their keys' ids.
  std::string key_name_;
  bool key_is_for_edges_ = false;
  std::optional<std::pair<std::string, std::string>> default_;  // A weight's name and value.

  Tag pending_ = Tag::kOther;
  std::string first_;  // A node's id, or an edge's source.
  std::string second_;
  EdgeDirection direction_ = EdgeDirection::kUnstated;
  bool has_drawn_label_ = false;
  std::string data_key_;
  std::string value_;
};

}  // namespace

absl::Status ParseGraphml(GraphFeed& feed) {
  Graphml parser(feed);
  SG_RETURN_IF_ERROR(ReadXml(feed.text(), parser));
  return feed.text().Locate(0, parser.Finish());
}

}  // namespace snapgraph
