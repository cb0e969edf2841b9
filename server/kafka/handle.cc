#include "server/kafka/handle.h"

#include <array>
#include <atomic>
#include <string_view>

#include "base/events.h"
#include "base/log.h"
#include "base/status.h"
#include "base/text.h"

namespace snapgraph {

absl::StatusOr<std::unique_ptr<KafkaHandle>> KafkaHandle::Open(
    rd_kafka_type_t type, const KafkaSettings& settings,
    std::map<std::string, std::string> properties, void (*configure)(rd_kafka_conf_t*)) {
  // The defaults would take minutes to notice a broker that is frozen or cut off.
  properties.insert({{"bootstrap.servers", settings.brokers},
                     {"client.id", "snapgraph"},
                     {"log_level", "4"},
                     {"log.connection.close", "false"},
                     {"socket.nagle.disable", "true"},
                     {"socket.keepalive.enable", "true"},
                     {"socket.timeout.ms", "4000"},
                     {"socket.connection.setup.timeout.ms", "4000"},
                     {"reconnect.backoff.max.ms", "1000"},
                     {"topic.metadata.refresh.interval.ms", "2000"},
                     {"topic.metadata.refresh.fast.interval.ms", "100"},
                     {"metadata.max.age.ms", "900000"}});
  for (const auto& [name, value] : settings.properties) properties[name] = value;

  std::unique_ptr<KafkaHandle> handle(new KafkaHandle());
  KafkaOwned<rd_kafka_conf_t, rd_kafka_conf_destroy> config(rd_kafka_conf_new());
  std::array<char, 512> error{};
  for (const auto& [name, value] : properties) {
    if (name.starts_with("compression.") && type == RD_KAFKA_CONSUMER) continue;
    if (rd_kafka_conf_set(config.get(), name.c_str(), value.c_str(), error.data(), error.size()) !=
        RD_KAFKA_CONF_OK)
      return InvalidArgument("librdkafka does not take the value of %s", name);
  }
  rd_kafka_conf_set_opaque(config.get(), handle.get());
  rd_kafka_conf_set_log_cb(config.get(), OnLog);
  if (configure != nullptr) configure(config.get());
  handle->client_.reset(rd_kafka_new(type, config.get(), error.data(), error.size()));
  if (!handle->client_)
    return InvalidArgument("the Kafka properties do not work: %s", Printable(error.data()));
  static_cast<void>(config.release());  // NOLINT(bugprone-unused-return-value): the client has it.
  return handle;
}

void KafkaHandle::OnLog(const rd_kafka_t* client, int /*level*/, const char* facility,
                        const char* text) {
  if (std::string_view(facility) == "FAIL") {
    auto& handle = *static_cast<KafkaHandle*>(rd_kafka_opaque(client));
    const std::string_view line(text);
    const std::lock_guard lock(handle.mutex_);
    handle.last_failure_ = line.substr(line.starts_with("[thrd:") ? line.find("]: ") + 3 : 0);
    handle.failed_ = std::chrono::steady_clock::now();
  }
  // A broker that is down would fill the log.
  static std::atomic<int64_t> quiet_until = 0;
  if (Now() < quiet_until) return;
  quiet_until = Now() + 5 * kSecond;
  Log(Severity::kWarning, "kafka", {{"message", text}});
}

absl::Status KafkaHandle::Explain(rd_kafka_resp_err_t error, const std::string& action) const {
  std::string message = absl::StrFormat("cannot %s: %s", action, rd_kafka_err2str(error));
  switch (error) {
    case RD_KAFKA_RESP_ERR_NO_ERROR:
      return absl::OkStatus();
    case RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART:
    case RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC:
      return absl::NotFoundError(message);
    case RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET:
    case RD_KAFKA_RESP_ERR_OFFSET_OUT_OF_RANGE:
      return absl::OutOfRangeError(message);
    case RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED:
    case RD_KAFKA_RESP_ERR_CLUSTER_AUTHORIZATION_FAILED:
    case RD_KAFKA_RESP_ERR_POLICY_VIOLATION:
      return absl::PermissionDeniedError(message);
    default:
      break;
  }
  const std::lock_guard lock(mutex_);
  if (!last_failure_.empty() &&
      std::chrono::steady_clock::now() - failed_ < std::chrono::seconds(40))
    message += " (" + Printable(last_failure_) + ")";
  return absl::UnavailableError(message);
}

}  // namespace snapgraph
