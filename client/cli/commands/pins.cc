#include <memory>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/output/output.h"

namespace snapgraph::cli {
namespace {

std::string JsonOfLease(const v1::Lease& lease) {
  return Json{{"graph", lease.graph()}, {"revision", lease.revision()}, {"lease", lease.id()}}
      .dump();
}

// `wanted` is a lease's number, a pinned name, or a graph's name.
absl::StatusOr<std::vector<uint64_t>> LeasesNamed(const Client& client, const std::string& wanted) {
  SG_ASSIGN_OR_RETURN(const std::vector<v1::Lease> leases, client.ListLeases());
  std::vector<uint64_t> ids;
  for (const v1::Lease& lease : leases) {
    if (lease.graph() == wanted || lease.graph().starts_with(wanted + "@"))
      ids.push_back(lease.id());
  }
  if (!ids.empty()) return ids;
  // Another server of the cluster may hold it.
  if (uint64_t id = 0; absl::SimpleAtoi(wanted, &id)) return std::vector{id};
  return Error(absl::StatusCode::kNotFound, "%s is not pinned; 'snapgraph pins' lists what is",
               Quoted(wanted));
}

}  // namespace

Action DeclarePin(CLI::App& command) {
  const auto request = std::make_shared<v1::PinGraphRequest>();
  AddGraph(command, *request->mutable_graph());
  AddDuration(command, "--idle", "Let go once it has not been read for this long [10min]",
              [request] { return request->mutable_idle(); });
  return [request](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const v1::Lease lease, session.client.PinGraph(*request));
    PrintLine(session.json ? JsonOfLease(lease)
                           : absl::StrFormat("Read %s until 'snapgraph unpin %d'", lease.graph(),
                                             lease.id()));
    return absl::OkStatus();
  };
}

Action DeclarePins(CLI::App& /*command*/) {
  return [](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<v1::Lease> leases, session.client.ListLeases());
    std::vector<std::vector<std::string>> table = {{"graph", "lease"}};
    for (const v1::Lease& lease : leases) {
      table.push_back({lease.graph(), absl::StrCat(lease.id())});
      if (session.json) PrintLine(JsonOfLease(lease));
    }
    if (!session.json) PrintTable(table);
    return absl::OkStatus();
  };
}

Action DeclareUnpin(CLI::App& command) {
  const auto wanted = std::make_shared<std::string>();
  command
      .add_option("LEASE", *wanted,
                  "The number that pin gave; or GRAPH@REVISION or GRAPH, for all of its leases")
      ->required();
  return [wanted](const Session& session) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::vector<uint64_t> ids, LeasesNamed(session.client, *wanted));
    for (const uint64_t id : ids) {
      SG_RETURN_IF_ERROR(session.client.UnpinGraph(id));
      PrintLine(session.json ? Json{{"lease", id}, {"ended", true}}.dump()
                             : absl::StrFormat("Lease %d has ended", id));
    }
    return absl::OkStatus();
  };
}

}  // namespace snapgraph::cli
