#ifndef SNAPGRAPH_SERVER_KAFKA_ADMIN_H_
#define SNAPGRAPH_SERVER_KAFKA_ADMIN_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/kafka/settings.h"

namespace snapgraph {

class KafkaHandle;

// Asks about topics, makes them and trims them. Each call blocks for up to a few seconds, and fails
// as KafkaHandle::Explain() says. Thread-safe.
class KafkaAdmin {
 public:
  using Config = std::map<std::string, std::string>;

  struct Layout {
    int brokers = 0;     // Those of the cluster that are up.
    int partitions = 0;  // 0 if there is no such topic.
    int replicas = 0;    // Of the first.
  };

  // A partition's committed offsets.
  struct Range {
    int64_t begin = 0;
    int64_t end = 0;
  };

  static absl::StatusOr<std::unique_ptr<KafkaAdmin>> Open(const KafkaSettings& settings);
  ~KafkaAdmin();

  absl::StatusOr<Layout> Describe(const std::string& topic) const;
  absl::StatusOr<Config> ConfigOf(const std::string& topic) const;
  // One for each partition. NOT_FOUND if there is no such topic.
  absl::StatusOr<std::vector<Range>> RangesOf(const std::string& topic) const;

  // With one partition. It is no error if the topic exists.
  absl::Status Create(const std::string& topic, int replicas, const Config& config) const;
  // Returns the first partition's new beginning.
  absl::StatusOr<int64_t> DeleteBefore(const std::string& topic, int64_t offset) const;

 private:
  explicit KafkaAdmin(std::unique_ptr<KafkaHandle> handle);

  const std::unique_ptr<KafkaHandle> handle_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_KAFKA_ADMIN_H_
