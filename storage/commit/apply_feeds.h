#ifndef SNAPGRAPH_STORAGE_COMMIT_APPLY_FEEDS_H_
#define SNAPGRAPH_STORAGE_COMMIT_APPLY_FEEDS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "storage/graph_record.h"
#include "storage/records.pb.h"

namespace snapgraph {

// A graph's feeds. Their offsets are in its record, and so commit together with their events.

std::optional<records::Feed> FindFeed(const GraphRecord& graph, const std::string& topic);
int64_t OffsetOf(const records::Feed& feed, size_t partition);
// Null if the partition has none.
const records::Feed::Mark* MarkOf(const records::Feed& feed, size_t partition);

// Attaches or detaches the feed that a Configure entry names, if any.
absl::Status ConfigureFeeds(const records::LogEntry& entry, GraphRecord& graph);

// The feed as the step leaves it. ABORTED if another step came first, or the feed has changed.
absl::StatusOr<records::Feed> FeedAfter(const records::Feed::Step& step, const GraphRecord& graph);

// Keeps only the latest examples.
void AddCounts(const records::Feed::Counts& more, records::Feed::Counts& counts);

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_APPLY_FEEDS_H_
