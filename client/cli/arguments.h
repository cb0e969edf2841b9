// Arguments that several commands take. What they are stored in must outlive the parse.

#ifndef SNAPGRAPH_CLIENT_CLI_ARGUMENTS_H_
#define SNAPGRAPH_CLIENT_CLI_ARGUMENTS_H_

#include <CLI/CLI.hpp>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/tables/table_sample.h"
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

// The options that every reader of delimited text takes.
template <class Options>
void AddTextOptions(CLI::App& command, Options& file) {
  using Text = const std::string&;
  command.add_option_function<std::string>(
      "--separator", [&file](Text name) { file.separator = SeparatorNamed(name); },
      "tab, comma, semicolon, pipe, blank, or the text itself");
  command.add_flag_function(
      "--header,!--no-header", [&file](int64_t sign) { file.has_header = sign > 0; },
      "Whether the first row names the columns");
  command.add_option("--skip", file.skip_lines, "Lines to pass over at the top")
      ->check(CLI::Range(0, 10000));
  command
      .add_option_function<std::string>(
          "--decimal",
          [&file](Text mark) {
            file.decimal_mark = mark == "comma" ? DecimalMark::kComma : DecimalMark::kPoint;
          },
          "The numbers' decimal mark")
      ->check(CLI::IsMember({"point", "comma"}));
  command.add_option("--encoding", file.encoding, "For a file without a byte-order mark [UTF-8]");
}

// --kinds, and the options that say how an edge list is laid out.
void AddFileOptions(CLI::App& command, EdgeListOptions& file);

// Keys on the command line, or in the file that --each names.
struct KeyArguments {
  void AddTo(CLI::App& command, const std::string& name, const std::string& help,
             const std::string& each_help);

  // INVALID_ARGUMENT unless just one of the two is given.
  absl::Status ForEach(absl::FunctionRef<absl::Status(std::string_view)> visit) const;
  absl::StatusOr<std::vector<std::string>> ReadAll() const;

  std::vector<std::string> keys;
  std::optional<std::string> each;
  std::string encoding = "UTF-8";
};

// Two keys on the command line, or an edge list.
struct PairArguments {
  void AddTo(CLI::App& command);

  // The two keys, with the prefixes that --kinds asks for. Requires `second`.
  absl::StatusOr<std::array<std::string, 2>> Keys() const;

  std::string first;  // A file's path, if there is no second.
  std::optional<std::string> second;
  EdgeListOptions file;
};

void AddWeights(CLI::App& command, std::vector<double>& weights);

// `weights` has one for each key, or none.
absl::Status FillSeeds(std::span<const std::string> keys, std::span<const double> weights,
                       google::protobuf::RepeatedPtrField<v1::Seed>& seeds);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_ARGUMENTS_H_
