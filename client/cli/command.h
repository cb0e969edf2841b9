// The commands of the `snapgraph` program.

#ifndef SNAPGRAPH_CLIENT_CLI_COMMAND_H_
#define SNAPGRAPH_CLIENT_CLI_COMMAND_H_

#include <CLI/CLI.hpp>
#include <chrono>
#include <functional>
#include <optional>

#include "base/status.h"
#include "client/cli/arguments.h"
#include "client/cpp/client.h"

namespace snapgraph::cli {

// The keys that one request may carry, with room to spare under the server's limit.
inline constexpr size_t kRequestBytes = size_t{32} << 20;

struct Session {
  Client client;
  bool json = false;
  std::optional<std::chrono::milliseconds> timeout;
};

// Declaring a command adds its arguments to a subcommand, and returns what to run if it is chosen.
using Action = std::function<absl::Status(const Session&)>;

Action DeclareImport(CLI::App& command);
Action DeclareExport(CLI::App& command);
Action DeclareCreate(CLI::App& command);
Action DeclareConfigure(CLI::App& command);
Action DeclareInfo(CLI::App& command);
Action DeclareList(CLI::App& command);
Action DeclareDrop(CLI::App& command);
Action DeclareAdd(CLI::App& command);
Action DeclareRemove(CLI::App& command);
Action DeclareAddNode(CLI::App& command);
Action DeclareHide(CLI::App& command);
Action DeclareUnhide(CLI::App& command);
Action DeclareErase(CLI::App& command);
Action DeclarePurge(CLI::App& command);
Action DeclareAttributes(CLI::App& command);
Action DeclareSet(CLI::App& command);
Action DeclareNodes(CLI::App& command);
Action DeclareNeighbors(CLI::App& command);
Action DeclareRecommend(CLI::App& command);
Action DeclareTrending(CLI::App& command);
Action DeclareEvaluate(CLI::App& command);
Action DeclareTune(CLI::App& command);
Action DeclarePageRank(CLI::App& command);
Action DeclareEmbed(CLI::App& command);
Action DeclareLink(CLI::App& command);
Action DeclareDescribe(CLI::App& command);
Action DeclareCompare(CLI::App& command);
Action DeclareNearest(CLI::App& command);
Action DeclareDrift(CLI::App& command);
Action DeclareCollection(CLI::App& command);
Action DeclareImd(CLI::App& command);
Action DeclareFeatures(CLI::App& command);
Action DeclareTrain(CLI::App& command);
Action DeclarePublish(CLI::App& command);
Action DeclareModels(CLI::App& command);
Action DeclareExportModel(CLI::App& command);
Action DeclareDropModel(CLI::App& command);
Action DeclareDropFeatures(CLI::App& command);
Action DeclareSimilar(CLI::App& command);
Action DeclareClusters(CLI::App& command);
Action DeclareJobs(CLI::App& command);
Action DeclareJob(CLI::App& command);
Action DeclareCancel(CLI::App& command);
Action DeclareBackup(CLI::App& command);
Action DeclareBackups(CLI::App& command);
Action DeclareVerifyBackup(CLI::App& command);
Action DeclareDeleteBackup(CLI::App& command);
Action DeclareAttach(CLI::App& command);
Action DeclareDetach(CLI::App& command);
Action DeclareFeeds(CLI::App& command);
Action DeclareCommunities(CLI::App& command);
Action DeclareIndex(CLI::App& command);
Action DeclareDescribeEgos(CLI::App& command);
Action DeclareDescribePart(CLI::App& command);
Action DeclarePin(CLI::App& command);
Action DeclarePins(CLI::App& command);
Action DeclareUnpin(CLI::App& command);
Action DeclareCluster(CLI::App& command);
Action DeclareHealth(CLI::App& command);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMAND_H_
