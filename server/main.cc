// snapgraphd: serves one store until SIGTERM or SIGINT.

#include <sched.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <string>

#include "base/log.h"
#include "base/status.h"
#include "server/engine/engine.h"
#include "server/rpc/server.h"

namespace snapgraph {
namespace {

size_t UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

absl::Status Serve(const EngineOptions& engine_options, const ServerOptions& server_options) {
  // Blocked before any thread starts, so that only sigwait() below receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);  // A log reader that goes away must not end the server.

  SG_ASSIGN_OR_RETURN(const auto engine, Engine::Open(engine_options));
  SG_ASSIGN_OR_RETURN(const auto server, Server::Start(*engine, server_options));
  Log(Severity::kInfo, "ready",
      {{"listen", server->address()},
       {"metrics", server->metrics_address()},
       {"version", SNAPGRAPH_VERSION}});
  int signal = 0;
  sigwait(&stop_signals, &signal);
  Log(Severity::kInfo, "stopping");
  return absl::OkStatus();
}

int Main(int argc, char** argv) {
  EngineOptions engine{.threads = UsableCores()};
  ServerOptions server;
  std::string data;
  std::string metrics = server.metrics.value_or("off");
  int64_t cache_mb = static_cast<int64_t>(engine.store.cache_bytes >> 20);
  int64_t work_mb = static_cast<int64_t>(engine.work_bytes >> 20);
  int64_t grace_seconds = std::chrono::duration_cast<std::chrono::seconds>(server.grace).count();

  CLI::App app("The Snapgraph server.", "snapgraphd");
  app.set_version_flag("--version", SNAPGRAPH_VERSION);
  app.add_option("--data", data, "The store's directory, which is created if need be")
      ->required()
      ->check([](const std::string& path) { return path.empty() ? "name a directory" : ""; });
  app.option_defaults()->always_capture_default();
  app.add_option("--listen", server.listen, "HOST:PORT for gRPC; port 0 picks a free one");
  app.add_option("--metrics", metrics, "HOST:PORT for Prometheus, or 'off'");
  app.add_option("--cache-mb", cache_mb, "Memory for cached rows, keys and disk blocks, in MiB")
      ->check(CLI::Range(1, 1 << 22));
  app.add_option("--work-mb", work_mb, "Memory for signatures and jobs together, in MiB")
      ->check(CLI::Range(1, 1 << 26));
  app.add_option("--threads", engine.threads, "Threads in each worker pool")
      ->check(CLI::Range(1, 1024));
  app.add_option("--queue-limit", engine.queue_limit, "Calls that may wait for each pool")
      ->check(CLI::Range(1, 1 << 20));
  app.add_option("--grace-seconds", grace_seconds, "How long running calls may delay a stop")
      ->check(CLI::Range(0, 86400));
  CLI11_PARSE(app, argc, argv);
  engine.store.directory = data;
  engine.store.cache_bytes = static_cast<size_t>(cache_mb) << 20;
  engine.work_bytes = static_cast<uint64_t>(work_mb) << 20;
  server.metrics = metrics == "off" ? std::nullopt : std::optional(metrics);
  server.grace = std::chrono::seconds(grace_seconds);

  if (const absl::Status status = Serve(engine, server); !status.ok()) {
    Log(Severity::kError, "start_failed", {{"error", std::string(status.message())}});
    return 1;
  }
  Log(Severity::kInfo, "stopped");
  return 0;
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::Main(argc, argv); }
