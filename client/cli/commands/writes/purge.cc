#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/text.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

void PrintClusterPurge(const std::string& graph, const v1::PurgeGraphResponse& report) {
  PrintLine(absl::StrFormat("Purged %s on %s", graph,
                            Printable(absl::StrJoin(report.purged_servers(), ", "))));
  if (!report.pending_servers().empty())
    PrintLine("Out of reach, and so still holding the data until they return: " +
              Printable(absl::StrJoin(report.pending_servers(), ", ")));
  if (report.log_start() == 0) {
    PrintLine(absl::StrFormat(
        "The log is trimmed behind backup %d. Kafka deletes its files by whole segments, later.",
        report.backup()));
  } else {
    PrintLine(
        absl::StrFormat("The log still holds the data, between positions %d and %d. %s",
                        report.log_start(), report.log_end(),
                        report.backup() == 0
                            ? "It is trimmed only behind a backup, and the server has no --backups."
                            : "The server's log says why it was not trimmed."));
  }
}

absl::Status NameLeases(const Client& client) {
  SG_ASSIGN_OR_RETURN(const std::vector<v1::Lease> leases, client.ListLeases());
  for (const v1::Lease& lease : leases)
    absl::FPrintF(stderr, "Waiting for the lease on %s; 'snapgraph unpin %d' ends it\n",
                  lease.graph(), lease.id());
  return absl::OkStatus();
}

}  // namespace

Action DeclarePurge(CLI::App& command) {
  const auto graph = std::make_shared<std::string>();
  AddGraph(command, *graph);
  const auto unpin = std::make_shared<bool>();
  command.add_flag("--unpin", *unpin, "End the leases of all graphs, instead of waiting for them");
  return [graph, unpin](const Session& session) -> absl::Status {
    if (!*unpin) SG_RETURN_IF_ERROR(NameLeases(session.client));
    v1::PurgeGraphResponse report;
    SG_RETURN_IF_ERROR(session.client.PurgeGraph(*graph, &report, *unpin));
    const bool is_cluster = !report.purged_servers().empty();
    if (session.json) {
      Json object = {{"graph", *graph}, {"purged", true}};
      if (is_cluster) {
        object.update({{"purged_servers", ToJson(report.purged_servers())},
                       {"pending_servers", ToJson(report.pending_servers())},
                       {"log_start", report.log_start()},
                       {"log_end", report.log_end()},
                       {"backup", report.backup()}});
      }
      PrintLine(object.dump());
    } else if (is_cluster) {
      PrintClusterPurge(*graph, report);
    } else {
      PrintLine(absl::StrFormat("Purged %s: what was removed from it is in no file of the store",
                                *graph));
    }
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
