#include "graph/node.h"

#include <xxhash.h>

namespace snapgraph {

uint64_t HashKey(std::string_view key) { return XXH3_64bits(key.data(), key.size()); }

}  // namespace snapgraph
