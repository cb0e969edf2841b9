#include "server/replication/log_topic.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/log.h"
#include "base/random_id.h"
#include "base/status.h"
#include "base/text.h"
#include "server/kafka/producer.h"
#include "storage/kv/bytes.h"
#include "storage/local/membership.h"

namespace snapgraph {
namespace {

// Without any one of these, Kafka could lose or delete a record that it has acknowledged.
KafkaAdmin::Config RequiredTopicConfig() {
  return {{"cleanup.policy", "delete"},
          {"flush.messages", "1"},
          {"retention.bytes", "-1"},
          {"retention.ms", "-1"},
          {"unclean.leader.election.enable", "false"}};
}

int64_t ConfigNumber(const KafkaAdmin::Config& config, const std::string& name) {
  int64_t number = 0;
  return config.contains(name) && absl::SimpleAtoi(config.at(name), &number) ? number : 0;
}

}  // namespace

uint64_t HashOfRecord(std::string_view bytes) { return KeyDigest::Of(bytes, 0).low; }

absl::Status AnotherLog() {
  return absl::FailedPreconditionError(
      "the topic is not the log that this store has followed: it is another cluster's, or was made "
      "anew; correct --log, "
      "or run --leave-cluster and begin a new log with this store");
}

// A broker that has just lost its lead may show an old state, so a refusal has to repeat itself.
absl::Status LogTopic::Doubt(absl::Status refusal) {
  return ++doubts_ < 5 ? absl::UnavailableError(refusal.message()) : std::move(refusal);
}

absl::Status LogTopic::Prepare(bool may_create) {
  SG_ASSIGN_OR_RETURN(KafkaAdmin::Layout layout, admin_.Describe(name_));
  if (layout.partitions > 0) return CheckSettings(layout);
  if (!may_create) {
    return Doubt(Error(absl::StatusCode::kFailedPrecondition,
                       "this store is a member of a cluster, but Kafka has no topic %s; correct "
                       "--log, or run --leave-cluster and begin a new log with this store",
                       Quoted(name_)));
  }
  // Brokers that are named but not yet up count too.
  const auto named = static_cast<int>(std::ranges::count(settings_.brokers, ',') + 1);
  const int replicas = std::min(std::max(named, layout.brokers), 3);
  KafkaAdmin::Config config = RequiredTopicConfig();
  config["min.insync.replicas"] = std::to_string(std::min(replicas, 2));
  config["max.message.bytes"] = "1048588";
  // Kafka deletes whole segments only, so small ones let trimmed records go sooner.
  config["segment.bytes"] = std::to_string(128 << 20);
  config["segment.ms"] = std::to_string(std::chrono::milliseconds(std::chrono::hours(1)).count());
  SG_RETURN_IF_ERROR(admin_.Create(name_, replicas, config));
  if (replicas == 1)
    Log(Severity::kWarning, "one_broker",
        {{"message", "the log has one replica, and lasts only as long as that broker's disk"}});
  SG_ASSIGN_OR_RETURN(layout, admin_.Describe(name_));
  return layout.partitions > 0 ? CheckSettings(layout)
                               : absl::UnavailableError("the topic is being created");
}

absl::Status LogTopic::CheckSettings(const KafkaAdmin::Layout& layout) const {
  SG_ASSIGN_OR_RETURN(KafkaAdmin::Config config, admin_.ConfigOf(name_));
  std::vector<std::string> needs;
  if (layout.partitions != 1) needs.emplace_back("one partition");
  if (layout.replicas < std::min(layout.brokers, 2)) needs.emplace_back("at least two replicas");
  if (ConfigNumber(config, "min.insync.replicas") < std::min(layout.replicas, 2))
    needs.emplace_back("min.insync.replicas=2");
  if (ConfigNumber(config, "max.message.bytes") < 1'000'000)
    needs.emplace_back("max.message.bytes=1048588");
  for (const auto& [name, value] : RequiredTopicConfig()) {
    if (config[name] != value) needs.push_back(absl::StrFormat("%s=%s", name, value));
  }
  if (needs.empty()) return absl::OkStatus();
  return Error(absl::StatusCode::kFailedPrecondition,
               "the topic %s could lose acknowledged writes; it needs %s. Change it, or name a "
               "topic that does not exist yet",
               Quoted(name_), absl::StrJoin(needs, ", "));
}

absl::StatusOr<std::vector<KafkaMessage>> LogTopic::ReadFrom(int64_t offset, size_t most) const {
  SG_ASSIGN_OR_RETURN(const auto consumer, KafkaConsumer::Open(settings_, name_, std::array{offset},
                                                               KafkaConsumer::Source::kLog));
  SG_ASSIGN_OR_RETURN(std::vector<KafkaMessage> messages,
                      consumer->Poll(std::chrono::seconds(5), most));
  if (messages.empty()) return absl::UnavailableError("Kafka does not deliver the log");
  return messages;
}

// 0 if it is no log. A trim may leave a stranger's message first, or a founding that came second.
absl::StatusOr<uint64_t> LogTopic::ClusterOfTrimmedLog(int64_t begin) const {
  constexpr int kMostReads = 4;
  for (int read = 0; read < kMostReads; ++read) {
    SG_ASSIGN_OR_RETURN(const std::vector<KafkaMessage> messages, ReadFrom(begin, 1000));
    for (const KafkaMessage& message : messages) {
      records::LogRecord record;
      if (ParseRecord(*message.value, record) && record.cluster() != 0 && !record.has_founding())
        return record.cluster();
    }
    begin = messages.back().offset + 1;
  }
  return 0;
}

absl::Status LogTopic::Found(const records::Founding& founding) const {
  records::LogRecord record;
  record.set_cluster(RandomId());
  record.set_sender(RandomId());
  record.set_sequence(1);
  *record.mutable_founding() = founding;
  SG_ASSIGN_OR_RETURN(const auto producer, KafkaProducer::Open(settings_, name_));
  SG_RETURN_IF_ERROR(producer->Send(record.SerializeAsString(), 0));
  const std::vector<KafkaProducer::Delivery> deliveries = producer->Poll(std::chrono::seconds(5));
  return deliveries.empty() ? absl::UnavailableError("Kafka does not take the log's first record")
                            : deliveries[0].status;
}

absl::StatusOr<Placement> LogTopic::PlaceNewcomer(Store& store, KafkaAdmin::Range range) const {
  SG_ASSIGN_OR_RETURN(const records::Founding own, store.DescribeForFounding());
  // If several servers try this at once, the first record stands.
  if (range.end == 0) SG_RETURN_IF_ERROR(Found(own));
  records::LogRecord first;
  uint64_t cluster = 0;
  uint64_t hash = 0;
  if (range.begin > 0) {
    SG_ASSIGN_OR_RETURN(cluster, ClusterOfTrimmedLog(range.begin));
  } else {
    SG_ASSIGN_OR_RETURN(const std::vector<KafkaMessage> messages, ReadFrom(0, 1));
    if (ParseRecord(*messages[0].value, first) && first.has_founding()) cluster = first.cluster();
    hash = HashOfRecord(*messages[0].value);
  }
  if (cluster == 0) {
    return Error(
        absl::StatusCode::kFailedPrecondition,
        "the topic %s holds other messages than a cluster's log; name one that does not exist yet",
        Quoted(name_));
  }
  if (HasUnknownFields(first.founding())) return WrittenByNewerVersion("the log");
  if (range.begin == 0 && first.founding().fingerprint() == own.fingerprint()) {
    records::Membership checkpoint;
    checkpoint.set_cluster(cluster);
    *checkpoint.mutable_founding() = first.founding();
    checkpoint.set_position(PositionOf(first.founding(), 0));
    checkpoint.set_record_hash(hash);
    SG_RETURN_IF_ERROR(BeginMembership(store.database(), checkpoint));
    return Placement{cluster, std::move(checkpoint)};
  }
  if (own.fingerprint() == 0) return Placement{cluster};
  return Error(
      absl::StatusCode::kFailedPrecondition,
      "this store has data of its own, and the topic %s is already a cluster's log; to join that, "
      "give an empty --data, and to keep this data, start this server first on a new topic",
      Quoted(name_));
}

absl::StatusOr<Placement> LogTopic::PlaceMember(const records::Membership& checkpoint,
                                                KafkaAdmin::Range range) {
  const int64_t offset = OffsetOf(checkpoint.founding(), checkpoint.position());
  if (offset >= range.end) return Doubt(AnotherLog());
  if (offset >= range.begin) return Placement{checkpoint.cluster(), checkpoint};
  SG_ASSIGN_OR_RETURN(const uint64_t cluster, ClusterOfTrimmedLog(range.begin));
  if (cluster != checkpoint.cluster()) return AnotherLog();
  return Placement{checkpoint.cluster()};
}

absl::StatusOr<Placement> LogTopic::Place(Store& store) {
  SG_ASSIGN_OR_RETURN(const std::optional<records::Membership> stored,
                      ReadMembership(store.database()));
  SG_RETURN_IF_ERROR(Prepare(/*may_create=*/!stored));
  SG_ASSIGN_OR_RETURN(const std::vector<KafkaAdmin::Range> ranges, admin_.RangesOf(name_));
  SG_ASSIGN_OR_RETURN(Placement placement,
                      stored ? PlaceMember(*stored, ranges[0]) : PlaceNewcomer(store, ranges[0]));
  doubts_ = 0;
  return placement;
}

absl::StatusOr<bool> LogTopic::Continues(const records::Membership& checkpoint) const {
  SG_ASSIGN_OR_RETURN(const std::vector<KafkaAdmin::Range> ranges, admin_.RangesOf(name_));
  return OffsetOf(checkpoint.founding(), checkpoint.position()) >= ranges[0].begin;
}

}  // namespace snapgraph
