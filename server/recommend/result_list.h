#ifndef SNAPGRAPH_SERVER_RECOMMEND_RESULT_LIST_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RESULT_LIST_H_

#include <functional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "server/graphs/named_nodes.h"
#include "server/recommend/list_plan.h"

namespace snapgraph {

// A node of the history that added to a result's score, perhaps through a tag that both have.
struct Reason : NamedNode {
  std::string field;
  std::string tag;
};

struct ListedNode : NamedNode {
  enum class Origin { kScored, kPopular, kNew };

  Origin origin = Origin::kScored;
  size_t rank = 0;  // Among those of its origin.
  std::vector<Reason> reasons;
  Attributes fields;
};

// One ranking that a list takes nodes from.
struct ListSource {
  // Returns the best `count`, best first; fewer mean all. A longer ranking begins with the shorter
  // one, but for nodes that the list no longer has room for.
  using Rank = std::function<absl::StatusOr<std::vector<NamedNode>>(size_t count)>;

  ListedNode::Origin origin;
  Rank rank;
  size_t count = 0;  // The last that was asked for.
  std::vector<NamedNode> ranked;
  size_t next = 0;
};

// Fills a list from its first place to the end of the page that was asked for, so that each page
// follows from the earlier ones. One thread at a time. The plan must outlive it.
class ResultList {
 public:
  ResultList(const ListPlan& plan, size_t top)
      : plan_(plan), end_(plan.offset + top), counts_(plan.caps.size()) {}

  size_t size() const { return results_.size(); }
  bool has_caps() const { return !plan_.caps.empty(); }
  bool is_full() const { return size() == end_; }

  // Whether no cap keeps the node out.
  bool HasRoomFor(NodeId id) const;

  // Has the source rank its first nodes, unless it has.
  absl::Status Open(ListSource& source) const;

  // Appends the source's best node that is not listed and has room. Returns whether there was one.
  absl::StatusOr<bool> TakeFrom(ListSource& source);

  // The page, with the fields that the plan asks for. It adds their size to `memory`. Call it once.
  absl::StatusOr<std::vector<ListedNode>> Finish(MemoryReservation& memory);

 private:
  const ListPlan& plan_;
  const size_t end_;
  std::vector<ListedNode> results_;
  absl::flat_hash_set<NodeId> listed_;
  std::vector<absl::flat_hash_map<uint64_t, size_t>> counts_;  // Of each cap's values.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RESULT_LIST_H_
