#include "client/cli/command.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {

Action DeclareHealth(CLI::App& /*command*/) {
  return [](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const bool ready, session.client.IsReady());
    if (!ready) return absl::UnavailableError("the server is stopping, or is behind its cluster");
    PrintLine(session.json ? Json{{"ready", true}}.dump() : "Ready");
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
