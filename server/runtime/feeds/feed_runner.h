#ifndef SNAPGRAPH_SERVER_RUNTIME_FEEDS_FEED_RUNNER_H_
#define SNAPGRAPH_SERVER_RUNTIME_FEEDS_FEED_RUNNER_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "base/memory_budget.h"
#include "server/kafka/admin.h"
#include "server/kafka/settings.h"
#include "server/runtime/cluster.h"
#include "storage/store.h"

namespace snapgraph {

class FeedReader;

// Where feeds come from. Clients name only a topic, so none can send the server elsewhere.
struct FeedSource {
  KafkaSettings kafka;
  std::string log_topic;  // The cluster's own, which is no feed.
};

struct FeedInfo {
  std::string graph;
  records::Feed feed;
  std::optional<uint64_t> lag;
  std::string error;  // What holds it up for now.
};

// Keeps a FeedReader for each feed that the store has. Thread-safe.
class FeedRunner {
 public:
  static constexpr size_t kLimit = 64;  // Each takes some threads.

  // The store, the budget and any cluster must outlive it. All feeds together read ahead by at most
  // an eighth of the budget.
  static absl::StatusOr<std::unique_ptr<FeedRunner>> Start(Store& store, MemoryBudget& memory,
                                                           const Cluster* cluster,
                                                           FeedSource source);
  ~FeedRunner();

  const FeedSource& source() const { return source_; }
  const KafkaAdmin& admin() const { return *admin_; }

  // Adds the lag and the error.
  void Describe(FeedInfo& info) const;

 private:
  FeedRunner(Store& store, MemoryBudget& memory, const Cluster* cluster, FeedSource source,
             std::unique_ptr<KafkaAdmin> admin);

  void MatchReaders();

  Store& store_;
  MemoryBudget& memory_;
  const Cluster* const cluster_;
  const FeedSource source_;
  const std::unique_ptr<KafkaAdmin> admin_;

  std::atomic<uint64_t> share_ = 0;

  mutable std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<FeedReader>>
      readers_;  // By graph and topic.
  std::jthread thread_;
};

// The graph's feeds, by topic. `runner` is null if the server reads none.
std::vector<FeedInfo> FeedsOf(const GraphRecord& graph, const FeedRunner* runner);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_FEEDS_FEED_RUNNER_H_
