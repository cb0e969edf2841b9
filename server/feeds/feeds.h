#ifndef SNAPGRAPH_SERVER_FEEDS_FEEDS_H_
#define SNAPGRAPH_SERVER_FEEDS_FEEDS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "server/runtime/engine.h"

namespace snapgraph {

struct FeedRequest {
  enum class Start { kWhereItIs, kEarliest, kLatest };

  std::string graph;
  std::string topic;
  EdgeListOptions columns;  // Only those that name columns, kinds and dates count.
  std::vector<EventType> event_types;
  std::optional<bool> sums;
  Start start = Start::kWhereItIs;
};

// Works out the layout from the topic's latest events, and so blocks for some seconds. A feed that
// is attached again keeps the options that are left out.
absl::StatusOr<FeedInfo> AttachFeed(Engine& engine, FeedRequest request);
absl::Status DetachFeed(Engine& engine, std::string_view graph, const std::string& topic);
absl::StatusOr<std::vector<FeedInfo>> ListFeeds(Engine& engine, std::string_view graph);

// For a person.
std::string DescribeLayout(const FeedInfo& info);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_FEEDS_FEEDS_H_
