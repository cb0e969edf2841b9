// What the commands print. Results go to standard output, and progress to standard error.

#ifndef SNAPGRAPH_CLIENT_CLI_OUTPUT_OUTPUT_H_
#define SNAPGRAPH_CLIENT_CLI_OUTPUT_OUTPUT_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "snapgraph/v1/snapgraph.pb.h"

namespace snapgraph::cli {

using Json = nlohmann::ordered_json;

Json ToJson(const v1::Graph& graph);

Json ToJson(const google::protobuf::RepeatedPtrField<v1::ScoredNode>& nodes);
Json ToJson(const google::protobuf::RepeatedPtrField<std::string>& keys);

Json ToJson(const google::protobuf::Map<std::string, double>& numbers);  // In order of name.

// As --set takes them.
std::string FormatSettings(const google::protobuf::Map<std::string, double>& settings);

// Adds how many rows were skipped, in all and by cause.
void AddSkipped(const std::map<std::string, uint64_t>& by_cause, Json& object);
// The same in words, or nothing if there are none.
void PrintSkipped(const std::map<std::string, uint64_t>& by_cause);

// Says on standard error that these were passed over, if there are any.
void WarnOfUnknown(std::string_view noun,
                   const google::protobuf::RepeatedPtrField<std::string>& keys);

// Counts the keys that a graph or a model lacks, so that a command can answer the rest before it
// fails.
class MissingKeys {
 public:
  void Add(std::string_view key, bool newer_than_model = false) {
    Group& group = newer_than_model ? newer_ : unknown_;
    if (group.count++ == 0) group.first = key;
  }

  uint64_t count() const { return unknown_.count + newer_.count; }

  // NOT_FOUND, unless there are none.
  absl::Status Check(std::string_view graph) const;

 private:
  struct Group {
    uint64_t count = 0;
    std::string first;
  };

  Group unknown_;
  Group newer_;
};

void PrintLine(std::string_view line);

// Aligns the columns. Control characters in the cells are escaped.
void PrintTable(const std::vector<std::vector<std::string>>& rows);

// "1 node", "2 nodes".
std::string Count(uint64_t count, std::string_view noun);

// A line that shows how far a long command has come. It is drawn only on a terminal, and wiped at
// the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string noun = "");
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  void Update(uint64_t done, std::optional<double> fraction);
  void Update(std::string_view text, std::optional<double> fraction);

 private:
  bool IsDue() const;

  const std::string noun_;
  const bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point last_drawn_ = std::chrono::steady_clock::now();
};

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_OUTPUT_OUTPUT_H_
