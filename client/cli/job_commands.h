#ifndef SNAPGRAPH_CLIENT_CLI_JOB_COMMANDS_H_
#define SNAPGRAPH_CLIENT_CLI_JOB_COMMANDS_H_

#include "client/cli/command.h"

namespace snapgraph::cli {

// Starts a job. With `detach` it prints the job. Otherwise it shows the progress and prints the
// result, and an interrupt cancels the job.
absl::Status RunJob(const Session& session, const v1::StartJobRequest& request, bool detach);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_JOB_COMMANDS_H_
