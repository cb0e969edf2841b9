#ifndef SNAPGRAPH_CLIENT_CLI_COMMANDS_JOB_H_
#define SNAPGRAPH_CLIENT_CLI_COMMANDS_JOB_H_

#include "absl/functional/function_ref.h"
#include "client/cli/command.h"

namespace snapgraph::cli {

// For a job that was just started. With `detach` it prints the job. Otherwise it shows the progress
// and prints the result, and an interrupt or the timeout cancels the job. In a cluster, a job that
// is aborted with its server gets one `restart`.
absl::Status FollowJob(const Session& session, const v1::Job& job, bool detach,
                       absl::FunctionRef<absl::StatusOr<v1::Job>()> restart);

// The same without `detach`, but it returns the job that succeeded and prints nothing.
absl::StatusOr<v1::Job> FinishJob(const Session& session, const v1::Job& job,
                                  absl::FunctionRef<absl::StatusOr<v1::Job>()> restart);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMANDS_JOB_H_
