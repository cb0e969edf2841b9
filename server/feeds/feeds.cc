#include "server/feeds/feeds.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <set>
#include <utility>

#include "base/log.h"
#include "base/status.h"
#include "base/text.h"
#include "server/kafka/consumer.h"
#include "server/runtime/feeds/event_parser.h"
#include "server/runtime/feeds/feed_reader.h"
#include "storage/commit/apply_feeds.h"
#include "storage/commit/edge_change.h"

namespace snapgraph {
namespace {

using PartitionRanges = std::vector<KafkaAdmin::Range>;

enum class TopicEnd { kLatest, kOldest };

absl::StatusOr<std::vector<std::string>> SampleTopic(const KafkaSettings& kafka,
                                                     const std::string& topic,
                                                     const PartitionRanges& ranges, TopicEnd from) {
  constexpr int64_t kSampled = 500;
  constexpr size_t kMostBytes = size_t{8} << 20;
  std::vector<int64_t> offsets;
  offsets.reserve(ranges.size());
  for (const auto& [begin, end] : ranges)
    offsets.push_back(from == TopicEnd::kOldest
                          ? begin
                          : std::max(begin, end - kSampled / std::ssize(ranges) - 2));
  SG_ASSIGN_OR_RETURN(
      const auto consumer,
      KafkaConsumer::Open(kafka, topic, offsets, KafkaConsumer::Source::kEvents, kMostBytes));
  std::vector<std::string> sample;
  std::set<int32_t> ended;
  for (size_t bytes = 0;
       ended.size() < ranges.size() && std::ssize(sample) < kSampled && bytes < kMostBytes;) {
    SG_ASSIGN_OR_RETURN(const std::vector<KafkaMessage> messages,
                        consumer->Poll(std::chrono::seconds(10), kSampled));
    if (messages.empty())
      return Error(absl::StatusCode::kUnavailable, "Kafka does not deliver the topic %s",
                   Quoted(topic));
    for (const KafkaMessage& message : messages) {
      if (message.value) {
        bytes += sample.emplace_back(JsonOfMessage(*message.value)).size();
      } else {
        ended.insert(message.partition);
      }
    }
  }
  return sample;
}

absl::StatusOr<records::Feed::Layout> LayoutAsGiven(const EdgeListOptions& options) {
  if (options.columns.empty() || (options.needs_events && options.event.empty())) {
    return InvalidArgument(
        "the topic has no JSON event to tell its keys from; name them, as in --columns user,item "
        "--time time --event type");
  }
  const auto key = [](const std::string& name) { return name == kNoColumn ? "" : name; };
  records::Feed::Layout layout;
  layout.set_source(options.columns[0]);
  layout.set_target(options.columns[1]);
  if (options.columns.size() > 2 && !options.unweighted) layout.set_weight(options.columns[2]);
  layout.set_time(key(options.time));
  layout.set_event(key(options.event));
  layout.set_dates(options.dates);
  if (options.kinds) layout.mutable_kinds()->Assign(options.kinds->begin(), options.kinds->end());
  const std::vector<std::string> keys = ToEdgeLayout(layout).header;
  if (std::set(keys.begin(), keys.end()).size() < keys.size())
    return InvalidArgument("--time, --event and --columns name one key twice");
  return layout;
}

absl::StatusOr<records::Feed::Layout> ChooseLayout(const EdgeListOptions& options,
                                                   std::vector<std::string> sample) {
  std::erase_if(sample, [](const std::string& message) {
    JsonRows json;
    return !json.Split(message).ok() || json.columns().size() < 2;
  });
  if (sample.empty()) return LayoutAsGiven(options);
  SG_ASSIGN_OR_RETURN(
      const EdgeLayout layout,
      DetectLayout(std::vector<std::string_view>(sample.begin(), sample.end()), options));
  return ToFeedLayout(layout);
}

void KeepOptionsLeftOut(const records::Feed& old, FeedRequest& request) {
  const records::Feed::Layout& layout = old.layout();
  EdgeListOptions& options = request.columns;
  if (options.columns.empty()) {
    options.columns = {layout.source(), layout.target()};
    if (!layout.weight().empty() && !options.unweighted) options.columns.push_back(layout.weight());
  }
  if (!options.kinds && (!layout.kinds().empty() || !old.requires_kinds()))
    options.kinds.emplace(layout.kinds().begin(), layout.kinds().end());
  if (options.time.empty()) options.time = layout.time().empty() ? kNoColumn : layout.time();
  if (options.event.empty()) options.event = layout.event();
  if (options.dates.empty()) options.dates = layout.dates();
  request.sums = request.sums.value_or(old.sums());
}

// Completes the options from the graph, as `add` does.
absl::Status FitToGraph(FeedRequest& request, const GraphRecord& graph) {
  EdgeListOptions& options = request.columns;
  SG_RETURN_IF_ERROR(options.Validate());
  if (options.kinds) SG_RETURN_IF_ERROR(CheckHasKinds(graph, *options.kinds));
  const auto is_named = [](const std::string& key) { return !key.empty() && key != kNoColumn; };
  if (is_named(options.time) || is_named(options.event))
    SG_RETURN_IF_ERROR(CheckCanHaveTimes(graph));
  options.is_json = true;
  options.is_live = CheckCanHaveTimes(graph).ok();
  if (!options.is_live) options.time = kNoColumn;
  options.event_types = graph.event_types;
  options.needs_events = !request.event_types.empty();
  return options.event_types.Declare(request.event_types);
}

// A mistake in the options would otherwise use up the whole topic as bad events.
absl::Status CheckSomeAreGood(const records::Feed& feed, const Revision& graph,
                              const EventTypes& types, const std::vector<std::string>& sample) {
  Revision declared = graph.Fork();
  declared.record.event_types = types;
  EventParser parser(feed, declared);
  if (sample.empty() && feed.requires_kinds() && feed.layout().kinds().empty() &&
      !graph.record.kinds.empty())
    return InvalidArgument(
        "the topic has no event to tell its ids' kinds from; give --kinds, as in --kinds "
        "user,item");
  if (sample.empty() || std::ranges::any_of(sample, [&](const std::string& message) {
        return parser.Parse(message).ok();
      }))
    return absl::OkStatus();
  return InvalidArgument("none of the topic's latest events can be read so: %s",
                         parser.Parse(sample.back()).status().message());
}

absl::Status FitToSample(const EdgeListOptions& options, const Revision& graph,
                         const std::vector<std::string>& sample, records::Feed& feed) {
  SG_ASSIGN_OR_RETURN(*feed.mutable_layout(), ChooseLayout(options, sample));
  return CheckSomeAreGood(feed, graph, options.event_types, sample);
}

void ChooseOffsets(FeedRequest::Start start, const std::optional<records::Feed>& old,
                   const PartitionRanges& ranges, records::LogEntry::Configure& change) {
  if (old && start == FeedRequest::Start::kWhereItIs) return;
  for (size_t i = 0; i < ranges.size(); ++i) {
    change.mutable_attach_feed()->add_offsets(
        start == FeedRequest::Start::kLatest ? ranges[i].end : ranges[i].begin);
    if (old && OffsetOf(*old, i) > ranges[i].end) change.set_resets_offsets(true);
  }
  if (old && old->offsets_size() > std::ssize(ranges)) change.set_resets_offsets(true);
}

absl::Status CheckRoomForFeed(const Store& store) {
  size_t feeds = 1;
  for (const GraphRecord& graph : store.List("", std::numeric_limits<size_t>::max()))
    feeds += graph.feeds.size();
  return CheckRange("the number of all graphs' feeds", feeds, 0, FeedRunner::kLimit);
}

}  // namespace

absl::StatusOr<FeedInfo> AttachFeed(Engine& engine, FeedRequest request) {
  const FeedRunner* const runner = engine.feeds();
  if (runner == nullptr)
    return absl::FailedPreconditionError(
        "the server knows no Kafka; start it with --feed-brokers HOST:PORT");
  SG_RETURN_IF_ERROR(ValidateTopicName(request.topic));
  if (request.topic == runner->source().log_topic)
    return InvalidArgument("that topic is the cluster's own log; name one of events");
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot,
                      engine.store().Pin(request.graph));
  const std::optional<records::Feed> old = FindFeed(snapshot->record, request.topic);
  if (old) KeepOptionsLeftOut(*old, request);
  SG_RETURN_IF_ERROR(FitToGraph(request, snapshot->record));
  if (!old) SG_RETURN_IF_ERROR(CheckRoomForFeed(engine.store()));
  if (old && !old->stopped().empty() && request.start == FeedRequest::Start::kWhereItIs)
    return Error(absl::StatusCode::kFailedPrecondition, "the feed has stopped: %s", old->stopped());

  SG_ASSIGN_OR_RETURN(const PartitionRanges ranges, runner->admin().RangesOf(request.topic));

  records::LogEntry::Configure change;
  records::Feed& feed = *change.mutable_attach_feed();
  feed.set_topic(request.topic);
  feed.set_sums(request.sums.value_or(false));
  feed.set_requires_kinds(!request.columns.kinds || !request.columns.kinds->empty());
  const auto fit = [&](TopicEnd from) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto sample,
                        SampleTopic(runner->source().kafka, request.topic, ranges, from));
    return FitToSample(request.columns, *snapshot->revision, sample, feed);
  };
  // A topic may end in a long run of other messages.
  if (absl::Status latest = fit(TopicEnd::kLatest);
      !latest.ok() && (!absl::IsInvalidArgument(latest) || !fit(TopicEnd::kOldest).ok()))
    return latest;
  ChooseOffsets(request.start, old, ranges, change);
  for (const auto& [name, weight] : request.event_types) {
    records::EventType& type = *change.add_event_types();
    type.set_name(name);
    type.set_weight(weight);
  }

  SG_ASSIGN_OR_RETURN(const GraphRecord graph, engine.store().Configure(request.graph, change));
  Log(Severity::kInfo, "feed_attached", {{"graph", graph.name}, {"topic", request.topic}});
  FeedInfo info{graph.name, FindFeed(graph, request.topic).value_or(feed)};
  info.lag = LagOf(info.feed, ranges);
  return info;
}

absl::Status DetachFeed(Engine& engine, std::string_view graph, const std::string& topic) {
  SG_RETURN_IF_ERROR(ValidateTopicName(topic));
  records::LogEntry::Configure change;
  change.set_detach_feed(topic);
  return engine.store().Configure(graph, change).status();
}

absl::StatusOr<std::vector<FeedInfo>> ListFeeds(Engine& engine, std::string_view graph) {
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot, engine.store().Pin(graph));
  return FeedsOf(snapshot->record, engine.feeds());
}

std::string DescribeLayout(const FeedInfo& info) {
  return Describe(ToEdgeLayout(info.feed.layout())) +
         (info.feed.sums() ? "; repeats add up" : "; a pair keeps its largest weight");
}

}  // namespace snapgraph
