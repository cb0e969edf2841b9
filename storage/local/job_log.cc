#include "storage/local/job_log.h"

#include <utility>

#include "storage/kv/bytes.h"
#include "storage/kv/keys.h"

namespace snapgraph {

absl::StatusOr<std::vector<JobRecord>> JobLog::Load() const {
  std::vector<JobRecord> jobs;
  const auto decode = [&](std::string_view key, std::string_view value) {
    ByteReader reader(value);
    JobRecord& job = jobs.emplace_back(
        JobRecord{NumberOfResultKey(key), std::string(reader.Text()), std::string(reader.Text()),
                  reader.Varint(), reader.Varint(), static_cast<int64_t>(reader.Varint())});
    if (reader.remaining() > 0) {
      const auto code = static_cast<absl::StatusCode>(reader.Varint());
      job.end = {absl::Status(code, std::string(reader.Text())), std::string(reader.Text()),
                 static_cast<int64_t>(reader.Varint())};
    }
    if (!reader.finished()) job.end = {Damaged("a job does not decode")};
    return absl::OkStatus();
  };
  SG_RETURN_IF_ERROR(database_.Latest()->Scan(Family::kResults, PrefixRange(kJobPrefix), decode));
  return jobs;
}

absl::Status JobLog::Save(const JobRecord& job, std::optional<uint64_t> forgotten) {
  std::string out;
  AppendText(job.kind, out);
  AppendText(job.graph, out);
  AppendVarint(job.revision, out);
  AppendVarint(job.memory, out);
  AppendVarint(job.start_time, out);
  if (job.end) {
    AppendVarint(static_cast<uint64_t>(job.end->status.code()), out);
    AppendText(std::string(job.end->status.message()), out);
    AppendText(job.end->result, out);
    AppendVarint(job.end->time, out);
  }
  std::vector<Database::Change> changes = {{Family::kResults, JobKey(job.id), std::move(out)}};
  if (forgotten) changes.push_back({Family::kResults, JobKey(*forgotten)});
  SG_RETURN_IF_ERROR(database_.CheckSpace());
  return database_.Write(changes);
}

}  // namespace snapgraph
