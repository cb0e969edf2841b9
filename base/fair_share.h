#ifndef SNAPGRAPH_BASE_FAIR_SHARE_H_
#define SNAPGRAPH_BASE_FAIR_SHARE_H_

#include <algorithm>
#include <cstddef>

namespace snapgraph {

// Whether a client that holds `own` of the `used` slots may take one more. The last eighth of the
// slots is kept for clients that hold few, so that no one client can shut the others out.
constexpr bool HasFairShare(size_t own, size_t used, size_t limit) {
  return used < limit - limit / 8 || (used < limit && own < std::max<size_t>(limit / 128, 1));
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_FAIR_SHARE_H_
