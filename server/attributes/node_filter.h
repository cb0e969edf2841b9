#ifndef SNAPGRAPH_SERVER_ATTRIBUTES_NODE_FILTER_H_
#define SNAPGRAPH_SERVER_ATTRIBUTES_NODE_FILTER_H_

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "graph/node_set.h"
#include "server/attributes/condition.h"

namespace snapgraph {

// As a request has it. The text belongs to the caller.
struct FilterRequest {
  std::string_view kinds;       // Joined by commas; empty for all nodes.
  std::string_view expression;  // Empty for all nodes.
  Attributes parameters;
};

// Which nodes of one revision a request asks for. Every query that lists nodes uses it before it
// takes the best. Thread-safe, and cheap to copy. The snapshot must outlive it.
class NodeFilter {
 public:
  static absl::StatusOr<NodeFilter> For(const Snapshot& snapshot, const FilterRequest& request);

  size_t values() const { return values_; }  // As Condition::Parse() counts them.
  const KindSet& kinds() const { return kinds_; }
  const Condition* condition() const { return condition_.get(); }  // Null without an expression.

  bool Matches(NodeId id) const {
    return kinds_.Has(nodes_->kind(id)) && !nodes_->vacant(id) &&
           (!condition_ || condition_->Matches(id));
  }

  // The nodes that the expression matches, if they are few enough that a query should start from
  // them. Otherwise null.
  absl::StatusOr<std::unique_ptr<const NodeSet>> Shortlist(const Cancellation& cancellation) const;

  // Up to `count` matches from the id `next` on, which it moves past them. Fewer mean the end.
  absl::StatusOr<std::vector<NodeId>> NextMatches(size_t& next, size_t count,
                                                  const Cancellation& cancellation) const;
  absl::StatusOr<size_t> Count(const Cancellation& cancellation) const;

 private:
  NodeFilter(const NodeTable& nodes, const KindSet& kinds) : nodes_(&nodes), kinds_(kinds) {}

  const NodeTable* nodes_;
  KindSet kinds_;
  size_t values_ = 0;
  std::shared_ptr<const Condition> condition_;
};

// The fields that a request asks to have returned. Thread-safe. The snapshot must outlive it.
class FieldList {
 public:
  // "*" stands for all.
  static absl::StatusOr<FieldList> For(const Snapshot& snapshot,
                                       std::span<const std::string_view> names);

  // Those that the node has.
  Attributes Of(NodeId id) const;

 private:
  explicit FieldList(const Snapshot& snapshot) : snapshot_(&snapshot) {}

  const Snapshot* snapshot_;
  std::vector<size_t> fields_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_ATTRIBUTES_NODE_FILTER_H_
