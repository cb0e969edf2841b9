// snapgraphd: serves one store until SIGTERM or SIGINT, or restores one from a backup.

#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "absl/strings/numbers.h"
#include "base/block_pool.h"
#include "base/log.h"
#include "base/machine.h"
#include "base/status.h"
#include "server/cluster_setup.h"
#include "server/flags.h"
#include "server/models/models.h"
#include "storage/backups/store_copy.h"

namespace snapgraph {
namespace {

absl::Status Restore(const Settings& settings) {
  std::optional<uint64_t> id;
  if (settings.restore != "latest" && !absl::SimpleAtoi(*settings.restore, &id.emplace()))
    return InvalidArgument("--restore takes a backup's number, or 'latest'");
  SG_ASSIGN_OR_RETURN(
      const Backup backup,
      Backups(*settings.engine.backups)
          .Restore(id, settings.engine.store.directory / kDatabaseFolder, ModelView::CheckColumn));
  Log(Severity::kInfo, "restored",
      {{"backup", std::to_string(backup.id)}, {"graphs", std::to_string(backup.graphs.size())}});
  return absl::OkStatus();
}

// malloc would keep each thread's peak, so that the process grew until every thread had once done
// the largest work.
void ReturnFreedMemory() {
  static std::chrono::steady_clock::time_point last = std::chrono::steady_clock::now();
  if (std::chrono::steady_clock::now() - last < std::chrono::seconds(5)) return;
  last = std::chrono::steady_clock::now();
  malloc_trim(0);
  BlockPool::ReleaseIdleBlocks();
}

void LogState(const char* event, const Server& server, const Settings& settings) {
  Log(Severity::kInfo, event,
      {{"listen", server.addresses().grpc},
       {"metrics", server.addresses().metrics},
       {"health", server.addresses().health},
       {"http", server.addresses().http},
       {"threads", std::to_string(settings.engine.threads)},
       {"version", SNAPGRAPH_VERSION}});
}

void ReloadTokens(Server& server) {
  if (const absl::Status status = server.ReloadTokens(); status.ok()) {
    Log(Severity::kInfo, "tokens_reloaded");
  } else {
    Log(Severity::kError, "reload_failed", {{"error", std::string(status.message())}});
  }
}

enum class Ending { kStopped, kCopied };

absl::StatusOr<Ending> ServeStore(const EngineOptions& options, const Settings& settings,
                                  sigset_t signals) {
  SG_ASSIGN_OR_RETURN(const auto engine, Engine::Open(options));
  SG_ASSIGN_OR_RETURN(const auto server, Server::Start(*engine, settings.server));
  const Cluster* const cluster = engine->cluster();
  bool is_ready = cluster == nullptr;
  LogState(is_ready ? "ready" : "joining", *server, settings);

  const timespec pause = cluster != nullptr ? timespec{.tv_nsec = 20'000'000}
                         : settings.parent  ? timespec{.tv_nsec = 250'000'000}
                                            : timespec{.tv_sec = 5};
  while (!settings.parent || getppid() == *settings.parent) {
    const int signal = sigtimedwait(&signals, nullptr, &pause);
    if (signal == SIGTERM || signal == SIGINT) break;
    if (signal == SIGHUP) ReloadTokens(*server);
    ReturnFreedMemory();
    if (cluster == nullptr) continue;
    if (const std::optional<absl::Status> ending = cluster->ending()) {
      SG_RETURN_IF_ERROR(*ending);
      return Ending::kCopied;
    }
    if (cluster->is_ready() == is_ready) continue;
    is_ready = !is_ready;
    server->SetReady(is_ready);
    LogState(is_ready ? "ready" : "not_ready", *server, settings);
  }
  server->SetReady(false);
  Log(Severity::kInfo, "stopping");
  const timespec drain{.tv_sec = settings.drain.count()};
  sigdelset(&signals, SIGHUP);
  sigtimedwait(&signals, nullptr, &drain);  // A second signal cuts it short.
  return Ending::kStopped;
}

absl::Status Serve(const Settings& settings) {
  // Blocked before any thread starts, so that only the waits below receive them.
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);  // A log reader that goes away must not end the server.

  SG_RETURN_IF_ERROR(settings.server.Validate());
  SG_ASSIGN_OR_RETURN(const EngineOptions options, EngineOptionsFor(settings));
  while (true) {
    SG_ASSIGN_OR_RETURN(const Ending ending, ServeStore(options, settings, signals));
    if (ending == Ending::kStopped) break;
    SG_RETURN_IF_ERROR(StoreCopy::Install(options.store.directory / kDatabaseFolder));
  }
  Log(Severity::kInfo, "stopped");
  return absl::OkStatus();
}

absl::Status ServeTemporarily(const Settings& settings) {
  const std::filesystem::path& directory = settings.engine.store.directory;
  std::error_code error;
  if (std::filesystem::exists(directory, error) && !std::filesystem::is_empty(directory, error))
    return InvalidArgument(
        "--temporary would delete what is in --data; give it an empty directory");
  absl::Status status = Serve(settings);
  std::filesystem::remove_all(directory, error);
  return status;
}

int Main(int argc, char** argv) {
  ConserveAddressSpace();
  RaiseOpenFileLimit();
  const std::variant<Settings, int> parsed = ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&parsed)) return *exit_status;
  const auto& settings = std::get<Settings>(parsed);
  umask(umask(0) | S_IRWXO);  // The files would let other users past the tokens.
  const absl::Status status = settings.restore         ? Restore(settings)
                              : settings.leave_cluster ? LeaveCluster(settings)
                              : settings.is_temporary  ? ServeTemporarily(settings)
                                                       : Serve(settings);
  if (!status.ok()) {
    Log(Severity::kError, settings.restore ? "restore_failed" : "start_failed",
        {{"code", absl::StatusCodeToString(status.code())},
         {"error", std::string(status.message())}});
    return 1;
  }
  return 0;
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::Main(argc, argv); }
