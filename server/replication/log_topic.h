#ifndef SNAPGRAPH_SERVER_REPLICATION_LOG_TOPIC_H_
#define SNAPGRAPH_SERVER_REPLICATION_LOG_TOPIC_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/kafka/admin.h"
#include "server/kafka/consumer.h"
#include "server/kafka/settings.h"
#include "storage/cluster.pb.h"
#include "storage/store.h"

namespace snapgraph {

// The log's topic, and a store's place in it.

inline uint64_t PositionOf(const records::Founding& founding, int64_t offset) {
  return founding.base() + offset + 1;
}
inline int64_t OffsetOf(const records::Founding& founding, uint64_t position) {
  return static_cast<int64_t>(position - founding.base() - 1);
}

uint64_t HashOfRecord(std::string_view bytes);

// FAILED_PRECONDITION.
absl::Status AnotherLog();

struct Placement {
  uint64_t cluster = 0;
  // Where the store goes on from. Absent if the log no longer has all that the store lacks.
  std::optional<records::Membership> checkpoint;
};

// Each method blocks for some seconds. FAILED_PRECONDITION means that this store must not follow
// this topic, and any other error may pass.
class LogTopic {
 public:
  LogTopic(const KafkaSettings& settings, const KafkaAdmin& admin, std::string name)
      : settings_(settings), admin_(admin), name_(std::move(name)) {}

  // For a store that is no member yet, it creates the topic and begins the log where need be. It
  // refuses a topic whose settings could lose a write. Nothing may be changing the store.
  absl::StatusOr<Placement> Place(Store& store);

  // Whether the log has the checkpoint's record.
  absl::StatusOr<bool> Continues(const records::Membership& checkpoint) const;

 private:
  absl::Status Prepare(bool may_create);
  absl::Status CheckSettings(const KafkaAdmin::Layout& layout) const;
  absl::StatusOr<Placement> PlaceMember(const records::Membership& checkpoint,
                                        KafkaAdmin::Range range);
  absl::StatusOr<Placement> PlaceNewcomer(Store& store, KafkaAdmin::Range range) const;
  absl::Status Found(const records::Founding& founding) const;
  absl::StatusOr<std::vector<KafkaMessage>> ReadFrom(int64_t offset, size_t most) const;
  absl::StatusOr<uint64_t> ClusterOfTrimmedLog(int64_t begin) const;
  absl::Status Doubt(absl::Status refusal);

  const KafkaSettings& settings_;
  const KafkaAdmin& admin_;
  const std::string name_;
  int doubts_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_LOG_TOPIC_H_
