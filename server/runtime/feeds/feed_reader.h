#ifndef SNAPGRAPH_SERVER_RUNTIME_FEEDS_FEED_READER_H_
#define SNAPGRAPH_SERVER_RUNTIME_FEEDS_FEED_READER_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "base/memory_budget.h"
#include "server/kafka/admin.h"
#include "server/kafka/consumer.h"
#include "server/runtime/cluster.h"
#include "server/runtime/feeds/event_parser.h"
#include "storage/store.h"

namespace snapgraph {

// The offsets that a feed has still to read.
uint64_t LagOf(const records::Feed& feed, const std::vector<KafkaAdmin::Range>& ranges);

// A thread for one feed. On every server it watches the topic's offsets, and on the one that has
// the duty it applies the events. Each batch names the offsets that it begins at, so if two servers
// read at once, one's batch is refused. Thread-safe.
class FeedReader {
 public:
  // These must outlive it.
  struct Environment {
    Store& store;
    const Cluster* cluster = nullptr;
    const KafkaSettings& settings;
    const KafkaAdmin& admin;
    MemoryBudget& memory;
    const std::atomic<uint64_t>& share;  // The bytes that each reader may read ahead.
  };

  struct Watch {
    std::vector<KafkaAdmin::Range> ranges;  // Empty while they are unknown.
    std::string error;
  };

  FeedReader(const Environment& environment, std::string graph, std::string topic);

  Watch watch() const;

 private:
  // A message that was read, or the end of a partition.
  struct Item {
    int32_t partition = 0;
    int64_t next_offset = 0;
    std::optional<absl::StatusOr<FeedEvent>> event;
    int64_t timestamp = 0;
  };

  void Run(const std::stop_token& stop);
  absl::StatusOr<bool> Step();
  absl::Status CheckOffsets(const records::Feed& feed);
  absl::Status ReserveReadAhead(const records::Feed& feed);
  absl::Status OpenConsumer(const records::Feed& feed);
  absl::Status Stop(const records::Feed& feed, records::Feed::Step step) const;
  absl::Status Commit(const records::Feed& feed, std::span<Item> items);
  absl::Status Write(const records::Feed& feed, records::Feed::Step& step, Batch batch) const;

  const Environment environment_;
  const std::string graph_;
  const std::string topic_;

  // The thread's own.
  std::unique_ptr<KafkaConsumer> consumer_;
  uint64_t consumer_bytes_ = 0;
  MemoryReservation read_ahead_{&environment_.memory};  // Held while the feed is behind.
  uint64_t feed_id_ = 0;
  std::vector<int64_t> offsets_;  // What the consumer's next messages follow on.
  size_t partitions_ = 0;
  std::chrono::steady_clock::time_point checked_;
  int doubts_ = 0;

  mutable std::mutex mutex_;
  Watch watch_;
  std::jthread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_FEEDS_FEED_READER_H_
