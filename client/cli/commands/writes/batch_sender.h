#ifndef SNAPGRAPH_CLIENT_CLI_COMMANDS_WRITES_BATCH_SENDER_H_
#define SNAPGRAPH_CLIENT_CLI_COMMANDS_WRITES_BATCH_SENDER_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "client/cli/command.h"

namespace snapgraph::cli {

// Sends a command's mutations in batches, and sums up what they did.
class BatchSender {
 public:
  // Batches are numbered after `request_id`, unless it is empty. The session must outlive this.
  BatchSender(const Session& session, const std::string& graph, std::string request_id);

  void AllowKeysWithoutKind() { batch_.set_allow_keys_without_kind(true); }

  // For the summary.
  void SetSkipped(std::map<std::string, uint64_t> by_cause) { skipped_ = std::move(by_cause); }

  // Sends the batch once it is full.
  absl::Status Add(v1::Mutation mutation);

  absl::Status Flush();

  // Sends the rest and prints the summary if `status` is OK. Otherwise it adds to the error how
  // much was applied.
  absl::Status Finish(absl::Status status);

  uint64_t applied() const { return applied_; }

 private:
  void PrintSummary() const;

  const Session& session_;
  const std::string request_id_;
  std::unique_ptr<Client::WriteStream> stream_;
  v1::WriteRequest batch_;
  size_t bytes_ = 0;
  uint64_t batches_ = 0;
  uint64_t applied_ = 0;
  uint64_t unconfirmed_ = 0;  // Sent, but neither acknowledged nor refused.
  v1::WriteResponse total_;
  std::map<std::string, uint64_t> skipped_;
};

}  // namespace snapgraph::cli

#endif  // SNAPGRAPH_CLIENT_CLI_COMMANDS_WRITES_BATCH_SENDER_H_
