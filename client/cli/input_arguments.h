// Arguments that name a command's input, and say how to read it. The objects that they are stored
// in must outlive the parsing of the command line.

#ifndef SNAPGRAPH_CLIENT_CLI_INPUT_ARGUMENTS_H_
#define SNAPGRAPH_CLIENT_CLI_INPUT_ARGUMENTS_H_

#include <CLI/CLI.hpp>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/tables/table_sample.h"
#include "google/protobuf/repeated_ptr_field.h"

namespace snapgraph::cli {

// What messages call the file.
inline std::string NameOf(const std::string& path) {
  return path == "-" ? "standard input" : Printable(path);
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

// The options for a log of events, but for --event-weights.
void AddLogOptions(CLI::App& command, EdgeListOptions& file, const std::string& time_help,
                   const std::string& event_help);

// --drop-columns takes places from 1, or "none". `dropped` gets them from 0.
void AddDropColumns(CLI::App& command, std::optional<std::vector<size_t>>& dropped,
                    const std::string& help);

// Keys on the command line, or in the file that --each names.
struct KeyArguments {
  void AddTo(CLI::App& command, const std::string& name, const std::string& help,
             const std::string& each_help);

  // INVALID_ARGUMENT unless just one of the two is given.
  absl::Status ForEach(absl::FunctionRef<absl::Status(std::string_view)> visit) const;
  absl::StatusOr<std::vector<std::string>> ReadAll() const;

  // Fills `batch` with up to `most` keys that fit a request, and calls `send`, as often as need be.
  absl::Status SendInBatches(google::protobuf::RepeatedPtrField<std::string>& batch, int most,
                             absl::FunctionRef<absl::Status()> send) const;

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

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_INPUT_ARGUMENTS_H_
