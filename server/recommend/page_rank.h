#ifndef SNAPGRAPH_SERVER_RECOMMEND_PAGE_RANK_H_
#define SNAPGRAPH_SERVER_RECOMMEND_PAGE_RANK_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "base/cancellation.h"
#include "base/worker_pool.h"
#include "server/attributes/node_filter.h"
#include "server/graphs/named_nodes.h"
#include "server/graphs/node_lookup.h"
#include "storage/store.h"

namespace snapgraph {

struct Ranking {
  std::vector<NamedNode> entries;  // By falling score, then by key.
  double error = 0;                // See UnscoredMass.
  std::vector<std::string_view> unknown_seeds;
  std::string note;  // Why there are no entries besides the seeds, if so.
  MemoryReservation memory;
};

// A personalized PageRank query against one revision.
class PageRankQuery {
 public:
  // The text that the views refer to must outlive the query.
  struct Request {
    std::string_view graph;
    std::optional<SeedKeys> seeds;  // Absent for RunEach().
    PushOptions push;
    int64_t top = 20;
    FilterRequest filter;
    WalkDirection direction = WalkDirection::kOut;
    MemoryBudget* memory = nullptr;  // For the ranking.
  };

  static absl::StatusOr<PageRankQuery> Prepare(const Store& store, Request request);

  const GraphRecord& graph() const { return snapshot_->record; }

  // NOT_FOUND if no seed is known.
  absl::StatusOr<Ranking> Run(const Cancellation& cancellation) const;

  // Instead of the request's seeds, each of these by itself. An unknown one is listed as such.
  absl::StatusOr<std::vector<Ranking>> RunEach(std::span<const std::string> keys, WorkerPool& pool,
                                               const Cancellation& cancellation) const;

  // The keys of up to `count` nodes from the id `next` on, which it moves past them.
  absl::StatusOr<std::vector<std::string>> NextKeys(NodeId& next, size_t count) const;

 private:
  absl::StatusOr<Ranking> Rank(Reader& reader, FoundSeeds seeds,
                               const Cancellation& cancellation) const;

  PageRankQuery(std::shared_ptr<const Snapshot> snapshot, Request request, NodeFilter filter)
      : snapshot_(std::move(snapshot)), request_(std::move(request)), filter_(std::move(filter)) {}

  std::shared_ptr<const Snapshot> snapshot_;
  Request request_;
  NodeFilter filter_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_PAGE_RANK_H_
