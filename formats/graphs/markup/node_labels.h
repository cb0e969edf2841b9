#ifndef SNAPGRAPH_FORMATS_GRAPHS_MARKUP_NODE_LABELS_H_
#define SNAPGRAPH_FORMATS_GRAPHS_MARKUP_NODE_LABELS_H_

#include <deque>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "formats/graphs/graph_feed.h"

namespace snapgraph {

// Maps the ids that a file's edges use to the nodes' keys, which are their labels. It holds the
// whole map in memory. Two nodes never get the same key.
class NodeLabels {
 public:
  explicit NodeLabels(LineReader& text) : text_(text) {}

  // A node without a label has its id for a key.
  absl::Status Declare(std::string_view id, std::string_view key);

  // Valid as long as this is. Absent for an id that was not declared.
  std::optional<std::string_view> Find(std::string_view id) const;

  // Passes on every node, in order.
  absl::Status AddAll(GraphFeed& feed) const;

  size_t size() const { return keys_.size(); }

 private:
  LineReader& text_;
  std::deque<std::string> keys_;
  absl::flat_hash_set<std::string_view> taken_;
  absl::flat_hash_map<std::string, std::string_view> by_id_;
};

// For GML and GraphML, where a node has an id and attributes, of which one may be its key.
class AttributedNodes {
 public:
  // `usual` is the attribute to take unless the user names one: "id" or "label".
  AttributedNodes(GraphFeed& feed, const char* usual);

  // Call it for each attribute of a node, and then Add().
  void Offer(std::string_view name, std::string_view value);
  absl::Status Add(std::string_view id);

  // Edges must follow their nodes, unless the ids are the keys.
  absl::Status AddEdge(std::string_view source, std::string_view target, float weight,
                       EdgeDirection direction);

  // Passes on the nodes that were held back, and says where the keys came from.
  absl::StatusOr<std::string> Finish();

 private:
  GraphFeed& feed_;
  const std::string attribute_;
  const bool by_id_;
  NodeLabels labels_;
  std::string label_;
  std::string unused_;  // An attribute whose values would make other keys.
  std::string unused_value_;
  bool any_node_ = false;
  bool any_label_ = false;
  bool other_keys_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_MARKUP_NODE_LABELS_H_
