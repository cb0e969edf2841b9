#include "server/kafka/producer.h"

#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "server/kafka/handle.h"

namespace snapgraph {

struct KafkaProducer::State {
  static void OnDelivery(rd_kafka_t* /*client*/, const rd_kafka_message_t* message, void* opaque) {
    const auto& reporter = *static_cast<KafkaHandle*>(opaque);
    auto& state = *static_cast<State*>(reporter.owner);
    state.deliveries.push_back({reinterpret_cast<uintptr_t>(message->_private),
                                message->err == RD_KAFKA_RESP_ERR_NO_ERROR
                                    ? absl::OkStatus()
                                    : reporter.Explain(message->err, state.action)});
  }

  absl::Status Connect() {
    SG_ASSIGN_OR_RETURN(auto opened, KafkaHandle::Open(RD_KAFKA_PRODUCER, settings,
                                                       {{"allow.auto.create.topics", "false"},
                                                        {"acks", "all"},
                                                        {"enable.idempotence", "true"},
                                                        {"compression.codec", "lz4"},
                                                        {"linger.ms", "0"},
                                                        {"request.timeout.ms", "3000"},
                                                        {"message.timeout.ms", "10000"}},
                                                       [](rd_kafka_conf_t* config) {
                                                         rd_kafka_conf_set_dr_msg_cb(config,
                                                                                     OnDelivery);
                                                       }));
    opened->owner = this;
    KafkaTopic named(rd_kafka_topic_new(opened->get(), name.c_str(), nullptr));
    if (!named) return opened->Explain(rd_kafka_last_error(), action);
    topic = std::move(named);
    handle = std::move(opened);
    return absl::OkStatus();
  }

  void FailUndelivered() const {
    rd_kafka_purge(handle->get(), RD_KAFKA_PURGE_F_QUEUE | RD_KAFKA_PURGE_F_INFLIGHT);
    rd_kafka_poll(handle->get(), 0);
  }

  KafkaSettings settings;
  std::string name;
  std::string action = "append to the topic " + Quoted(name);
  std::vector<Delivery> deliveries;
  std::unique_ptr<KafkaHandle> handle;
  KafkaTopic topic;
};

KafkaProducer::KafkaProducer(std::unique_ptr<State> state) : state_(std::move(state)) {}
KafkaProducer::~KafkaProducer() { state_->FailUndelivered(); }

absl::StatusOr<std::unique_ptr<KafkaProducer>> KafkaProducer::Open(const KafkaSettings& settings,
                                                                   const std::string& topic) {
  std::unique_ptr<State> state(new State{settings, topic});
  SG_RETURN_IF_ERROR(state->Connect());
  return std::unique_ptr<KafkaProducer>(new KafkaProducer(std::move(state)));
}

absl::Status KafkaProducer::Send(std::string_view value, uint64_t tag) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): librdkafka only hands it back.
  void* const opaque = reinterpret_cast<void*>(tag);
  if (rd_kafka_produce(state_->topic.get(), 0, RD_KAFKA_MSG_F_COPY, const_cast<char*>(value.data()),
                       value.size(), nullptr, 0, opaque) == 0)
    return absl::OkStatus();
  return state_->handle->Explain(rd_kafka_last_error(), state_->action);
}

std::vector<KafkaProducer::Delivery> KafkaProducer::Poll(std::chrono::milliseconds wait) {
  rd_kafka_t* const client = state_->handle->get();
  if (wait.count() > 0) rd_kafka_flush(client, static_cast<int>(wait.count()));
  rd_kafka_poll(client, 0);
  if (rd_kafka_fatal_error(client, nullptr, 0) != RD_KAFKA_RESP_ERR_NO_ERROR) {
    state_->FailUndelivered();
    state_->Connect().IgnoreError();  // The next call tries again.
  }
  return std::exchange(state_->deliveries, {});
}

}  // namespace snapgraph
