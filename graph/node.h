// What the algorithms know of a node.

#ifndef SNAPGRAPH_GRAPH_NODE_H_
#define SNAPGRAPH_GRAPH_NODE_H_

#include <cstdint>
#include <string_view>

namespace snapgraph {

// Dense and internal. Ids depend on load order, so no result may depend on them.
using NodeId = uint32_t;

// Read once for every node that a push touches, so packed into 12 bytes.
struct [[gnu::packed, gnu::aligned(4)]] NodeInfo {
  uint64_t key_hash = 0;
  uint32_t degree = 0;  // The number of out-neighbours.
};

// XXH3 of the key. It stands for the node wherever a result needs an identity.
uint64_t HashKey(std::string_view key);

// One step of SplitMix64 (Steele, Lea and Flood): derives seeded random bits from a key hash.
constexpr uint64_t SplitMix64(uint64_t x) {
  x += 0x9E3779B97F4A7C15;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_GRAPH_NODE_H_
