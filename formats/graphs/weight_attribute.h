#ifndef SNAPGRAPH_FORMATS_GRAPHS_WEIGHT_ATTRIBUTE_H_
#define SNAPGRAPH_FORMATS_GRAPHS_WEIGHT_ATTRIBUTE_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "formats/graphs/graph_feed.h"

namespace snapgraph {

// 2 for np.float64(2), as NetworkX writes NumPy 2's numbers, in either letter case.
std::string_view UnwrapNumpy(std::string_view value);

// Finds the weight among an edge's named attributes: the one that the user names, or else the best
// of those that FindWeight() knows. An edge without it weighs 1.
class WeightAttribute {
 public:
  // The best of an edge's attributes so far.
  struct Candidate {
    std::optional<size_t> rank;
    std::string name;
    std::string value;
  };

  explicit WeightAttribute(GraphFeed& feed) : feed_(feed) {}

  // Call it for each attribute of an edge, and then Take(). A later value of a name wins.
  void Offer(std::string_view name, std::string_view value);
  absl::StatusOr<float> Take();

  // Exchanges the open edge with another, for edges that nest.
  void Swap(Candidate& other) { std::swap(best_, other); }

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
  Candidate best_;
  std::string used_;    // What earlier edges took.
  std::string unused_;  // Another attribute that holds a number.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_WEIGHT_ATTRIBUTE_H_
