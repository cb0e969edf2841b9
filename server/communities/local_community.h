#ifndef SNAPGRAPH_SERVER_COMMUNITIES_LOCAL_COMMUNITY_H_
#define SNAPGRAPH_SERVER_COMMUNITIES_LOCAL_COMMUNITY_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "server/graphs/named_nodes.h"
#include "server/graphs/node_lookup.h"
#include "storage/store.h"

namespace snapgraph {

struct LocalCommunity {
  std::vector<NamedNode> nodes;
  double conductance = 0;
  std::vector<std::string_view> unknown_seeds;
  MemoryReservation memory;
};

// The community around some nodes, in one revision. FindCommunityRequest documents it.
class CommunityQuery {
 public:
  // The text that the views refer to must outlive the query.
  struct Request {
    std::string_view graph;
    SeedKeys seeds;
    PushOptions push = {.alpha = 0.05};
    int64_t max_nodes = 1000;
    MemoryBudget* memory = nullptr;  // For the answer.
  };

  static absl::StatusOr<CommunityQuery> Prepare(const Store& store, Request request);

  uint64_t revision() const { return snapshot_->record.revision; }

  // NOT_FOUND if no seed is known.
  absl::StatusOr<LocalCommunity> Run(const Cancellation& cancellation) const;

 private:
  CommunityQuery(std::shared_ptr<const Snapshot> snapshot, Request request)
      : snapshot_(std::move(snapshot)), request_(std::move(request)) {}

  std::shared_ptr<const Snapshot> snapshot_;
  Request request_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_COMMUNITIES_LOCAL_COMMUNITY_H_
