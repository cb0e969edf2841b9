#ifndef SNAPGRAPH_STORAGE_LOCAL_JOB_LOG_H_
#define SNAPGRAPH_STORAGE_LOCAL_JOB_LOG_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "storage/kv/database.h"
#include "storage/records.pb.h"

namespace snapgraph {

struct JobRecord {
  struct End {
    absl::Status status;
    std::string result;  // Opaque here. It must not name nodes, since a purge leaves it.
    int64_t time = 0;
  };

  uint64_t id = 0;
  std::string kind;
  std::string graph;
  uint64_t revision = 0;
  uint64_t memory = 0;
  int64_t start_time = 0;  // In milliseconds since 1970.
  std::optional<End> end;
  uint64_t owner = 0;  // In a cluster, the process that runs it.
};

records::Job ToMessage(const JobRecord& job);
records::Job::End ToMessage(const JobRecord::End& end);
JobRecord FromMessage(uint64_t id, const records::Job& message);
JobRecord::End FromMessage(const records::Job::End& message);

// The jobs on disk. Thread-safe.
class JobLog {
 public:
  explicit JobLog(Database& database) : database_(database) {}

  // By rising id.
  absl::StatusOr<std::vector<JobRecord>> Load() const;

  // Adds or updates a job, and deletes the job `forgotten` with the same write.
  absl::Status Save(const JobRecord& job, std::optional<uint64_t> forgotten = {});

 private:
  Database& database_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_LOCAL_JOB_LOG_H_
