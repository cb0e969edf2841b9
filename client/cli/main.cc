// snapgraph: the command-line client.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <span>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "base/text.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "formats/io/output_file.h"

namespace snapgraph::cli {
namespace {

struct Command {
  const char* name;
  const char* summary;
  Action (*declare)(CLI::App&);
};

constexpr std::array kCommands = {
    Command{"import", "Create or replace a graph from files", DeclareImport},
    Command{"export", "Write a graph as an edge list", DeclareExport},
    Command{"create", "Create an empty graph", DeclareCreate},
    Command{"configure", "Change a graph's settings", DeclareConfigure},
    Command{"info", "Show a graph's size and revision", DeclareInfo},
    Command{"list", "List the graphs", DeclareList},
    Command{"drop", "Delete a graph", DeclareDrop},
    Command{"add", "Add edges, or change their weights", DeclareAdd},
    Command{"remove", "Remove edges", DeclareRemove},
    Command{"add-node", "Add nodes without edges", DeclareAddNode},
    Command{"hide", "Keep nodes out of recommendations", DeclareHide},
    Command{"unhide", "Let hidden nodes be recommended again", DeclareUnhide},
    Command{"erase", "Remove nodes and their edges", DeclareErase},
    Command{"purge", "Take what was removed out of the store's files", DeclarePurge},
    Command{"attributes", "Load nodes' tags, numbers, flags and texts from a file",
            DeclareAttributes},
    Command{"set", "Change a node's attributes", DeclareSet},
    Command{"nodes", "List nodes with their attributes", DeclareNodes},
    Command{"neighbors", "List a node's edges", DeclareNeighbors},
    Command{"recommend", "Recommend nodes for a user, an item, a basket or a session",
            DeclareRecommend},
    Command{"trending", "List the nodes with the most recent edges", DeclareTrending},
    Command{"evaluate", "Measure recommendations on a graph's own history", DeclareEvaluate},
    Command{"tune", "Search for a graph's best settings", DeclareTune},
    Command{"pagerank", "Rank nodes by personalized PageRank", DeclarePageRank},
    Command{"embed", "Compute nodes' SnapEmbed vectors, or look up a model's", DeclareEmbed},
    Command{"link", "Score pairs of nodes, or make their edge vectors", DeclareLink},
    Command{"similar", "Find the nodes with the nearest vectors", DeclareSimilar},
    Command{"communities", "Partition a graph, or find the community around nodes",
            DeclareCommunities},
    Command{"describe", "Compute a graph's signature", DeclareDescribe},
    Command{"describe-part", "Compute the signature of a set of its nodes", DeclareDescribePart},
    Command{"describe-egos", "Compute those of nodes' ego networks", DeclareDescribeEgos},
    Command{"compare", "Measure the distance between two graphs", DeclareCompare},
    Command{"nearest", "Find the stored graphs most like one", DeclareNearest},
    Command{"drift", "Compare a graph with its earlier signatures", DeclareDrift},
    Command{"collection", "Describe every graph of a TU-format collection", DeclareCollection},
    Command{"imd", "Compare two point clouds, or describe one", DeclareImd},
    Command{"features", "Import the nodes' features, for DMoN", DeclareFeatures},
    Command{"drop-features", "Delete them", DeclareDropFeatures},
    Command{"train", "Train a VERSE, FREDE, DMoN or Leiden model", DeclareTrain},
    Command{"publish", "Publish a FREDE model that is still training", DeclarePublish},
    Command{"models", "List a graph's models", DeclareModels},
    Command{"export-model", "Write a model's vectors to a file", DeclareExportModel},
    Command{"drop-model", "Delete a model", DeclareDropModel},
    Command{"index", "Give a model an index, for similar", DeclareIndex},
    Command{"clusters", "List nodes' clusters in a DMoN or a Leiden model", DeclareClusters},
    Command{"jobs", "List the jobs", DeclareJobs},
    Command{"job", "Wait for a job and show its result", DeclareJob},
    Command{"cancel", "Cancel a job", DeclareCancel},
    Command{"backup", "Back up the whole store, and verify the copy", DeclareBackup},
    Command{"backups", "List the backups", DeclareBackups},
    Command{"verify-backup", "Check a backup, and list its graphs", DeclareVerifyBackup},
    Command{"delete-backup", "Delete a backup", DeclareDeleteBackup},
    Command{"attach", "Have a graph follow a Kafka topic of JSON events", DeclareAttach},
    Command{"detach", "End such a feed", DeclareDetach},
    Command{"feeds", "Show a graph's feeds, with their lag and bad events", DeclareFeeds},
    Command{"pin", "Keep a graph's current revision readable, as GRAPH@REVISION", DeclarePin},
    Command{"pins", "List the pinned revisions", DeclarePins},
    Command{"unpin", "Let go of one", DeclareUnpin},
    Command{"cluster", "List the cluster's servers", DeclareCluster},
    Command{"health", "Succeed if the server is ready", DeclareHealth},
};

struct GlobalOptions {
  // The global options may stand before or after the command.
  void AddTo(CLI::App& app) {
    app.add_option_function<double>(
           "--timeout",
           [this](double seconds) {
             client.timeout = std::chrono::ceil<std::chrono::milliseconds>(
                 std::chrono::duration<double>(seconds));
           },
           "Give up, and stop the server's work, after this many seconds")
        ->check(CLI::Range(0.001, 1e6));
    app.add_flag_callback("--json", [this] { json = true; }, "Print one JSON object a line");
    AddParsed(app, "--position", "In a cluster, read at least this position, and not the log's end",
              [this](const std::string& text) {
                client.position = ParseArgument<uint64_t>("--position", text);
                return absl::OkStatus();
              })
        ->type_name("NUMBER");
    app.add_option_function<double>(
           "--max-lag",
           [this](double seconds) {
             client.max_lag = std::chrono::floor<std::chrono::milliseconds>(
                 std::chrono::duration<double>(seconds));
           },
           "In a cluster, accept data that is up to this many seconds old")
        ->check(CLI::Range(0.0, 1e6));
    app.option_defaults()->group(
        "Connection (each also from the environment, as in SNAPGRAPH_CA_FILE)");
    app.add_option("--server", client.address, "The server's HOST:PORT [127.0.0.1:50051]");
    app.add_option_function<std::string>(
        "--token-file",
        [this](const std::string& path) {
          client.token.clear();
          client.token_file = path;
        },
        "Holds the token; SNAPGRAPH_TOKEN may be the token itself");
    app.add_flag_callback(
        "--tls", [this] { client.tls = true; }, "Use TLS, and trust the system's CAs");
    app.add_option("--ca-file", client.ca_file, "Use TLS, and trust this CA");
    app.add_option("--cert-file", client.cert_file, "The client's certificate, for mutual TLS");
    app.add_option("--key-file", client.key_file, "Its key");
    app.add_flag_callback(
        "--plaintext", [this] { client.plaintext = true; },
        "Send the token to another machine without TLS");
    app.option_defaults()->group("Options");  // Commands inherit it.
  }

  ClientOptions client = ClientOptions::FromEnvironment();
  bool json = false;
};

// CLI11 reads an argument in square brackets as a list, and honours "--" only before a command's
// first key. A leading NUL, which no real argument can hold, makes such an argument plain text
// until it has reached its option.
std::vector<std::string> ShieldKeys(CLI::App& app, int argc, char** argv) {
  for (CLI::App* command : app.get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) {
      option->transform([](std::string value) {
        std::erase(value, '\0');
        return value;
      });
    }
  }
  std::vector<std::string> arguments;
  bool options_ended = false;
  for (const std::string argument : std::span(argv + 1, argv + argc)) {
    if (argument == "--" && !std::exchange(options_ended, true)) continue;
    arguments.push_back(options_ended || argument.starts_with('[') ? '\0' + argument : argument);
  }
  std::ranges::reverse(arguments);  // As CLI11 takes them.
  return arguments;
}

int Main(int argc, char** argv) {
  CLI::App app("The Snapgraph client.", "snapgraph");
  app.set_version_flag("--version", SNAPGRAPH_VERSION);
  app.require_subcommand(0, 1);
  GlobalOptions options;
  options.AddTo(app);
  std::map<const CLI::App*, Action> actions;
  for (const auto& [name, summary, declare] : kCommands) {
    CLI::App* command = app.add_subcommand(name, summary);
    // To declare every command's options would take longer than most calls.
    if (std::find(argv + 1, argv + argc, std::string_view(name)) == argv + argc) continue;
    actions[command] = declare(*command);
    options.AddTo(*command);
  }
  try {
    app.parse(ShieldKeys(app, argc, argv));
  } catch (const CLI::ExtrasError& error) {
    absl::FPrintF(stderr, "%s\nSee --help. Keys that start with a dash go after '--'.\n",
                  Printable(error.what()));
    return 2;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return 2;
  }

  OutputFile::CleanUpOnSignals();
  // Debian builds Abseil for debugging, and it would trace each lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const Session session{Client(options.client), options.json, options.client.timeout};
  absl::Status status = actions[app.get_subcommands()[0]](session);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    status.Update(absl::DataLossError("cannot write the results; check the free space"));
  }
  if (!status.ok()) {
    absl::FPrintF(stderr, "snapgraph: %s: %s\n", absl::StatusCodeToString(status.code()),
                  Printable(std::string(status.message())));
  }
  std::quick_exit(status.ok() ? 0 : 1);  // To shut gRPC down takes as long as most calls.
}

}  // namespace
}  // namespace snapgraph::cli

int main(int argc, char** argv) { return snapgraph::cli::Main(argc, argv); }
