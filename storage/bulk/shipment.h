#ifndef SNAPGRAPH_STORAGE_BULK_SHIPMENT_H_
#define SNAPGRAPH_STORAGE_BULK_SHIPMENT_H_

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/memory_budget.h"
#include "storage/commit/apply.h"
#include "storage/kv/database.h"
#include "storage/kv/generations.h"

namespace snapgraph {

// Takes a build from one store to another, as a stream of bytes. Both keep it under the same
// generation, so its keys and values travel as they are.

// Passes the stream to `send`, in pieces of up to `piece_bytes`. There is at least one.
absl::Status ShipBuild(const Database& database, const Build& build, size_t piece_bytes,
                       absl::FunctionRef<absl::Status(std::string_view)> send);

// Writes such a stream into a store, where nothing refers to it yet. One thread at a time, and no
// calls after one has failed.
class BuildReceiver {
 public:
  // ALREADY_EXISTS if the store has that generation.
  static absl::StatusOr<std::unique_ptr<BuildReceiver>> Begin(Database& database,
                                                              Generations& generations,
                                                              MemoryBudget* memory,
                                                              GenerationId id);

  absl::Status Add(std::string_view piece);

  // Makes the data durable, for this entry to switch in. Call it once.
  absl::StatusOr<std::shared_ptr<const Build>> Finish(const records::LogEntry& entry);

 private:
  BuildReceiver(Database& database, MemoryBudget* memory) : database_(database), memory_(memory) {}

  absl::Status AddItem(uint64_t tag, std::string_view key, std::string_view value);

  Database& database_;
  MemoryBudget* const memory_;
  Build build_;
  std::map<Family, std::unique_ptr<Database::Loader>> loaders_;
  std::string unread_;  // The start of an item.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_SHIPMENT_H_
