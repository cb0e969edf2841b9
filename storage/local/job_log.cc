#include "storage/local/job_log.h"

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"
#include "storage/records.pb.h"

namespace snapgraph {

absl::StatusOr<std::vector<JobRecord>> JobLog::Load() const {
  std::vector<JobRecord> jobs;
  const auto decode = [&](std::string_view key, std::string_view value) {
    records::Job record;
    const bool is_sound = ParseRecord(value, record);
    JobRecord& job =
        jobs.emplace_back(JobRecord{NumberOfResultKey(key), record.kind(), record.graph(),
                                    record.revision(), record.memory(), record.start_time()});
    if (!is_sound) {
      job.end = {Damaged("a job does not decode")};
    } else if (record.has_end()) {
      const records::Job::End& end = record.end();
      job.end = {absl::Status(static_cast<absl::StatusCode>(end.code()), end.message()),
                 end.result(), end.time()};
    }
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(database_.Latest()->Scan(Family::kResults, PrefixRange(kJobPrefix), decode));
  return jobs;
}

absl::Status JobLog::Save(const JobRecord& job, std::optional<uint64_t> forgotten) {
  records::Job record;
  record.set_kind(job.kind);
  record.set_graph(job.graph);
  record.set_revision(job.revision);
  record.set_memory(job.memory);
  record.set_start_time(job.start_time);
  if (job.end) {
    records::Job::End& end = *record.mutable_end();
    end.set_code(job.end->status.raw_code());
    end.set_message(std::string(job.end->status.message()));
    end.set_result(job.end->result);
    end.set_time(job.end->time);
  }
  std::vector<Database::Change> changes = {
      {Family::kResults, JobKey(job.id), record.SerializeAsString()}};
  if (forgotten) changes.push_back({Family::kResults, JobKey(*forgotten)});
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  return database_.Write(changes);
}

}  // namespace snapgraph
