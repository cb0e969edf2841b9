#ifndef SNAPGRAPH_FORMATS_GRAPHS_WEIGHT_ATTRIBUTE_H_
#define SNAPGRAPH_FORMATS_GRAPHS_WEIGHT_ATTRIBUTE_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/graphs/graph_feed.h"

namespace snapgraph {

// Finds the weight among an edge's named attributes: the one that the user names, or else the best
// of those that FindWeight() knows. An edge without it weighs 1.
class WeightAttribute {
 public:
  explicit WeightAttribute(GraphFeed& feed) : feed_(feed) {}

  // Call it for each attribute of an edge, and then Take(). A later value of a name wins.
  void Offer(std::string_view name, std::string_view value);
  absl::StatusOr<float> Take();

  // Whether `name` is one for a weight, and a better one than `other`, which may be empty.
  bool Prefers(std::string_view name, std::string_view other) {
    const std::optional<size_t> rank = RankOf(name);
    return rank && *rank < RankOf(other).value_or(*rank + 1);
  }

  // Says where the weights came from.
  absl::StatusOr<std::string> Finish();

 private:
  std::optional<size_t> RankOf(std::string_view name);

  GraphFeed& feed_;
  std::map<std::string, std::optional<size_t>, std::less<>> ranks_;  // Names recur on every edge.
  std::optional<size_t> rank_;  // Of this edge's best attribute so far.
  std::string name_;
  std::string value_;
  std::string used_;    // What earlier edges took.
  std::string unused_;  // Another attribute that holds a number.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_WEIGHT_ATTRIBUTE_H_
