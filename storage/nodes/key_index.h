#ifndef SNAPGRAPH_STORAGE_NODES_KEY_INDEX_H_
#define SNAPGRAPH_STORAGE_NODES_KEY_INDEX_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "base/status.h"
#include "storage/snapshot.h"

namespace snapgraph {

// The index from keys to ids. An import's keys lie in buckets, of 32 on average, which the top
// bits of a digest pick. Each has 4 more bytes of its digest and its id. A key that was added later
// has an entry of its own. The node table's key hash confirms every match.

// Read as a little-endian 128-bit integer, it sorts by digest.
struct alignas(16) IndexedKey {
  uint64_t id = 0;
  uint64_t digest = 0;  // KeyDigest::high.
};

constexpr uint32_t IndexBucketsFor(uint64_t nodes) {
  return static_cast<uint32_t>((nodes + 31) / 32);
}

// Writes a new graph's buckets. The keys ascend.
absl::Status WriteKeyIndex(Database& database, const GraphRecord& record,
                           std::span<const IndexedKey> keys, const Cancellation& cancellation);

// Visits the place and the id of each digest that the index has. `is_node_of` says whether an id
// holds the key at that place.
absl::Status SearchKeyIndex(const Snapshot& snapshot, std::span<const KeyDigest> digests,
                            absl::FunctionRef<bool(size_t, uint64_t)> is_node_of,
                            absl::FunctionRef<void(size_t, NodeId)> visit);

// Appends the changes that take these nodes out of their buckets, if they are in any.
absl::Status RemoveFromBuckets(const Snapshot& snapshot,
                               std::span<const std::pair<KeyDigest, NodeId>> nodes,
                               std::vector<Database::Change>& changes);

// Among the stored entries, without the buffered ones.
absl::StatusOr<uint64_t> CountIndexedKeys(const Snapshot& snapshot);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_NODES_KEY_INDEX_H_
