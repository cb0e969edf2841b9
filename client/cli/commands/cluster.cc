#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/output/output.h"
#include "client/cli/output/signatures.h"

namespace snapgraph::cli {

Action DeclareCluster(CLI::App& command) {
  const auto forgotten = std::make_shared<std::optional<std::string>>();
  command.add_option("--forget", *forgotten,
                     "First take this server, which is gone for good, off the list");
  return [forgotten](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Cluster cluster, *forgotten
                                                       ? session.client.ForgetMember(**forgotten)
                                                       : session.client.GetCluster());
    if (cluster.members().empty())
      return absl::FailedPreconditionError(
          "this server runs alone; a cluster's servers have --log");
    std::vector<std::vector<std::string>> table = {
        {"server", "state", "position", "version", "heard", "error"}};
    for (const v1::Cluster::Member& member : cluster.members()) {
      const std::string state = absl::AsciiStrToLower(
          absl::StripPrefix(v1::Cluster::Member::State_Name(member.state()), "STATE_"));
      const std::string heard = FormatTime(member.heartbeat_time());
      table.push_back({member.name(), state, absl::StrCat(member.position()), member.version(),
                       heard, member.error()});
      if (!session.json) continue;
      PrintLine(Json{{"server", member.name()},
                     {"state", state},
                     {"position", member.position()},
                     {"version", member.version()},
                     {"heard", heard},
                     {"error", member.error()},
                     {"log_start", cluster.log_start()}}
                    .dump());
    }
    if (session.json) return absl::OkStatus();
    PrintTable(table);
    absl::PrintF("As %s sees it. The log begins at position %d.\n", cluster.server(),
                 cluster.log_start());
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
