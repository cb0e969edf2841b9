#ifndef SNAPGRAPH_SERVER_KAFKA_CONSUMER_H_
#define SNAPGRAPH_SERVER_KAFKA_CONSUMER_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/kafka/settings.h"

namespace snapgraph {

struct KafkaMessage {
  int32_t partition = 0;
  int64_t offset = 0;
  // Absent if this only says that the partition ends before `offset`, for now.
  std::optional<std::string> value;
  int64_t timestamp = 0;
};

// Reads one topic's committed messages from given offsets. It joins no group and stores no offset.
// One thread at a time.
class KafkaConsumer {
 public:
  enum class Source {
    kLog,
    kEvents,  // Another program's, in any compression. Poll() also reports the partitions' ends.
  };

  // Memory for reading ahead, beyond which more is no faster.
  static constexpr uint64_t kAmpleBytes = uint64_t{160} << 20;

  // `offsets` has one for each partition. It holds about `bytes` at most, or one producer's batch.
  static absl::StatusOr<std::unique_ptr<KafkaConsumer>> Open(const KafkaSettings& settings,
                                                             const std::string& topic,
                                                             std::span<const int64_t> offsets,
                                                             Source source,
                                                             uint64_t bytes = kAmpleBytes);
  ~KafkaConsumer();

  // Waits for a first message, and adds those that have already arrived, up to `most` or a small
  // part of its memory.
  // After an error, which is as KafkaHandle::Explain() says, open a new consumer.
  absl::StatusOr<std::vector<KafkaMessage>> Poll(std::chrono::milliseconds wait, size_t most);

  // The first partition's first offset as of the last fetch, or -1.
  int64_t earliest() const;

 private:
  struct State;

  explicit KafkaConsumer(std::unique_ptr<State> state);

  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_KAFKA_CONSUMER_H_
