#include "storage/local/job_log.h"

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/records.pb.h"

namespace snapgraph {

records::Job::End ToMessage(const JobRecord::End& end) {
  records::Job::End message;
  message.set_code(end.status.raw_code());
  message.set_message(std::string(end.status.message()));
  message.set_result(end.result);
  message.set_time(end.time);
  return message;
}

records::Job ToMessage(const JobRecord& job) {
  records::Job message;
  message.set_kind(job.kind);
  message.set_graph(job.graph);
  message.set_revision(job.revision);
  message.set_memory(job.memory);
  message.set_start_time(job.start_time);
  message.set_owner(job.owner);
  if (job.end) *message.mutable_end() = ToMessage(*job.end);
  return message;
}

JobRecord::End FromMessage(const records::Job::End& message) {
  return {absl::Status(static_cast<absl::StatusCode>(message.code()), message.message()),
          message.result(), message.time()};
}

JobRecord FromMessage(uint64_t id, const records::Job& message) {
  JobRecord job{id,
                message.kind(),
                message.graph(),
                message.revision(),
                message.memory(),
                message.start_time()};
  job.owner = message.owner();
  if (message.has_end()) job.end = FromMessage(message.end());
  return job;
}

absl::StatusOr<std::vector<JobRecord>> JobLog::Load() const {
  std::vector<JobRecord> jobs;
  const auto decode = [&](std::string_view key, std::string_view value) {
    records::Job record;
    const bool is_sound = ParseRecord(value, record);
    jobs.push_back(FromMessage(NumberOfResultKey(key), record));
    if (!is_sound) jobs.back().end = {Damaged("a job does not decode")};
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(database_.Latest()->Scan(Family::kResults, PrefixRange(kJobPrefix), decode));
  return jobs;
}

absl::Status JobLog::Save(const JobRecord& job, std::optional<uint64_t> forgotten) {
  std::vector<Database::Change> changes = {
      {Family::kResults, JobKey(job.id), ToMessage(job).SerializeAsString()}};
  if (forgotten) changes.push_back({Family::kResults, JobKey(*forgotten)});
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  return database_.Write(changes);
}

}  // namespace snapgraph
