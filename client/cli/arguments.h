// Arguments that several commands take, and that set a request's fields. The request must outlive
// the parsing of the command line.

#ifndef SNAPGRAPH_CLIENT_CLI_ARGUMENTS_H_
#define SNAPGRAPH_CLIENT_CLI_ARGUMENTS_H_

#include <CLI/CLI.hpp>
#include <charconv>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/events.h"
#include "base/status.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::cli {

// CLI11's own conversion reads 010 as octal, and lets -1 wrap around.
template <class Value>
Value ParseArgument(const std::string& name, const std::string& text) {
  Value value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size())
    throw CLI::ConversionError(text, name);
  return value;
}

// A numeric option that sets a field of a request only if it is given, so defaults stay with the
// server.
template <class Message, class Value>
CLI::Option* AddField(CLI::App& command, const std::string& name, Message& message,
                      void (Message::*set)(Value), const std::string& help) {
  const auto parse = [&message, set, name](const std::string& text) {
    (message.*set)(ParseArgument<Value>(name, text));
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("NUMBER");
}

template <class Message, class Enum>
CLI::Option* AddChoice(CLI::App& command, const std::string& name, Message& message,
                       void (Message::*set)(Enum), const std::map<std::string, Enum>& choices,
                       const std::string& help) {
  const auto choose = [&message, set, choices](const std::string& choice) {
    (message.*set)(choices.at(choice));
  };
  return command.add_option_function<std::string>(name, choose, help)
      ->check(CLI::IsMember(choices));
}

template <class Message>
void AddFlag(CLI::App& command, const std::string& name, Message& message,
             void (Message::*set)(bool), const std::string& help) {
  command.add_flag_callback(name, [&message, set] { (message.*set)(true); }, help);
}

template <class Message>
void AddPushOptions(CLI::App& command, Message& message, const std::string& default_alpha,
                    const std::string& default_direction) {
  AddField(command, "--alpha", message, &Message::set_alpha,
           "The restart probability [" + default_alpha + "]");
  AddField(command, "--epsilon", message, &Message::set_epsilon,
           "Smaller is slower and more exact [1e-5]");
  AddChoice(command, "--direction", message, &Message::set_direction,
            {{"out", v1::DIRECTION_OUT}, {"in", v1::DIRECTION_IN}, {"both", v1::DIRECTION_BOTH}},
            "Which way to walk a directed graph's edges [" + default_direction + "]");
}

// An option whose text `parse` reads. Its error becomes a usage error.
CLI::Option* AddParsed(CLI::App& command, const std::string& name, const std::string& help,
                       std::function<absl::Status(const std::string&)> parse);

// `duration` is asked for its message only if the option is given. "forever" is 0, where allowed.
void AddDuration(CLI::App& command, const std::string& name, const std::string& help,
                 std::function<google::protobuf::Duration*()> duration);

void AddEventWeights(CLI::App& command, google::protobuf::RepeatedPtrField<v1::EventType>& types);
std::vector<EventType> EventTypesOf(const v1::Graph& graph);

// --set NAME=NUMBER,...
void AddSettings(CLI::App& command, google::protobuf::Map<std::string, double>& settings,
                 const std::string& help);

void AddGraph(CLI::App& command, std::string& graph);
CLI::Option* AddModel(CLI::App& command, std::string& model, const std::string& help);
void AddEmbedOptions(CLI::App& command, v1::EmbedOptions& options);

void AddSignatureOptions(CLI::App& command, v1::SignatureOptions& options);

template <class Message>
void AddMetric(CLI::App& command, Message& message) {
  AddChoice(
      command, "--metric", message, &Message::set_metric,
      {{"euclidean", v1::METRIC_EUCLIDEAN}, {"gromov-wasserstein", v1::METRIC_GROMOV_WASSERSTEIN}},
      "The distance between signatures [euclidean]");
}

void AddWeights(CLI::App& command, std::vector<double>& weights);

// `weights` has one for each key, or none.
absl::Status FillSeeds(std::span<const std::string> keys, std::span<const double> weights,
                       google::protobuf::RepeatedPtrField<v1::Seed>& seeds);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_ARGUMENTS_H_
