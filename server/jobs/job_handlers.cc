#include "server/jobs/job_handlers.h"

#include <string>
#include <utility>
#include <vector>

#include "server/api/messages.h"
#include "server/signatures/signature_handlers.h"

namespace snapgraph::handlers {
namespace {

v1::Job::State StateOf(const Jobs::State& state) {
  if (!state.record.end) return state.started ? v1::Job::STATE_RUNNING : v1::Job::STATE_QUEUED;
  const absl::Status& status = state.record.end->status;
  if (status.ok()) return v1::Job::STATE_SUCCEEDED;
  return absl::IsCancelled(status) ? v1::Job::STATE_CANCELLED : v1::Job::STATE_FAILED;
}

}  // namespace

absl::Status FillJob(const absl::StatusOr<Jobs::State>& state, v1::Job& message) {
  SG_RETURN_IF_ERROR(state.status());
  const JobRecord& record = state->record;
  message.set_id(record.id);
  message.set_kind(record.kind);
  message.set_graph(record.graph);
  message.set_revision(record.revision);
  message.set_state(StateOf(*state));
  message.set_progress(state->progress);
  message.set_memory_bytes(record.memory);
  FillTime(record.start_time, *message.mutable_create_time());
  if (!record.end) return absl::OkStatus();
  if (record.end->time != 0) FillTime(record.end->time, *message.mutable_end_time());
  message.set_error_code(static_cast<int>(record.end->status.code()));
  message.set_error_message(std::string(record.end->status.message()));
  if (record.end->result.empty() || message.mutable_result()->ParseFromString(record.end->result))
    return absl::OkStatus();
  return absl::DataLossError("the job's result is damaged; start the job again");
}

absl::StatusOr<Work> StartJob(Engine& engine, const v1::StartJobRequest& request, v1::Job& reply) {
  switch (request.work_case()) {
    case v1::StartJobRequest::kDescribeGraph:
      if (request.describe_graph().probe_count() > 0)
        return InvalidArgument("a share of the probes is no job; call DescribeGraph");
      return AsJob(engine, "describe_graph", DescribeGraph(engine, request.describe_graph()),
                   &v1::JobResult::mutable_describe_graph, reply);
    case v1::StartJobRequest::kCompareGraphs:
      return AsJob(engine, "compare_graphs", CompareGraphs(engine, request.compare_graphs()),
                   &v1::JobResult::mutable_compare_graphs, reply);
    case v1::StartJobRequest::kFindNearestGraphs:
      return AsJob(engine, "find_nearest_graphs",
                   FindNearestGraphs(engine, request.find_nearest_graphs()),
                   &v1::JobResult::mutable_find_nearest_graphs, reply);
    case v1::StartJobRequest::WORK_NOT_SET:
      break;
  }
  return InvalidArgument(
      "the request holds no work that this server knows; set one, such as describe_graph");
}

absl::Status GetJob(Engine& engine, const v1::GetJobRequest& request, v1::Job& reply) {
  return FillJob(engine.jobs().Get(request.id()), reply);
}

absl::Status ListJobs(Engine& engine, const v1::ListJobsRequest& request,
                      v1::ListJobsResponse& reply) {
  SG_ASSIGN_OR_RETURN(const size_t size, ConvertPageSize(request.page_size(), 100, 100));
  SG_ASSIGN_OR_RETURN(const uint64_t last, ConvertPageToken(request.page_token()));
  std::vector<Jobs::State> states = engine.jobs().List(last, size + 1);
  if (states.size() > size) {
    states.pop_back();
    reply.set_next_page_token(std::to_string(states.back().record.id));
  }
  for (const Jobs::State& state : states) SG_RETURN_IF_ERROR(FillJob(state, *reply.add_jobs()));
  return absl::OkStatus();
}

Work CancelJob(Engine& engine, const Caller& caller, const v1::CancelJobRequest& request,
               v1::Job& reply) {
  return [&engine, &request, role = caller.role, &reply](const Cancellation&) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const Jobs::State job, engine.jobs().Get(request.id()));
    if (role < Role::kWrite && (job.record.kind == kTrainingJob || job.record.kind == kTuningJob))
      return absl::PermissionDeniedError(
          "cancelling a training or a tuning needs a token for write");
    return FillJob(engine.jobs().Cancel(request.id()), reply);
  };
}

}  // namespace snapgraph::handlers
