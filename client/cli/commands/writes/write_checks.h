// What the write commands check before they send anything.

#ifndef SNAPGRAPH_CLIENT_CLI_COMMANDS_WRITES_WRITE_CHECKS_H_
#define SNAPGRAPH_CLIENT_CLI_COMMANDS_WRITES_WRITE_CHECKS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/node_kind.h"
#include "client/cli/command.h"

namespace snapgraph::cli {

// The arguments that every write command takes.
struct WriteTarget {
  void AddTo(CLI::App& command);

  std::string graph;
  std::string request_id;
};

// The server's rules for a graph's keys. The server checks one batch at a time, so a bad key near
// the end of a long input would leave it half applied. The command therefore checks all keys first.
struct KeyRules {
  // `given` is --kinds, and is empty for "none". Each of its kinds must be one of the graph's.
  static absl::StatusOr<KeyRules> For(const Client& client, const std::string& name,
                                      const std::optional<std::vector<std::string>>& given);

  absl::Status operator()(std::string_view key) const;

  KindCheck kinds;
  v1::Graph graph;
  bool allow_keys_without_kind = false;

  // Only a graph's first edges are checked, as an import's are. Later ones are too biased a sample.
  bool check_numbering = false;
};

// NOT_FOUND if the graph lacks one of the keys. The server accepts the removal of an unknown node,
// but a key that a person typed is then probably misspelt. With a request id nothing is checked,
// since the command may be the retry of a removal that worked.
absl::Status CheckKnown(const Client& client, const WriteTarget& target,
                        std::span<const std::string> keys);

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMANDS_WRITES_WRITE_CHECKS_H_
