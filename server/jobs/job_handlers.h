#ifndef SNAPGRAPH_SERVER_JOBS_JOB_HANDLERS_H_
#define SNAPGRAPH_SERVER_JOBS_JOB_HANDLERS_H_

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

}  // namespace snapgraph::handlers

#endif  // SNAPGRAPH_SERVER_JOBS_JOB_HANDLERS_H_
