#ifndef SNAPGRAPH_SERVER_KAFKA_PRODUCER_H_
#define SNAPGRAPH_SERVER_KAFKA_PRODUCER_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/kafka/settings.h"

namespace snapgraph {

// Appends to a topic's first partition, for all in-sync replicas to acknowledge. One thread at a
// time.
class KafkaProducer {
 public:
  // With Kafka's own framing, it fits the default limit of a topic.
  static constexpr size_t kMaxValueBytes = 900'000;

  struct Delivery {
    uint64_t tag = 0;
    absl::Status status;  // After an error, the message may still have been appended.
  };

  static absl::StatusOr<std::unique_ptr<KafkaProducer>> Open(const KafkaSettings& settings,
                                                             const std::string& topic);
  ~KafkaProducer();

  // Never blocks. Unless it fails, its delivery is reported within about ten seconds.
  absl::Status Send(std::string_view value, uint64_t tag);

  // Waits until all that was sent is delivered, but no longer than `wait`, and returns the
  // deliveries since the last call. Call it often: it also mends a client that has failed for good.
  std::vector<Delivery> Poll(std::chrono::milliseconds wait = {});

 private:
  struct State;

  explicit KafkaProducer(std::unique_ptr<State> state);

  const std::unique_ptr<State> state_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_KAFKA_PRODUCER_H_
