#ifndef SNAPGRAPH_SERVER_RECOMMEND_PAGE_RANK_HANDLERS_H_
#define SNAPGRAPH_SERVER_RECOMMEND_PAGE_RANK_HANDLERS_H_

#include "server/api/work.h"
#include "snapgraph/v1/recommend.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Producer<v1::PageRankResponse>> PageRank(Engine& engine,
                                                        const v1::PageRankRequest& request);
absl::StatusOr<Producer<v1::PageRanks>> BatchPageRank(Engine& engine,
                                                      const v1::BatchPageRankRequest& request);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_RECOMMEND_PAGE_RANK_HANDLERS_H_
