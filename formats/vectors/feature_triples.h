#ifndef SNAPGRAPH_FORMATS_VECTORS_FEATURE_TRIPLES_H_
#define SNAPGRAPH_FORMATS_VECTORS_FEATURE_TRIPLES_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace snapgraph {

// Gathers (node, feature, value) triples, which come in any order, into a row for each node.
class FeatureTriples {
 public:
  using Values = std::span<const std::pair<uint32_t, double>>;

  void Add(std::string_view key, std::string_view feature, double value);

  // Features are numbered from 0 in the order of their names, shorter ones first, so whole numbers
  // keep their order and that of the rows does not matter. Equal triples count once. Call it once.
  absl::Status ForEachNode(absl::FunctionRef<absl::Status(std::string_view key, Values)> visit);

 private:
  std::map<std::pair<size_t, std::string>, uint32_t> feature_ids_;  // By a name's length and text.
  std::map<std::string, std::vector<std::pair<uint32_t, double>>> rows_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_FEATURE_TRIPLES_H_
