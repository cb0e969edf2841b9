#ifndef SNAPGRAPH_SERVER_KAFKA_HANDLE_H_
#define SNAPGRAPH_SERVER_KAFKA_HANDLE_H_

#include <librdkafka/rdkafka.h>

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "server/kafka/settings.h"

namespace snapgraph {

// What the other files of this folder share: librdkafka's objects, its errors and its log.

template <auto kDestroy>
struct KafkaDeleter {
  template <class T>
  void operator()(T* object) const {
    kDestroy(object);
  }
};

template <class T, auto kDestroy>
using KafkaOwned = std::unique_ptr<T, KafkaDeleter<kDestroy>>;
using KafkaQueue = KafkaOwned<rd_kafka_queue_t, rd_kafka_queue_destroy>;
using KafkaTopic = KafkaOwned<rd_kafka_topic_t, rd_kafka_topic_destroy>;

// One client with its threads. It connects in the background, and reconnects. Thread-safe.
class KafkaHandle {
 public:
  // The user's settings go over `properties`. `configure` may set callbacks.
  static absl::StatusOr<std::unique_ptr<KafkaHandle>> Open(
      rd_kafka_type_t type, const KafkaSettings& settings,
      std::map<std::string, std::string> properties, void (*configure)(rd_kafka_conf_t*) = nullptr);

  rd_kafka_t* get() const { return client_.get(); }

  // NOT_FOUND for an unknown topic, OUT_OF_RANGE for an offset that the topic lacks,
  // PERMISSION_DENIED for what the brokers forbid, and otherwise UNAVAILABLE.
  absl::Status Explain(rd_kafka_resp_err_t error, const std::string& action) const;

  void* owner = nullptr;  // For callbacks, whose `opaque` is this handle.

 private:
  KafkaHandle() = default;

  static void OnLog(const rd_kafka_t* client, int level, const char* facility, const char* text);

  mutable std::mutex mutex_;
  std::string last_failure_;  // Of a connection. It tells more than a request's "timed out".
  std::chrono::steady_clock::time_point failed_;
  KafkaOwned<rd_kafka_t, rd_kafka_destroy> client_;  // Last, since its threads use the rest.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_KAFKA_HANDLE_H_
