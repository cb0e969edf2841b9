#ifndef SNAPGRAPH_CLIENT_CLI_COMMANDS_DROP_COLUMNS_H_
#define SNAPGRAPH_CLIENT_CLI_COMMANDS_DROP_COLUMNS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "client/cli/arguments.h"

namespace snapgraph::cli {

// --drop-columns takes places from 1, or "none". `dropped` gets them from 0.
inline void AddDropColumns(CLI::App& command, std::optional<std::vector<size_t>>& dropped,
                           const std::string& help) {
  const auto parse = [&dropped](const std::string& list) {
    dropped.emplace();
    if (list == "none") return;
    for (const std::string& place : std::vector<std::string>(absl::StrSplit(list, ','))) {
      dropped->push_back(ParseArgument<size_t>("--drop-columns", place) - 1);
      if (place == "0") throw CLI::ValidationError("--drop-columns", "columns count from 1");
    }
  };
  command.add_option_function<std::string>("--drop-columns", parse, help);
}

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMANDS_DROP_COLUMNS_H_
