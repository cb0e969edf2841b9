#ifndef SNAPGRAPH_SERVER_REPLICATION_TRANSFERS_H_
#define SNAPGRAPH_SERVER_REPLICATION_TRANSFERS_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "storage/cluster.pb.h"
#include "storage/store.h"

namespace snapgraph {

// The checksum of a transfer's chunks so far, after this one. It begins at 0.
uint64_t ExtendChecksum(uint64_t checksum, const records::LogRecord::Chunk& chunk);

// What the sender of an abandoned transfer is told.
absl::Status TransferAbandoned();

// Puts together what arrives in chunks: an import's or a column's data, or a large entry. Errors
// are this server's own. One thread at a time, except for Offer() and Withdraw().
class Transfers {
 public:
  using Key = std::pair<uint64_t, uint64_t>;  // The sender, and its number for the transfer.

  Transfers(Store& store, uint64_t self) : store_(store), self_(self) {}

  // Brackets the sending of a transfer of this server's, which has any build already.
  void Offer(uint64_t number, std::shared_ptr<const Build> build);
  void Withdraw(uint64_t number);

  // Ignores a repeated chunk. Returns false if the transfer was abandoned.
  absl::StatusOr<bool> Add(uint64_t sender, const records::LogRecord::Chunk& chunk);

  // Call it with each batch. A column on its way leaves out the nodes that are removed meanwhile.
  absl::Status NoteRemovals(const records::LogEntry& entry);

  // Ends the change's transfer. Absent if that was abandoned, or does not match its checksum.
  absl::StatusOr<std::optional<StagedEntry>> Close(uint64_t sender,
                                                   records::LogRecord::Change& change);

  void Abandon(const Key& key) { open_.erase(key); }
  void Clear() { open_.clear(); }
  bool empty() const { return open_.empty(); }

  // Those whose senders have gone, or have given up.
  std::vector<Key> Orphans(absl::FunctionRef<bool(uint64_t)> is_live) const;

 private:
  struct Transfer {
    std::shared_ptr<const Database::View> view;  // Makes a later purge wait for its files.
    uint64_t chunks = 0;
    uint64_t checksum = 0;
    // Neither is set if the store has switched the build in before a restart.
    std::shared_ptr<const Build> offered;
    std::unique_ptr<BuildReceiver> receiver;
    std::string entry;
    std::string column_of;
    std::vector<std::string> removed;
  };

  absl::Status Begin(const Key& key, const records::LogRecord::Chunk& chunk);

  Store& store_;
  const uint64_t self_;
  std::map<Key, Transfer> open_;
  mutable std::mutex mutex_;
  std::map<uint64_t, std::shared_ptr<const Build>> offers_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_TRANSFERS_H_
