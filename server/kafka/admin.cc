#include "server/kafka/admin.h"

#include <array>
#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "base/text.h"
#include "server/kafka/handle.h"

namespace snapgraph {
namespace {

constexpr int kAdminTimeoutMs = 3000;

using KafkaEvent = KafkaOwned<rd_kafka_event_t, rd_kafka_event_destroy>;
using PartitionList =
    KafkaOwned<rd_kafka_topic_partition_list_t, rd_kafka_topic_partition_list_destroy>;

absl::StatusOr<KafkaEvent> RunAdminRequest(
    const KafkaHandle& handle, rd_kafka_admin_op_t operation, const std::string& action,
    absl::FunctionRef<void(const rd_kafka_AdminOptions_t*, rd_kafka_queue_t*)> send) {
  const KafkaOwned<rd_kafka_AdminOptions_t, rd_kafka_AdminOptions_destroy> options(
      rd_kafka_AdminOptions_new(handle.get(), operation));
  std::array<char, 256> ignored{};  // Not every operation has both timeouts.
  rd_kafka_AdminOptions_set_request_timeout(options.get(), kAdminTimeoutMs + 1000, ignored.data(),
                                            ignored.size());
  rd_kafka_AdminOptions_set_operation_timeout(options.get(), kAdminTimeoutMs, ignored.data(),
                                              ignored.size());
  const KafkaQueue replies(rd_kafka_queue_new(handle.get()));
  send(options.get(), replies.get());
  KafkaEvent reply(rd_kafka_queue_poll(replies.get(), -1));
  SG_RETURN_IF_ERROR(handle.Explain(rd_kafka_event_error(reply.get()), action));
  return reply;
}

}  // namespace

KafkaAdmin::KafkaAdmin(std::unique_ptr<KafkaHandle> handle) : handle_(std::move(handle)) {}
KafkaAdmin::~KafkaAdmin() = default;

absl::StatusOr<std::unique_ptr<KafkaAdmin>> KafkaAdmin::Open(const KafkaSettings& settings) {
  // A consumer's questions about offsets leave out open transactions.
  SG_ASSIGN_OR_RETURN(auto handle, KafkaHandle::Open(RD_KAFKA_CONSUMER, settings,
                                                     {{"allow.auto.create.topics", "false"}}));
  return std::unique_ptr<KafkaAdmin>(new KafkaAdmin(std::move(handle)));
}

absl::StatusOr<KafkaAdmin::Layout> KafkaAdmin::Describe(const std::string& topic) const {
  const std::string action = "look up the topic " + Quoted(topic);
  const KafkaTopic named(rd_kafka_topic_new(handle_->get(), topic.c_str(), nullptr));
  if (!named) return handle_->Explain(rd_kafka_last_error(), action);
  const rd_kafka_metadata_t* found = nullptr;
  SG_RETURN_IF_ERROR(handle_->Explain(
      rd_kafka_metadata(handle_->get(), 0, named.get(), &found, kAdminTimeoutMs), action));
  const KafkaOwned<const rd_kafka_metadata_t, rd_kafka_metadata_destroy> metadata(found);
  Layout layout{.brokers = metadata->broker_cnt};
  for (const rd_kafka_metadata_topic_t& described :
       std::span(metadata->topics, metadata->topic_cnt)) {
    if (described.err == RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART) continue;
    SG_RETURN_IF_ERROR(handle_->Explain(described.err, action));
    layout.partitions = described.partition_cnt;
    if (layout.partitions > 0) layout.replicas = described.partitions[0].replica_cnt;
  }
  return layout;
}

absl::StatusOr<KafkaAdmin::Config> KafkaAdmin::ConfigOf(const std::string& topic) const {
  const std::string action = "read the settings of the topic " + Quoted(topic);
  const KafkaOwned<rd_kafka_ConfigResource_t, rd_kafka_ConfigResource_destroy> resource(
      rd_kafka_ConfigResource_new(RD_KAFKA_RESOURCE_TOPIC, topic.c_str()));
  SG_ASSIGN_OR_RETURN(const KafkaEvent reply,
                      RunAdminRequest(*handle_, RD_KAFKA_ADMIN_OP_DESCRIBECONFIGS, action,
                                      [&](auto* options, auto* replies) {
                                        rd_kafka_DescribeConfigs(handle_->get(),
                                                                 std::array{resource.get()}.data(),
                                                                 1, options, replies);
                                      }));
  size_t count = 0;
  const rd_kafka_ConfigResource_t* described = *rd_kafka_DescribeConfigs_result_resources(
      rd_kafka_event_DescribeConfigs_result(reply.get()), &count);
  SG_RETURN_IF_ERROR(handle_->Explain(rd_kafka_ConfigResource_error(described), action));
  const rd_kafka_ConfigEntry_t** entries = rd_kafka_ConfigResource_configs(described, &count);
  Config config;
  for (const rd_kafka_ConfigEntry_t* entry : std::span(entries, count)) {
    if (const char* value = rd_kafka_ConfigEntry_value(entry))
      config[rd_kafka_ConfigEntry_name(entry)] = value;
  }
  return config;
}

absl::StatusOr<std::vector<KafkaAdmin::Range>> KafkaAdmin::RangesOf(
    const std::string& topic) const {
  SG_ASSIGN_OR_RETURN(const Layout layout, Describe(topic));
  if (layout.partitions == 0)
    return Error(absl::StatusCode::kNotFound, "Kafka has no topic %s", Quoted(topic));
  const std::string action = "list the offsets of the topic " + Quoted(topic);
  std::vector<Range> ranges(layout.partitions);
  for (const auto& [mark, field] :
       {std::pair(RD_KAFKA_OFFSET_BEGINNING, &Range::begin), {RD_KAFKA_OFFSET_END, &Range::end}}) {
    const PartitionList list(rd_kafka_topic_partition_list_new(layout.partitions));
    for (int i = 0; i < layout.partitions; ++i)
      rd_kafka_topic_partition_list_add(list.get(), topic.c_str(), i)->offset = mark;
    SG_RETURN_IF_ERROR(handle_->Explain(
        rd_kafka_offsets_for_times(handle_->get(), list.get(), kAdminTimeoutMs), action));
    for (const rd_kafka_topic_partition_t& found : std::span(list->elems, list->cnt)) {
      SG_RETURN_IF_ERROR(handle_->Explain(found.err, action));
      if (found.offset < 0) return handle_->Explain(RD_KAFKA_RESP_ERR_LEADER_NOT_AVAILABLE, action);
      ranges[found.partition].*field = found.offset;
    }
  }
  return ranges;
}

absl::Status KafkaAdmin::Create(const std::string& topic, int replicas,
                                const Config& config) const {
  const std::string action =
      absl::StrFormat("create the topic %s with %d replicas", Quoted(topic), replicas);
  std::array<char, 256> ignored{};  // The arguments are in range.
  const KafkaOwned<rd_kafka_NewTopic_t, rd_kafka_NewTopic_destroy> wanted(
      rd_kafka_NewTopic_new(topic.c_str(), 1, replicas, ignored.data(), ignored.size()));
  for (const auto& [name, value] : config)
    rd_kafka_NewTopic_set_config(wanted.get(), name.c_str(), value.c_str());
  SG_ASSIGN_OR_RETURN(const KafkaEvent reply,
                      RunAdminRequest(*handle_, RD_KAFKA_ADMIN_OP_CREATETOPICS, action,
                                      [&](auto* options, auto* replies) {
                                        rd_kafka_CreateTopics(handle_->get(),
                                                              std::array{wanted.get()}.data(), 1,
                                                              options, replies);
                                      }));
  size_t count = 0;
  const rd_kafka_resp_err_t error =
      rd_kafka_topic_result_error(*rd_kafka_CreateTopics_result_topics(
          rd_kafka_event_CreateTopics_result(reply.get()), &count));
  return error == RD_KAFKA_RESP_ERR_TOPIC_ALREADY_EXISTS ? absl::OkStatus()
                                                         : handle_->Explain(error, action);
}

absl::StatusOr<int64_t> KafkaAdmin::DeleteBefore(const std::string& topic, int64_t offset) const {
  const std::string action = "trim the topic " + Quoted(topic);
  const PartitionList list(rd_kafka_topic_partition_list_new(1));
  rd_kafka_topic_partition_list_add(list.get(), topic.c_str(), 0)->offset = offset;
  const KafkaOwned<rd_kafka_DeleteRecords_t, rd_kafka_DeleteRecords_destroy> deletion(
      rd_kafka_DeleteRecords_new(list.get()));
  SG_ASSIGN_OR_RETURN(const KafkaEvent reply,
                      RunAdminRequest(*handle_, RD_KAFKA_ADMIN_OP_DELETERECORDS, action,
                                      [&](auto* options, auto* replies) {
                                        rd_kafka_DeleteRecords(handle_->get(),
                                                               std::array{deletion.get()}.data(), 1,
                                                               options, replies);
                                      }));
  const rd_kafka_topic_partition_t& result =
      *rd_kafka_DeleteRecords_result_offsets(rd_kafka_event_DeleteRecords_result(reply.get()))
           ->elems;
  SG_RETURN_IF_ERROR(handle_->Explain(result.err, action));
  return result.offset;
}

}  // namespace snapgraph
