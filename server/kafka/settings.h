#ifndef SNAPGRAPH_SERVER_KAFKA_SETTINGS_H_
#define SNAPGRAPH_SERVER_KAFKA_SETTINGS_H_

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace snapgraph {

// How to reach a Kafka cluster. No error or log line shows a property's value.
struct KafkaSettings {
  // `brokers` is HOST:PORT[,HOST:PORT]. The file has librdkafka's properties, as name=value.
  static absl::StatusOr<KafkaSettings> Read(std::string_view brokers,
                                            const std::optional<std::filesystem::path>& properties);

  std::string brokers;
  std::map<std::string, std::string> properties;
};

struct TopicAddress {
  // From kafka://HOST:PORT[,HOST:PORT]/TOPIC.
  static absl::StatusOr<TopicAddress> Parse(std::string_view url);

  std::string brokers;
  std::string topic;
};

absl::Status ValidateTopicName(std::string_view topic);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_KAFKA_SETTINGS_H_
