#ifndef SNAPGRAPH_BASE_SORT_DISTINCT_H_
#define SNAPGRAPH_BASE_SORT_DISTINCT_H_

#include <algorithm>
#include <vector>

namespace snapgraph {

// Sorts, and keeps one of each.
template <class T>
void SortDistinct(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_SORT_DISTINCT_H_
