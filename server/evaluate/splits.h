#ifndef SNAPGRAPH_SERVER_EVALUATE_SPLITS_H_
#define SNAPGRAPH_SERVER_EVALUATE_SPLITS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/cancellation.h"
#include "graph/timeline_graph.h"
#include "server/evaluate/known_tags.h"
#include "storage/snapshot.h"

namespace snapgraph {

// The edges between a graph's visitors and its items, under the snapshot's ids.
struct VisitLog {
  static absl::StatusOr<VisitLog> Read(const Snapshot& snapshot, KindId visitor_kind,
                                       KindId item_kind, const Cancellation& cancellation);

  std::vector<uint64_t> key_hashes;  // For each id.
  // Each visitor's together and oldest first. Ties, and all of an untimed graph's, are in an order
  // that is random but follows from the keys.
  std::vector<Visit> visits;
  size_t items = 0;
  ItemTags tags;
};

// What the methods may know, and what they are then asked for. A method is built from `known`
// alone.
struct Split {
  struct Case {
    NodeId visitor = 0;
    std::vector<NodeId> wanted;
    size_t first_known = 0;  // The visitor's visits in `known`.
    size_t end_known = 0;
  };

  std::vector<Visit> known;  // In the log's order.
  std::vector<Case> cases;
  std::optional<int64_t> recent_from;  // Best sellers count only the visits after this.
};

// Holds out each visitor's last visit.
Split SplitAtLast(std::span<const Visit> visits);

// Holds out all after `cut`. A visitor with earlier visits wants the items of the next `horizon`.
Split SplitAtTime(std::span<const Visit> visits, int64_t cut, int64_t horizon);

// The time by which this share of the visits, which must not be empty, had happened.
int64_t TimeQuantile(std::span<const Visit> visits, double share);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_EVALUATE_SPLITS_H_
