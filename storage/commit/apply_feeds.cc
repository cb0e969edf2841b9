#include "storage/commit/apply_feeds.h"

#include <algorithm>

#include "base/status.h"
#include "base/text.h"
#include "storage/kv/bytes.h"

namespace snapgraph {
namespace {

constexpr size_t kMaxFeedsOfGraph = 16;
constexpr int kKeptExamples = 10;

void SetOffset(size_t partition, int64_t offset, records::Feed& feed) {
  const auto index = static_cast<int>(partition);
  if (index >= feed.offsets_size()) feed.mutable_offsets()->Resize(index + 1, 0);
  feed.set_offsets(index, offset);
}

void SetMark(size_t partition, const records::Feed::Mark& mark, records::Feed& feed) {
  while (static_cast<size_t>(feed.marks_size()) <= partition) feed.add_marks();
  *feed.mutable_marks(static_cast<int>(partition)) = mark;
}

}  // namespace

std::optional<records::Feed> FindFeed(const GraphRecord& graph, const std::string& topic) {
  const auto found = graph.feeds.find(topic);
  records::Feed feed;
  if (found == graph.feeds.end() || !ParseRecord(found->second, feed)) return std::nullopt;
  return feed;
}

int64_t OffsetOf(const records::Feed& feed, size_t partition) {
  return partition < static_cast<size_t>(feed.offsets_size())
             ? feed.offsets(static_cast<int>(partition))
             : 0;
}

const records::Feed::Mark* MarkOf(const records::Feed& feed, size_t partition) {
  const auto index = static_cast<int>(partition);
  return index < feed.marks_size() && feed.marks(index).timestamp() != 0 ? &feed.marks(index)
                                                                         : nullptr;
}

absl::Status ConfigureFeeds(const records::LogEntry& entry, GraphRecord& graph) {
  const records::LogEntry::Configure& change = entry.configure();
  if (!change.detach_feed().empty() && graph.feeds.erase(change.detach_feed()) == 0) {
    return Error(absl::StatusCode::kNotFound,
                 "graph %s has no feed from the topic %s; list its feeds", Quoted(graph.name),
                 Quoted(change.detach_feed()));
  }
  if (!change.has_attach_feed()) return absl::OkStatus();

  records::Feed feed = change.attach_feed();
  if (HasUnknownFields(feed) || HasUnknownFields(feed.layout()))
    return WrittenByNewerVersion("a feed");
  feed.set_id(entry.id());
  if (const std::optional<records::Feed> old = FindFeed(graph, feed.topic())) {
    *feed.mutable_counts() = old->counts();
    for (int i = 0; i < old->offsets_size() && !change.resets_offsets(); ++i) {
      if (old->offsets(i) < OffsetOf(feed, i)) continue;
      SetOffset(i, old->offsets(i), feed);
      if (const auto* mark = MarkOf(*old, i)) SetMark(i, *mark, feed);
    }
  }
  graph.feeds[feed.topic()] = feed.SerializeAsString();
  return CheckRange("the number of a graph's feeds", graph.feeds.size(), 0, kMaxFeedsOfGraph);
}

absl::StatusOr<records::Feed> FeedAfter(const records::Feed::Step& step, const GraphRecord& graph) {
  std::optional<records::Feed> feed = FindFeed(graph, step.topic());
  const auto goes_on = [&](const records::Feed::Step::Range& range) {
    return range.begin() == OffsetOf(*feed, range.partition());
  };
  if (!feed || feed->id() != step.feed() || !feed->stopped().empty() ||
      !std::ranges::all_of(step.ranges(), goes_on))
    return absl::AbortedError("the feed has moved on");
  for (const auto& range : step.ranges()) {
    SetOffset(range.partition(), range.end(), *feed);
    if (range.has_mark()) SetMark(range.partition(), range.mark(), *feed);
  }
  if (step.forgets_offsets()) {
    feed->clear_offsets();
    feed->clear_marks();
  }
  feed->set_stopped(step.stop());
  AddCounts(step.counts(), *feed->mutable_counts());
  return *std::move(feed);
}

void AddCounts(const records::Feed::Counts& more, records::Feed::Counts& counts) {
  counts.set_applied(counts.applied() + more.applied());
  auto& skipped = *counts.mutable_skipped();
  for (const auto& added : more.skipped()) {
    const auto same =
        std::ranges::find(skipped, added.cause(), &records::Feed::Counts::Skipped::cause);
    if (same == skipped.end()) {
      *skipped.Add() = added;
    } else {
      same->set_events(same->events() + added.events());
    }
  }
  auto& examples = *counts.mutable_examples();
  examples.MergeFrom(more.examples());
  examples.DeleteSubrange(0, std::max(0, examples.size() - kKeptExamples));
}

}  // namespace snapgraph
