#include "server/kafka/settings.h"

#include <librdkafka/rdkafka.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/endpoint.h"
#include "base/status.h"
#include "base/text.h"

namespace snapgraph {
namespace {

// The rest could lose or repeat records, or write secrets to the log.
constexpr auto kAllowedProperties = std::to_array<const char*>(
    {"security.protocol", "ssl.", "sasl.", "enable.ssl.", "enable.sasl.", "client.", "socket.",
     "reconnect.", "broker.address.", "compression."});

absl::Status CheckBrokers(std::string_view brokers) {
  for (const absl::string_view broker :
       absl::StrSplit(absl::string_view(brokers.data(), brokers.size()), ',')) {
    const size_t colon = broker.rfind(':');
    uint32_t port = 0;
    // It may hold a password, so it is not shown.
    if (colon == 0 || colon == absl::string_view::npos ||
        broker.find_first_of("@/ ") != absl::string_view::npos ||
        !absl::SimpleAtoi(broker.substr(colon + 1), &port) || port == 0 || port > 65535)
      return InvalidArgument(
          "write Kafka's brokers as HOST:PORT[,HOST:PORT], and put any credentials in the "
          "properties file");
  }
  return absl::OkStatus();
}

absl::Status CheckProperty(const std::string& name, const std::string& value) {
  if (name == "sasl.jaas.config" || absl::StartsWith(name, "ssl.truststore.")) {
    return InvalidArgument(
        "that property is of Kafka's Java client; use sasl.username, sasl.password and "
        "ssl.ca.location");
  }
  const std::unique_ptr<rd_kafka_conf_t, void (*)(rd_kafka_conf_t*)> trial(rd_kafka_conf_new(),
                                                                           rd_kafka_conf_destroy);
  std::array<char, 256> ignored{};  // It would quote the value.
  const rd_kafka_conf_res_t result =
      rd_kafka_conf_set(trial.get(), name.c_str(), value.c_str(), ignored.data(), ignored.size());
  if (result == RD_KAFKA_CONF_UNKNOWN)
    return InvalidArgument("librdkafka has no property of that name");
  if (result != RD_KAFKA_CONF_OK)
    return InvalidArgument("librdkafka does not take that value for %s%s", name,
                           value.starts_with('"') ? "; write no value in quotes" : "");
  if (std::ranges::any_of(kAllowedProperties,
                          [&](const char* start) { return name.starts_with(start); }))
    return absl::OkStatus();
  return InvalidArgument(
      "the server sets %s itself; keep only the properties for TLS, SASL, sockets and compression",
      name);
}

}  // namespace

absl::StatusOr<KafkaSettings> KafkaSettings::Read(
    std::string_view brokers, const std::optional<std::filesystem::path>& properties) {
  SG_RETURN_IF_ERROR(CheckBrokers(brokers));
  KafkaSettings settings{std::string(brokers)};
  if (!properties) return settings;
  SG_ASSIGN_OR_RETURN(const std::string text, ReadCredential("Kafka properties", *properties));
  if (text.find('\0') != std::string::npos || !ValidateUtf8(text).ok())
    return InvalidArgument("the file of Kafka properties is not in UTF-8; save it so");
  int number = 0;
  const std::string lines =
      absl::StrReplaceAll(absl::StripPrefix(text, "\xEF\xBB\xBF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  for (absl::string_view line : absl::StrSplit(lines, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line[0] == '#' || line[0] == '!') continue;
    const size_t mark = line.find('=');
    if (mark == absl::string_view::npos)
      return InvalidArgument("line %d of the Kafka properties: write name=value", number);
    const std::string name(absl::StripAsciiWhitespace(line.substr(0, mark)));
    const std::string value(absl::StripAsciiWhitespace(line.substr(mark + 1)));
    // A provider's file has these. The flag names the brokers, and no consumer group is used.
    if (name == "bootstrap.servers" || name == "session.timeout.ms") continue;
    if (const absl::Status status = CheckProperty(name, value); !status.ok())
      return InvalidArgument("line %d of the Kafka properties: %s", number, status.message());
    settings.properties[name] = value;
  }
  return settings;
}

absl::StatusOr<TopicAddress> TopicAddress::Parse(std::string_view url) {
  constexpr std::string_view kScheme = "kafka://";
  const size_t slash = url.find('/', kScheme.size());
  if (!url.starts_with(kScheme) || slash == std::string_view::npos)
    return InvalidArgument("write --log as kafka://HOST:PORT[,HOST:PORT]/TOPIC");
  TopicAddress address{std::string(url.substr(kScheme.size(), slash - kScheme.size())),
                       std::string(url.substr(slash + 1))};
  SG_RETURN_IF_ERROR(CheckBrokers(address.brokers));
  SG_RETURN_IF_ERROR(ValidateTopicName(address.topic));
  return address;
}

absl::Status ValidateTopicName(std::string_view topic) {
  const auto is_allowed = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '.' || letter == '_' || letter == '-';
  };
  if (!topic.empty() && topic.size() <= 249 && topic != "." && topic != ".." &&
      std::ranges::all_of(topic, is_allowed))
    return absl::OkStatus();
  return InvalidArgument("a topic's name is 1 to 249 ASCII letters, digits, '.', '_' and '-'");
}

}  // namespace snapgraph
