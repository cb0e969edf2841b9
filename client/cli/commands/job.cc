#include "client/cli/commands/job.h"

#include <csignal>
#include <memory>
#include <span>

#include "absl/strings/str_cat.h"
#include "client/cli/commands/models/model.h"
#include "client/cli/output/evaluations.h"
#include "client/cli/output/signatures.h"

namespace snapgraph::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

std::string StateName(const v1::Job& job) {
  return ChoiceName(v1::Job::State_Name(job.state()), "STATE_");
}

void PrintJobs(std::span<const v1::Job> jobs, bool json) {
  std::vector<std::vector<std::string>> table = {
      {"job", "kind", "graph", "revision", "started", "state", "progress", "error"}};
  for (const v1::Job& job : jobs) {
    const std::string started = FormatTime(job.create_time());
    table.push_back({absl::StrCat(job.id()), job.kind(), job.graph(), absl::StrCat(job.revision()),
                     started, StateName(job), absl::StrFormat("%.0f%%", 100 * job.progress()),
                     job.error_message()});
    if (!json) continue;
    Json object = {{"job", job.id()},
                   {"kind", job.kind()},
                   {"graph", job.graph()},
                   {"revision", job.revision()},
                   {"state", StateName(job)},
                   {"progress", job.progress()},
                   {"memory_bytes", job.memory_bytes()},
                   {"started", started}};
    if (job.has_end_time()) object["ended"] = FormatTime(job.end_time());
    if (job.error_code() != 0) object["error"] = job.error_message();
    PrintLine(object.dump());
  }
  if (!json) PrintTable(table);
}

absl::StatusOr<v1::Job> Watch(const Session& session, uint64_t id) {
  const auto start = std::chrono::steady_clock::now();
  ProgressBar progress;
  return session.client.AwaitJob(id, [&](const v1::Job& job) {
    progress.Update(absl::StrFormat("job %d, %s", id, StateName(job)), job.progress());
    if (session.timeout && !job.has_end_time() &&
        std::chrono::steady_clock::now() - start > *session.timeout)
      return Error(absl::StatusCode::kDeadlineExceeded, "job %d did not end within --timeout", id);
    return interrupted != 0 ? session.client.CancelJob(id).status() : absl::OkStatus();
  });
}

absl::StatusOr<v1::Job> AwaitSuccess(const Session& session, uint64_t id) {
  SG_ASSIGN_OR_RETURN(v1::Job job, Watch(session, id));
  if (job.error_code() == 0) return job;
  return Error(static_cast<absl::StatusCode>(job.error_code()), "job %d: %s", id,
               job.error_message());
}

absl::Status PrintOutcome(const absl::StatusOr<v1::Job>& job, bool json) {
  SG_RETURN_IF_ERROR(job.status());
  const v1::JobResult& result = job->result();
  if (result.has_train_model()) PrintModels({&result.train_model(), 1}, json);
  if (result.has_evaluate()) PrintEvaluation(result.evaluate(), json);
  if (result.has_tune()) PrintTuning(result.tune(), json);
  PrintResult(result, job->graph(), json);
  return absl::OkStatus();
}

absl::StatusOr<v1::Job> AwaitOrCancel(const Session& session, uint64_t id) {
  absl::StatusOr<v1::Job> job = AwaitSuccess(session, id);
  if (absl::IsDeadlineExceeded(job.status()))
    SG_RETURN_IF_ERROR(session.client.CancelJob(id).status());
  return job;
}

std::shared_ptr<v1::GetJobRequest> AddJobArgument(CLI::App& command) {
  auto request = std::make_shared<v1::GetJobRequest>();
  AddField(command, "JOB", *request, &v1::GetJobRequest::set_id, "The job's number")->required();
  return request;
}

}  // namespace

absl::Status FollowJob(const Session& session, const v1::Job& job, bool detach,
                       absl::FunctionRef<absl::StatusOr<v1::Job>()> restart) {
  if (detach) {
    PrintJobs({&job, 1}, session.json);
    return absl::OkStatus();
  }
  return PrintOutcome(FinishJob(session, job, restart), session.json);
}

absl::StatusOr<v1::Job> FinishJob(const Session& session, const v1::Job& job,
                                  absl::FunctionRef<absl::StatusOr<v1::Job>()> restart) {
  std::signal(SIGINT, [](int) {
    interrupted = 1;
    std::signal(SIGINT, SIG_DFL);
  });
  absl::StatusOr<v1::Job> ended = AwaitOrCancel(session, job.id());
  if (absl::IsAborted(ended.status()) && session.client.is_cluster() && interrupted == 0) {
    SG_ASSIGN_OR_RETURN(const v1::Job again, restart());
    ended = AwaitOrCancel(session, again.id());
  }
  std::signal(SIGINT, SIG_DFL);
  return ended;
}

Action DeclareJobs(CLI::App& /*command*/) {
  return [](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<v1::Job> jobs, session.client.ListJobs());
    PrintJobs(jobs, session.json);
    return absl::OkStatus();
  };
}

Action DeclareJob(CLI::App& command) {
  return [job = AddJobArgument(command)](const Session& session) {
    return PrintOutcome(AwaitSuccess(session, job->id()), session.json);
  };
}

Action DeclareCancel(CLI::App& command) {
  return [request = AddJobArgument(command)](const Session& session) -> absl::Status {
    SG_RETURN_IF_ERROR(session.client.CancelJob(request->id()).status());
    SG_ASSIGN_OR_RETURN(const v1::Job job, Watch(session, request->id()));
    PrintJobs({&job, 1}, session.json);
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
