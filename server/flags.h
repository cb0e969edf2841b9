#ifndef SNAPGRAPH_SERVER_FLAGS_H_
#define SNAPGRAPH_SERVER_FLAGS_H_

#include <chrono>
#include <optional>
#include <string>
#include <variant>

#include "server/runtime/engine.h"
#include "server/server.h"

namespace snapgraph {

// Nothing here has been read or checked yet.
struct KafkaFlags {
  std::optional<std::string> log;
  std::optional<std::string> log_properties;
  std::optional<std::string> peer;
  std::optional<std::string> name;
  std::optional<std::string> feed_brokers;
  std::optional<std::string> feed_properties;
};

struct Settings {
  EngineOptions engine;
  ServerOptions server;
  KafkaFlags kafka;
  bool leave_cluster = false;
  bool is_temporary = false;
  std::optional<int> parent;           // A process id.
  std::chrono::seconds drain{0};       // From reporting unready to refusing calls.
  std::optional<std::string> restore;  // A backup's id, or "latest".
};

// From the command line, and for each flag that it lacks from the environment. After help or a
// mistake, which it has printed, it returns the program's exit status instead.
std::variant<Settings, int> ParseFlags(int argc, char** argv);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_FLAGS_H_
