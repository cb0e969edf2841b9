// What the commands print. Results go to standard output, and progress to standard error.

#ifndef SNAPGRAPH_CLIENT_CLI_OUTPUT_H_
#define SNAPGRAPH_CLIENT_CLI_OUTPUT_H_

#include <chrono>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::cli {

using Json = nlohmann::ordered_json;

Json ToJson(const v1::Graph& graph);

void PrintLine(std::string_view line);

// Aligns the columns. Control characters in the cells are escaped.
void PrintTable(const std::vector<std::vector<std::string>>& rows);

// "1 node", "2 nodes".
std::string Count(uint64_t count, std::string_view noun);

// A line that shows how far a long command has come. It is drawn only on a terminal, and wiped at
// the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string noun);
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  void Update(uint64_t done, std::optional<double> fraction);

 private:
  const std::string noun_;
  const bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point last_drawn_ = std::chrono::steady_clock::now();
};

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_OUTPUT_H_
