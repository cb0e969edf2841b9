#include "server/kafka/consumer.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "server/kafka/handle.h"

namespace snapgraph {

struct KafkaConsumer::State {
  ~State() {
    for (int32_t i = 0; i < started; ++i) rd_kafka_consume_stop(topic.get(), i);
  }

  std::unique_ptr<KafkaHandle> handle;
  std::string name;
  KafkaTopic topic;
  KafkaQueue queue;
  int32_t started = 0;
  uint64_t poll_bytes = 0;
};

KafkaConsumer::KafkaConsumer(std::unique_ptr<State> state) : state_(std::move(state)) {}
KafkaConsumer::~KafkaConsumer() = default;

absl::StatusOr<std::unique_ptr<KafkaConsumer>> KafkaConsumer::Open(const KafkaSettings& settings,
                                                                   const std::string& topic,
                                                                   std::span<const int64_t> offsets,
                                                                   Source source, uint64_t bytes) {
  const bool is_log = source == Source::kLog;
  // A whole fetch is unpacked at once, and repetitive events grow a thousandfold.
  const uint64_t fetch_bytes = is_log ? uint64_t{4} << 20 : std::max<uint64_t>(bytes / 2560, 1024);
  auto state = std::make_unique<State>();
  state->poll_bytes = bytes / 40;
  SG_ASSIGN_OR_RETURN(
      state->handle,
      KafkaHandle::Open(
          RD_KAFKA_CONSUMER, settings,
          {{"allow.auto.create.topics", "false"},
           {"auto.offset.reset", "error"},
           {"enable.auto.commit", "false"},
           {"enable.auto.offset.store", "false"},
           {"enable.partition.eof", is_log ? "false" : "true"},
           {"fetch.max.bytes", std::to_string(fetch_bytes)},  // A larger batch comes by itself.
           {"message.max.bytes", "1024"},  // Only since the above must be no less.
           {"isolation.level", "read_committed"},
           {"check.crcs", "true"},
           {"fetch.error.backoff.ms", "100"},
           // With a full queue librdkafka pauses for a second, so it must hold a second's work.
           {"queued.min.messages", std::to_string(bytes / 800 + 1)},  // It adds 500 bytes to each.
           {"queued.max.messages.kbytes", std::to_string(bytes / 5 / 1024 + 1)}}));
  const std::string action = "read the topic " + Quoted(topic);
  state->name = topic;
  state->topic.reset(rd_kafka_topic_new(state->handle->get(), topic.c_str(), nullptr));
  if (!state->topic) return state->handle->Explain(rd_kafka_last_error(), action);
  state->queue.reset(rd_kafka_queue_new(state->handle->get()));
  for (const int64_t offset : offsets) {
    if (rd_kafka_consume_start_queue(state->topic.get(), state->started, offset,
                                     state->queue.get()) != 0)
      return state->handle->Explain(rd_kafka_last_error(), action);
    ++state->started;
  }
  return std::unique_ptr<KafkaConsumer>(new KafkaConsumer(std::move(state)));
}

absl::StatusOr<std::vector<KafkaMessage>> KafkaConsumer::Poll(std::chrono::milliseconds wait,
                                                              size_t most) {
  std::vector<KafkaMessage> messages;
  for (size_t bytes = 0; messages.size() < most && bytes <= state_->poll_bytes;) {
    const KafkaOwned<rd_kafka_message_t, rd_kafka_message_destroy> next(rd_kafka_consume_queue(
        state_->queue.get(), messages.empty() ? static_cast<int>(wait.count()) : 0));
    if (!next) break;
    KafkaMessage& message = messages.emplace_back(KafkaMessage{next->partition, next->offset});
    if (next->err == RD_KAFKA_RESP_ERR__PARTITION_EOF) continue;
    if (next->err != RD_KAFKA_RESP_ERR_NO_ERROR)
      return state_->handle->Explain(next->err, "read the topic " + Quoted(state_->name));
    message.value.emplace(std::string_view(static_cast<const char*>(next->payload), next->len));
    message.timestamp = rd_kafka_message_timestamp(next.get(), nullptr);
    bytes += next->len;
  }
  return messages;
}

int64_t KafkaConsumer::earliest() const {
  int64_t begin = -1;
  int64_t end = -1;
  rd_kafka_get_watermark_offsets(state_->handle->get(), state_->name.c_str(), 0, &begin, &end);
  return std::max<int64_t>(begin, -1);
}

}  // namespace snapgraph
