#include "server/flags.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdint>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/machine.h"
#include "server/grpc/grpc_server.h"

namespace snapgraph {
namespace {

constexpr uint64_t kMebibyte = uint64_t{1} << 20;

// Divides the memory, so that the defaults together fit a small container too.
void DivideMemory(const CLI::App& app, Settings& settings) {
  const uint64_t memory = settings.engine.process_bytes;
  EngineOptions& engine = settings.engine;
  AdmissionLimits& limits = settings.server.limits;
  const auto set_default = [&](const char* flag, uint64_t& value, uint64_t most) {
    if (app.count(flag) == 0) value = std::min(value, most);
  };
  set_default("--cache-mb", engine.store.cache_bytes, memory / 4);
  set_default("--write-buffer-mb", engine.store.buffer_bytes, memory / 24);
  set_default("--work-mb", engine.work_bytes, memory / 2);
  set_default("--request-mb", limits.request_bytes, memory / 16);
  set_default("--max-import-nodes", engine.store.max_import_nodes, memory / 128);
  // Half of the descriptors stay free for the store's files.
  set_default("--max-connections", limits.connections,
              std::min(memory / (2 * kMebibyte), OpenFileLimit() / 2));
  engine.store.sort_bytes = std::min(engine.store.sort_bytes, memory / 32);

  // RocksDB's memtables, the threads' stacks and the program itself.
  constexpr uint64_t kFixedBytes = 192 * kMebibyte;
  const uint64_t set_aside = engine.store.cache_bytes + engine.store.buffer_bytes / 2 * 3 +
                             TransportBytes(limits) + kFixedBytes;
  engine.shared_bytes = std::max(memory - std::min(set_aside, memory), memory / 8 * 3);
  // Whoever asks for more room for work gets it, beside the eighth that is kept for small work.
  if (app.count("--work-mb") > 0)
    engine.shared_bytes = std::max(engine.shared_bytes, engine.work_bytes / 7 * 8);
}

// A flag for a whole number of `unit`s, read as decimal whatever its leading zeros.
template <class Value>
void AddNumber(CLI::App& app, const std::string& name, Value& value,
               std::type_identity_t<Value> unit, int64_t least, int64_t most,
               const std::string& help) {
  const auto set = [&value, name, unit, least, most](const std::string& text) {
    int64_t number = 0;
    if (!absl::SimpleAtoi(text, &number) || number < least || number > most)
      throw CLI::ValidationError(name,
                                 absl::StrFormat("give a whole number from %d to %d", least, most));
    value = unit * number;
  };
  app.add_option_function<std::string>(name, set, help)
      ->type_name("NUMBER")
      ->default_str(std::to_string(value / unit));
}

std::string CheckPath(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

void AddStoreFlags(CLI::App& app, Settings& settings) {
  EngineOptions& engine = settings.engine;
  using Text = const std::string&;
  app.add_option_function<std::string>(
         "--data", [&](Text path) { engine.store.directory = path; },
         "The store's directory, which is created if need be")
      ->required()
      ->check(CheckPath);
  // RocksDB opens a backup only by an absolute path.
  CLI::Option* backups =
      app.add_option_function<std::string>(
             "--backups", [&](Text path) { engine.backups = std::filesystem::absolute(path); },
             "The directory for backups")
          ->check(CheckPath);
  app.add_option("--restore", settings.restore,
                 "Restore the backup of this number, or 'latest', into --data, and exit")
      ->needs(backups);
  app.add_flag("--temporary", settings.is_temporary,
               "Begin with an empty --data, and delete it at the end")
      ->excludes("--restore");
  app.add_option("--parent", settings.parent,
                 "Stop once this process, which starts the server, has ended");
  app.add_flag("--read-only", engine.store.read_only, "Serve the store without changing it");
  app.add_flag("--direct-reads", engine.store.direct_reads,
               "Read the store past the kernel's page cache");
}

void AddNetworkFlags(CLI::App& app, ServerOptions& server) {
  using Text = const std::string&;
  const auto add_address = [&](const char* name, std::optional<std::string>& address,
                               const char* help) {
    app.add_option_function<std::string>(
           name,
           [&address](Text text) { address = text == "off" ? std::nullopt : std::optional(text); },
           help)
        ->default_str(address.value_or("off"));
  };
  app.add_option("--listen", server.listen,
                 "HOST:PORT or unix:PATH for gRPC; port 0 picks a free one")
      ->capture_default_str();
  add_address("--http", server.http, "HOST:PORT for JSON over HTTP and the console");
  app.add_option("--http-hosts", server.origins.hosts, "More names that clients may call it by")
      ->delimiter(',');
  app.add_option("--http-origins", server.origins.origins,
                 "Sites whose pages may call it, as in https://shop.example")
      ->delimiter(',');
  add_address("--metrics", server.metrics, "HOST:PORT for Prometheus, or 'off'");
  add_address("--health", server.health, "HOST:PORT for health checks alone, without TLS");
  app.add_option_function<std::string>(
      "--tokens", [&](Text path) { server.tokens = path; },
      "A file of lines such as 'read TOKEN'; SIGHUP reads it again");
  app.add_flag("--allow-anonymous", server.allow_anonymous, "Serve off loopback without tokens");
  const auto add_tls = [&](const char* name, std::string TlsFiles::* path, const char* help) {
    return app
        .add_option_function<std::string>(
            name,
            [&server, path](Text text) {
              (server.tls ? *server.tls : server.tls.emplace()).*path = text;
            },
            help)
        ->check(CheckPath);
  };
  CLI::Option* certificate =
      add_tls("--tls-cert", &TlsFiles::certificate, "Serve TLS with this chain");
  certificate->needs(add_tls("--tls-key", &TlsFiles::key, "Its key")->needs(certificate));
  add_tls("--tls-client-ca", &TlsFiles::client_ca,
          "Require client certificates that this CA signed")
      ->needs(certificate);
}

void AddKafkaFlags(CLI::App& app, Settings& settings) {
  KafkaFlags& kafka = settings.kafka;
  CLI::Option* const read_only = app.get_option("--read-only");
  CLI::Option* const log =
      app.add_option("--log", kafka.log,
                     "Be a member of the cluster whose log is kafka://HOST:PORT[,HOST:PORT]/TOPIC")
          ->excludes(read_only);
  app.add_option("--log-properties", kafka.log_properties,
                 "A file of librdkafka's properties, for TLS and SASL")
      ->needs(log);
  app.add_option("--peer", kafka.peer,
                 "A member to copy the store from, if the log does not reach back far enough")
      ->needs(log);
  app.add_option("--name", kafka.name,
                 "This member's name, which should outlast restarts [HOSTNAME:PORT]");
  app.add_flag("--leave-cluster", settings.leave_cluster,
               "Make the store one that runs alone, and exit; with --log, catch up first")
      ->excludes(read_only, app.get_option("--restore"));
  CLI::Option* const feeds =
      app.add_option("--feed-brokers", kafka.feed_brokers,
                     "HOST:PORT[,HOST:PORT] of the Kafka that has topics of events [the log's]");
  app.add_option("--feed-properties", kafka.feed_properties,
                 "As --log-properties, for those brokers")
      ->needs(feeds);
}

void AddLimitFlags(CLI::App& app, Settings& settings) {
  EngineOptions& engine = settings.engine;
  AdmissionLimits& limits = settings.server.limits;
  constexpr std::chrono::seconds kSecond(1);
  AddNumber(app, "--memory-mb", engine.process_bytes, kMebibyte, 64, 1 << 26,
            "Memory for the whole server; the other limits default to at most a share of it");
  AddNumber(app, "--cache-mb", engine.store.cache_bytes, kMebibyte, 1, 1 << 22,
            "Memory for cached rows, keys and disk blocks");
  AddNumber(app, "--write-buffer-mb", engine.store.buffer_bytes, kMebibyte, 1, 4096,
            "Memory for writes that are in the log and not yet in the rows");
  AddNumber(app, "--work-mb", engine.work_bytes, kMebibyte, 1, 1 << 26,
            "Memory for signatures and jobs together");
  AddNumber(app, "--stream-above-mb", engine.stream_above_bytes, kMebibyte, 0, 1 << 26,
            "A signature that would take more memory streams its graph from the store");
  AddNumber(app, "--request-mb", limits.request_bytes, kMebibyte, 1, 1 << 22,
            "Memory for open calls, with their requests and unsent replies");
  AddNumber(app, "--threads", engine.threads, 1, 1, 1024, "Threads in each worker pool");
  AddNumber(app, "--queue-limit", engine.queue_limit, 1, 1, 1 << 20,
            "Calls that may wait for each pool");
  AddNumber(app, "--max-streams", limits.streams, 1, 1, 1 << 20,
            "Streams that may be open at once");
  AddNumber(app, "--max-connections", limits.connections, 1, 1, 1 << 20,
            "Connections that may be open at once");
  AddNumber(app, "--connection-calls", limits.connection_calls, 1, 1, 1 << 20,
            "Calls that one connection may have open; further ones wait in the client");
  AddNumber(app, "--max-work", engine.max_work, 1, 1, int64_t{1} << 60,
            "Edge visits that one push may make");
  AddNumber(app, "--max-import-nodes", engine.store.max_import_nodes, 1, 1, kMaxNodes,
            "Nodes that one import may have; by default one for each 128 bytes of memory");
  app.get_option("--max-import-nodes")->default_str("");
  AddNumber(app, "--idle-seconds", limits.idle, kSecond, 1, 1 << 24,
            "How long a stream may wait for its client");
  AddNumber(app, "--drain-seconds", settings.drain, kSecond, 0, 86400,
            "How long to serve on after SIGTERM, while reporting unready");
  AddNumber(app, "--grace-seconds", settings.server.grace, kSecond, 0, 86400,
            "How long running calls may then delay the stop");
}

}  // namespace

std::variant<Settings, int> ParseFlags(int argc, char** argv) {
  Settings settings;
  settings.engine.threads = UsableCores();
  CLI::App app("The Snapgraph server.", "snapgraphd");
  AddStoreFlags(app, settings);
  AddNetworkFlags(app, settings.server);
  AddKafkaFlags(app, settings);
  AddLimitFlags(app, settings);
  for (CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    option->envname("SNAPGRAPH_" + absl::AsciiStrToUpper(absl::StrReplaceAll(
                                       option->get_single_name(), {{"-", "_"}})));
  }
  app.set_version_flag("--version", SNAPGRAPH_VERSION);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  DivideMemory(app, settings);
  settings.server.http_threads = std::clamp<size_t>(settings.engine.threads / 2, 1, 16);
  return settings;
}

}  // namespace snapgraph
