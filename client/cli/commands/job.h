#ifndef SNAPGRAPH_CLIENT_CLI_COMMANDS_JOB_H_
#define SNAPGRAPH_CLIENT_CLI_COMMANDS_JOB_H_

#include "client/cli/command.h"

namespace snapgraph::cli {

// For a job that was just started. With `detach` it prints the job. Otherwise it shows the progress
// and prints the result, and an interrupt or the timeout cancels the job.
absl::Status FollowJob(const Session& session, const v1::Job& job, bool detach);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMANDS_JOB_H_
