#include "server/runtime/feeds/feed_reader.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/log.h"
#include "base/machine.h"
#include "base/pause.h"
#include "base/reason.h"
#include "base/status.h"
#include "storage/commit/apply_feeds.h"

namespace snapgraph {
namespace {

constexpr size_t kFeedBatch = 5000;

void CountBadEvent(int32_t partition, int64_t offset, const absl::Status& status,
                   records::Feed::Counts& counts) {
  records::Feed::Counts one;
  records::Feed::Counts::Skipped& skipped = *one.add_skipped();
  skipped.set_cause(ReasonOf(status));
  skipped.set_events(1);
  records::Feed::BadEvent& example = *one.add_examples();
  example.set_partition(partition);
  example.set_offset(offset);
  example.set_problem(skipped.cause() + ": " + std::string(status.message()));
  AddCounts(one, counts);
}

records::Feed::Step StopForNewTopic(size_t partition, int64_t offset) {
  records::Feed::Step step;
  step.set_stop(absl::StrFormat(
      "partition %d no longer has what was read before offset %d, so the topic was made anew; to "
      "read it, attach the feed again with --from earliest",
      partition, offset));
  step.set_forgets_offsets(true);
  return step;
}

// Absent if the topic has the feed's next offsets.
std::optional<records::Feed::Step> StopForMissingOffsets(
    const records::Feed& feed, std::span<const KafkaAdmin::Range> ranges) {
  for (size_t i = 0; i < std::max<size_t>(ranges.size(), feed.offsets_size()); ++i) {
    const KafkaAdmin::Range range = i < ranges.size() ? ranges[i] : KafkaAdmin::Range();
    const int64_t next = OffsetOf(feed, i);
    if (next > range.end) return StopForNewTopic(i, next);
    if (next >= range.begin) continue;
    records::Feed::Step step;
    step.set_stop(absl::StrFormat(
        "offsets %d to %d of partition %d expired before they were read; to go on without them, "
        "attach the feed again with --from earliest",
        next, range.begin - 1, i));
    return step;
  }
  return std::nullopt;
}

bool Contradicts(const KafkaMessage& message, const records::Feed::Mark* mark) {
  return mark != nullptr && message.offset == mark->offset() &&
         message.timestamp != mark->timestamp();
}

}  // namespace

uint64_t LagOf(const records::Feed& feed, const std::vector<KafkaAdmin::Range>& ranges) {
  uint64_t lag = 0;
  for (size_t i = 0; i < ranges.size(); ++i)
    lag += std::max<int64_t>(ranges[i].end - OffsetOf(feed, i), 0);
  return lag;
}

FeedReader::FeedReader(const Environment& environment, std::string graph, std::string topic)
    : environment_(environment),
      graph_(std::move(graph)),
      topic_(std::move(topic)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

FeedReader::Watch FeedReader::watch() const {
  const std::lock_guard lock(mutex_);
  return watch_;
}

void FeedReader::Run(const std::stop_token& stop) {
  pthread_setname_np(pthread_self(), "feed");
  LowerThreadPriority(5);  // As the pool for writes.
  std::string logged;
  for (std::chrono::milliseconds pause(0); Pause(stop, pause);) {
    const absl::StatusOr<bool> is_reading = Step();
    pause = std::chrono::milliseconds(is_reading.value_or(false) ? 0
                                      : is_reading.ok()          ? 200
                                                                 : 1000);
    if (pause.count() > 0) {
      consumer_.reset();
      read_ahead_.ShrinkTo(0);
    }
    if (is_reading.ok()) logged.clear();
    if (is_reading.ok() || absl::IsAborted(is_reading.status())) continue;
    const std::string error(is_reading.status().message());
    const std::lock_guard lock(mutex_);
    watch_.error = error;
    if (std::exchange(logged, error) != error)
      Log(Severity::kWarning, "feed_held_up",
          {{"graph", graph_}, {"topic", topic_}, {"error", error}});
  }
}

absl::Status FeedReader::CheckOffsets(const records::Feed& feed) {
  absl::StatusOr<std::vector<KafkaAdmin::Range>> ranges = environment_.admin.RangesOf(topic_);
  checked_ = std::chrono::steady_clock::now();
  {
    const std::lock_guard lock(mutex_);
    watch_ = {ranges.value_or(std::vector<KafkaAdmin::Range>()),
              std::string(ranges.status().message())};
  }
  if (!ranges.ok()) return absl::OkStatus();  // Some partitions may still be readable.
  partitions_ = ranges->size();

  const std::optional<records::Feed::Step> stop = StopForMissingOffsets(feed, *ranges);
  // A broker that has just lost its lead, or a server that lags, may show old offsets.
  doubts_ = stop && feed.stopped().empty() ? doubts_ + 1 : 0;
  return stop && doubts_ >= 2 ? Stop(feed, *stop) : absl::OkStatus();
}

absl::Status FeedReader::Stop(const records::Feed& feed, records::Feed::Step step) const {
  for (size_t i = 0; i < partitions_; ++i) {
    records::Feed::Step::Range& range = *step.add_ranges();
    range.set_partition(static_cast<uint32_t>(i));
    range.set_begin(OffsetOf(feed, i));
    range.set_end(range.begin());
  }
  SG_RETURN_IF_ERROR(Write(feed, step, {}));
  Log(Severity::kError, "feed_stopped",
      {{"graph", graph_}, {"topic", topic_}, {"error", step.stop()}});
  return absl::OkStatus();
}

absl::Status FeedReader::ReserveReadAhead(const records::Feed& feed) {
  if (const uint64_t share = environment_.share; std::exchange(consumer_bytes_, share) != share)
    consumer_.reset();
  const uint64_t bytes = LagOf(feed, watch().ranges) > kFeedBatch ? consumer_bytes_ : 0;
  read_ahead_.ShrinkTo(bytes);
  return read_ahead_.GrowTo(bytes);
}

// It begins at the marks that the topic still has, so that Step() can compare them.
absl::Status FeedReader::OpenConsumer(const records::Feed& feed) {
  const std::vector<KafkaAdmin::Range> ranges = watch().ranges;
  std::vector<int64_t> starts = offsets_;
  for (size_t i = 0; i < starts.size(); ++i) {
    const records::Feed::Mark* const mark = MarkOf(feed, i);
    if (mark != nullptr && (i >= ranges.size() || mark->offset() >= ranges[i].begin))
      starts[i] = mark->offset();
  }
  SG_ASSIGN_OR_RETURN(consumer_,
                      KafkaConsumer::Open(environment_.settings, topic_, starts,
                                          KafkaConsumer::Source::kEvents, consumer_bytes_));
  return absl::OkStatus();
}

// Returns whether this server is reading the feed.
absl::StatusOr<bool> FeedReader::Step() {
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, environment_.store.Pin(graph_));
  const std::optional<records::Feed> feed = FindFeed(snapshot->record, topic_);
  if (!feed) return false;
  EventParser parser(*feed, *snapshot->revision);
  const absl::Status fits = CheckHasKinds(
      snapshot->record, {feed->layout().kinds().begin(), feed->layout().kinds().end()});
  snapshot.reset();

  if (std::chrono::steady_clock::now() - checked_ > std::chrono::seconds(2))
    SG_RETURN_IF_ERROR(CheckOffsets(*feed));
  SG_RETURN_IF_ERROR(fits);  // After a replace. Going on would use up the events as bad ones.
  const Cluster* const cluster = environment_.cluster;
  if (!feed->stopped().empty() || doubts_ > 0 || partitions_ == 0 ||
      (cluster != nullptr && !cluster->HasDuty(graph_ + "/" + topic_)))
    return false;

  std::vector<int64_t> stored(partitions_);
  for (size_t i = 0; i < partitions_; ++i) stored[i] = OffsetOf(*feed, i);
  SG_RETURN_IF_ERROR(ReserveReadAhead(*feed));
  if (!consumer_ || feed->id() != feed_id_ || stored != offsets_) {
    feed_id_ = feed->id();
    offsets_ = std::move(stored);
    SG_RETURN_IF_ERROR(OpenConsumer(*feed));
  }
  SG_ASSIGN_OR_RETURN(const std::vector<KafkaMessage> messages,
                      consumer_->Poll(std::chrono::milliseconds(200), kFeedBatch));
  std::vector<Item> items;
  items.reserve(messages.size());
  for (const KafkaMessage& message : messages) {
    const auto& [partition, offset, value, timestamp] = message;
    if (!value) {  // Transactions leave offsets without a message.
      if (offset > offsets_[partition]) items.push_back({partition, offset});
    } else if (offset >= offsets_[partition]) {
      absl::StatusOr<FeedEvent> event = parser.Parse(*value);
      if (!event.ok()) event = parser.WithoutText(event.status());
      items.push_back({partition, offset + 1, std::move(event), timestamp});
    } else if (Contradicts(message, MarkOf(*feed, partition))) {
      SG_RETURN_IF_ERROR(Stop(*feed, StopForNewTopic(partition, offsets_[partition])));
      return false;
    }
  }
  if (!items.empty()) SG_RETURN_IF_ERROR(Commit(*feed, items));
  return true;
}

absl::Status FeedReader::Write(const records::Feed& feed, records::Feed::Step& step,
                               Batch batch) const {
  step.set_topic(topic_);
  step.set_feed(feed.id());
  batch.requires_kinds = feed.requires_kinds();
  batch.feed_step = &step;
  return environment_.store.Write(graph_, std::array{&std::as_const(batch)})[0].status();
}

absl::Status FeedReader::Commit(const records::Feed& feed, std::span<Item> items) {
  records::Feed::Step step;
  Batch batch;
  std::map<int32_t, records::Feed::Step::Range> ranges;
  for (const Item& item : items) {
    records::Feed::Step::Range& range = ranges[item.partition];
    range.set_end(item.next_offset);
    if (!item.event) continue;
    range.mutable_mark()->set_offset(item.next_offset - 1);
    range.mutable_mark()->set_timestamp(item.timestamp);
    if (item.event->ok()) {
      batch.mutations.push_back((*item.event)->mutation());
    } else {
      CountBadEvent(item.partition, item.next_offset - 1, item.event->status(),
                    *step.mutable_counts());
    }
  }
  const size_t events = batch.mutations.size();
  step.mutable_counts()->set_applied(events);
  for (auto& [partition, range] : ranges) {
    range.set_partition(partition);
    range.set_begin(offsets_[partition]);
    *step.add_ranges() = range;
  }

  absl::Status status = Write(feed, step, std::move(batch));
  if (status.ok()) {
    for (const auto& [partition, range] : ranges) offsets_[partition] = range.end();
  }
  if (!absl::IsInvalidArgument(status) || events == 0) return status;

  // Only the graph can tell some bad events, such as one that makes a weight overflow.
  if (items.size() == 1) {
    items[0].event = WithReason(
        "refused",
        InvalidArgument("its weight, its time or its type would pass a limit of the graph's"));
    return Commit(feed, items);
  }
  SG_RETURN_IF_ERROR(Commit(feed, items.first(items.size() / 2)));
  return Commit(feed, items.subspan(items.size() / 2));
}

}  // namespace snapgraph
