#include "server/runtime/feeds/feed_runner.h"

#include <pthread.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "base/pause.h"
#include "base/status.h"
#include "server/runtime/feeds/feed_reader.h"
#include "storage/commit/apply_feeds.h"

namespace snapgraph {

FeedRunner::FeedRunner(Store& store, MemoryBudget& memory, const Cluster* cluster,
                       FeedSource source, std::unique_ptr<KafkaAdmin> admin)
    : store_(store),
      memory_(memory),
      cluster_(cluster),
      source_(std::move(source)),
      admin_(std::move(admin)),
      thread_([this](const std::stop_token& stop) {
        pthread_setname_np(pthread_self(), "feeds");
        while (Pause(stop, std::chrono::milliseconds(250))) MatchReaders();
      }) {}

FeedRunner::~FeedRunner() = default;

absl::StatusOr<std::unique_ptr<FeedRunner>> FeedRunner::Start(Store& store, MemoryBudget& memory,
                                                              const Cluster* cluster,
                                                              FeedSource source) {
  SG_ASSIGN_OR_RETURN(auto admin, KafkaAdmin::Open(source.kafka));
  return std::unique_ptr<FeedRunner>(
      new FeedRunner(store, memory, cluster, std::move(source), std::move(admin)));
}

void FeedRunner::MatchReaders() {
  decltype(readers_) wanted;
  const std::vector<GraphRecord> graphs = store_.List("", std::numeric_limits<size_t>::max());
  size_t feeds = 0;
  for (const GraphRecord& graph : graphs) feeds += graph.feeds.size();
  // Rounded, since a reader whose share changes must connect again.
  share_ = std::min(memory_.size() / 8 / std::bit_ceil(feeds), KafkaConsumer::kAmpleBytes);
  for (const GraphRecord& graph : graphs) {
    for (const auto& [topic, feed] : graph.feeds) {
      const auto found = readers_.find({graph.name, topic});  // Only this thread changes them.
      wanted[{graph.name, topic}] =
          found != readers_.end() ? found->second
                                  : std::make_shared<FeedReader>(
                                        FeedReader::Environment{store_, cluster_, source_.kafka,
                                                                *admin_, memory_, share_},
                                        graph.name, topic);
    }
  }
  const std::lock_guard lock(mutex_);  // Released before the old readers are joined.
  readers_.swap(wanted);
}

void FeedRunner::Describe(FeedInfo& info) const {
  const std::lock_guard lock(mutex_);
  const auto found = readers_.find({info.graph, info.feed.topic()});
  if (found == readers_.end()) return;
  FeedReader::Watch watch = found->second->watch();
  if (!watch.ranges.empty()) info.lag = LagOf(info.feed, watch.ranges);
  info.error = std::move(watch.error);
}

std::vector<FeedInfo> FeedsOf(const GraphRecord& graph, const FeedRunner* runner) {
  std::vector<FeedInfo> feeds;
  for (const auto& [topic, bytes] : graph.feeds) {
    FeedInfo& info =
        feeds.emplace_back(FeedInfo{graph.name, FindFeed(graph, topic).value_or(records::Feed())});
    if (runner == nullptr) {
      info.error = "this server reads no feeds, since it is read-only or has no --feed-brokers";
    } else {
      runner->Describe(info);
    }
  }
  return feeds;
}

}  // namespace snapgraph
