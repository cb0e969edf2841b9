#include "server/feeds/feed_handlers.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "base/text.h"
#include "server/api/messages.h"
#include "server/feeds/feeds.h"
#include "server/graphs/graph_messages.h"

namespace snapgraph::handlers {
namespace {

void FillFeed(const FeedInfo& info, v1::Feed& message) {
  message.set_graph(info.graph);
  message.set_topic(info.feed.topic());
  message.set_layout(DescribeLayout(info));
  *message.mutable_offsets() = info.feed.offsets();
  message.set_events(info.feed.counts().applied());
  for (const auto& skipped : info.feed.counts().skipped())
    (*message.mutable_skipped())[skipped.cause()] = skipped.events();
  for (const auto& example : info.feed.counts().examples()) {
    v1::Feed::BadEvent& event = *message.add_bad_events();
    event.set_partition(example.partition());
    event.set_offset(example.offset());
    event.set_problem(example.problem());
  }
  if (info.lag) message.set_lag(*info.lag);
  message.set_stopped(!info.feed.stopped().empty());
  message.set_error(Printable(message.stopped() ? info.feed.stopped() : info.error));
}

}  // namespace

absl::Status AttachFeed(Engine& engine, const v1::AttachFeedRequest& request, v1::Feed& reply) {
  using Start = FeedRequest::Start;
  SG_RETURN_IF_ERROR(CheckRange("the feed's options, in bytes,", request.ByteSizeLong(), 0, 8192));
  if (!request.kinds().empty() && request.no_kinds())
    return InvalidArgument("kinds and no_kinds exclude each other");
  FeedRequest feed;
  feed.graph = request.graph();
  feed.topic = request.topic();
  feed.columns.columns = {request.columns().begin(), request.columns().end()};
  if (!request.kinds().empty() || request.no_kinds())
    feed.columns.kinds.emplace(request.kinds().begin(), request.kinds().end());
  feed.columns.unweighted = request.unweighted();
  feed.columns.time = request.time();
  feed.columns.event = request.event();
  feed.columns.dates = request.dates();
  feed.event_types = ConvertEventTypes(request.event_types());
  SG_ASSIGN_OR_RETURN(feed.sums,
                      ConvertEnum("duplicates", request.duplicates(),
                                  std::array<std::optional<bool>, 3>{std::nullopt, false, true}));
  SG_ASSIGN_OR_RETURN(feed.start,
                      ConvertEnum("start", request.start(),
                                  std::array{Start::kWhereItIs, Start::kEarliest, Start::kLatest}));
  SG_ASSIGN_OR_RETURN(const FeedInfo info, snapgraph::AttachFeed(engine, std::move(feed)));
  FillFeed(info, reply);
  return absl::OkStatus();
}

absl::Status DetachFeed(Engine& engine, const v1::DetachFeedRequest& request,
                        v1::DetachFeedResponse& /*reply*/) {
  return snapgraph::DetachFeed(engine, request.graph(), request.topic());
}

absl::Status ListFeeds(Engine& engine, const v1::ListFeedsRequest& request,
                       v1::ListFeedsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const std::vector<FeedInfo> feeds,
                      snapgraph::ListFeeds(engine, request.graph()));
  for (const FeedInfo& info : feeds) FillFeed(info, *reply.add_feeds());
  return absl::OkStatus();
}

}  // namespace snapgraph::handlers
