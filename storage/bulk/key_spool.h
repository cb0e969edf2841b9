#ifndef SNAPGRAPH_STORAGE_BULK_KEY_SPOOL_H_
#define SNAPGRAPH_STORAGE_BULK_KEY_SPOOL_H_

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "graph/node.h"
#include "storage/bulk/scratch_file.h"

namespace snapgraph {

// An import's keys as they came, kept until they have their ids. Each takes 2 bytes of memory, and
// 66 during the replay, whatever its length. One thread at a time.
class KeySpool {
 public:
  explicit KeySpool(std::filesystem::path path) : file_(std::move(path)) {}

  absl::Status Add(std::string_view key) {
    lengths_.push_back(static_cast<uint16_t>(key.size()));
    return file_.Append(std::as_bytes(std::span(key)));
  }

  // Visits the keys by ascending id. `ids` has one for each key, in the order in which they came.
  absl::Status Replay(std::span<const NodeId> ids,
                      absl::FunctionRef<absl::Status(NodeId, std::string_view)> visit) const;

 private:
  absl::Status Gather(std::span<const NodeId> ids, std::span<const uint64_t> starts, size_t first,
                      size_t end, char* text) const;

  ScratchFile file_;
  std::vector<uint16_t> lengths_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_KEY_SPOOL_H_
