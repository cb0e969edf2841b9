#ifndef SNAPGRAPH_SERVER_JOBS_JOB_HANDLERS_H_
#define SNAPGRAPH_SERVER_JOBS_JOB_HANDLERS_H_

#include <string>
#include <utility>

#include "server/api/work.h"
#include "server/runtime/engine.h"
#include "snapgraph/v1/jobs.pb.h"

namespace snapgraph::handlers {

absl::StatusOr<Work> StartJob(Engine& engine, const v1::StartJobRequest& request, v1::Job& reply);
absl::Status GetJob(Engine& engine, const v1::GetJobRequest& request, v1::Job& reply);
absl::Status ListJobs(Engine& engine, const v1::ListJobsRequest& request,
                      v1::ListJobsResponse& reply);
Work CancelJob(Engine& engine, const Caller& caller, const v1::CancelJobRequest& request,
               v1::Job& reply);

// For any handler that starts a job. It passes on the error of `state`.
absl::Status FillJob(const absl::StatusOr<Jobs::State>& state, v1::Job& message);

// The job's result is stored as a JobResult, with its reply in `field`.
template <class Reply>
absl::StatusOr<Work> AsJob(Engine& engine, const char* kind, absl::StatusOr<Plan<Reply>> plan,
                           Reply* (v1::JobResult::*field)(), v1::Job& reply) {
  SG_RETURN_IF_ERROR(plan.status());
  plan->job.kind = kind;
  Jobs::Body body = [run = std::move(plan->run),
                     field](const WorkContext& context) -> absl::StatusOr<std::string> {
    v1::JobResult result;
    SG_RETURN_IF_ERROR(run(IfBusy::kWait, context, *(result.*field)()));
    return result.SerializeAsString();
  };
  return [&engine, &reply, job = std::move(plan->job), body = std::move(body)](
             const Cancellation&) { return FillJob(engine.jobs().Start(job, body), reply); };
}

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_JOBS_JOB_HANDLERS_H_
