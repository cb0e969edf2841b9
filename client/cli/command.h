// The commands of the `snapgraph` program.

#ifndef SNAPGRAPH_CLIENT_CLI_COMMAND_H_
#define SNAPGRAPH_CLIENT_CLI_COMMAND_H_

#include <CLI/CLI.hpp>
#include <charconv>
#include <functional>
#include <string>

#include "base/status.h"
#include "client/cpp/client.h"

namespace snapgraph::cli {

struct Session {
  Client client;
  bool json = false;
};

// Declaring a command adds its arguments to a subcommand, and returns what to run if it is chosen.
using Action = std::function<absl::Status(const Session&)>;

Action DeclareImport(CLI::App& command);
Action DeclareInfo(CLI::App& command);
Action DeclareList(CLI::App& command);
Action DeclareDrop(CLI::App& command);
Action DeclarePageRank(CLI::App& command);
Action DeclareEmbed(CLI::App& command);
Action DeclareDescribe(CLI::App& command);
Action DeclareCompare(CLI::App& command);

// A numeric option that sets a field of a request only if it is given, so defaults stay with the
// server.
template <class Message, class Value>
CLI::Option* AddField(CLI::App& command, const std::string& name, Message& message,
                      void (Message::*set)(Value), const std::string& help) {
  // CLI11's own conversion reads 010 as octal, and lets -1 wrap around.
  const auto parse = [&message, set, name](const std::string& text) {
    Value value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
      throw CLI::ConversionError(text, name);
    (message.*set)(value);
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("NUMBER");
}

template <class Message>
void AddPushOptions(CLI::App& command, Message& message) {
  AddField(command, "--alpha", message, &Message::set_alpha, "The restart probability [0.15]");
  AddField(command, "--epsilon", message, &Message::set_epsilon,
           "Smaller is slower and more exact [1e-5]");
}

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMAND_H_
