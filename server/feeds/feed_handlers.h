#ifndef SNAPGRAPH_SERVER_FEEDS_FEED_HANDLERS_H_
#define SNAPGRAPH_SERVER_FEEDS_FEED_HANDLERS_H_

#include "server/api/work.h"
#include "snapgraph/v1/feeds.pb.h"

namespace snapgraph::handlers {

absl::Status AttachFeed(Engine& engine, const v1::AttachFeedRequest& request, v1::Feed& reply);
absl::Status DetachFeed(Engine& engine, const v1::DetachFeedRequest& request,
                        v1::DetachFeedResponse& reply);
absl::Status ListFeeds(Engine& engine, const v1::ListFeedsRequest& request,
                       v1::ListFeedsResponse& reply);

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_FEEDS_FEED_HANDLERS_H_
