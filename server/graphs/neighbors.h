#ifndef SNAPGRAPH_SERVER_GRAPHS_NEIGHBORS_H_
#define SNAPGRAPH_SERVER_GRAPHS_NEIGHBORS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "storage/store.h"

namespace snapgraph {

struct NeighborRequest {
  std::string_view node;
  bool incoming = false;
  bool dismissed = false;
  bool latest = false;
  size_t count = 1;        // At least 1.
  size_t key_bytes = 0;    // The page ends early once its keys take more.
  std::string_view token;  // Empty for the first page.
};

struct NeighborPage {
  struct Neighbor {
    std::string key;
    EdgeValue value;
  };

  std::vector<Neighbor> neighbors;
  std::string next_token;  // Empty on the last page.
  uint64_t total = 0;
  bool hidden = false;
};

// One page of a node's neighbours. Pages follow the neighbours' ids, which no write changes, so
// they may read different revisions.
class NeighborQuery {
 public:
  // The request's text must outlive the query.
  static absl::StatusOr<NeighborQuery> Prepare(const Store& store, std::string_view graph,
                                               const NeighborRequest& request);

  const GraphRecord& graph() const { return snapshot_->record; }

  // NOT_FOUND for an unknown node; ABORTED if the graph was replaced since the token was given.
  absl::StatusOr<NeighborPage> Run(const Cancellation& cancellation) const;

 private:
  // The edges of a page, and one more if there is another page. It may change `row`.
  absl::StatusOr<std::vector<std::pair<NodeId, EdgeValue>>> ReadPage(
      RowId& row, NodeId first_id, const Cancellation& cancellation) const;

  NeighborQuery(std::shared_ptr<const Snapshot> snapshot, const NeighborRequest& request)
      : snapshot_(std::move(snapshot)), request_(request) {}

  std::shared_ptr<const Snapshot> snapshot_;
  NeighborRequest request_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRAPHS_NEIGHBORS_H_
