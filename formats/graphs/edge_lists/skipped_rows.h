#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_SKIPPED_ROWS_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_SKIPPED_ROWS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace snapgraph {

// The rows that --skip-bad-rows passed over.
struct SkippedRows {
  // Returns whether the error is among the examples.
  bool Add(const std::string& cause, const std::string& error) {
    constexpr uint64_t kExamplesOfACause = 3;
    const bool is_example = ++by_cause[cause] <= kExamplesOfACause;
    if (is_example) examples.push_back(error);
    return is_example;
  }

  std::map<std::string, uint64_t> by_cause;
  std::vector<std::string> examples;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_SKIPPED_ROWS_H_
