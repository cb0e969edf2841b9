#ifndef SNAPGRAPH_SERVER_RECOMMEND_LIST_PLAN_H_
#define SNAPGRAPH_SERVER_RECOMMEND_LIST_PLAN_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/attributes/node_filter.h"

namespace snapgraph {

// What a request says of its list, whatever scores it. recommend.proto documents each field. The
// text belongs to the caller.
struct ListOptions {
  struct Boost {
    std::string_view filter;
    double factor = 1;
  };

  FilterRequest filter;
  std::vector<std::string_view> fields;
  std::map<std::string, int64_t> per;
  std::vector<Boost> boosts;
  int64_t offset = 0;
};

inline constexpr int64_t kMaxResults = 10'000;

// What those options come to on one revision. Thread-safe. The snapshot must outlive it.
struct ListPlan {
  struct Cap {
    const AttributeColumn* column = nullptr;
    size_t most = 0;  // Of the results that share a value.
  };

  struct Boost {
    Condition condition;
    double factor = 1;
  };

  static absl::StatusOr<ListPlan> For(const Snapshot& snapshot, const ListOptions& options);

  // What the node's score is multiplied by.
  double BoostOf(NodeId id) const {
    double product = 1;
    for (const auto& [condition, factor] : boosts) product *= condition.Matches(id) ? factor : 1;
    return product;
  }

  NodeFilter filter;
  FieldList fields;
  size_t offset = 0;
  std::vector<Cap> caps;
  std::vector<Boost> boosts;
  double most_boost = 1;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_LIST_PLAN_H_
