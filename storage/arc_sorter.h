#ifndef SNAPGRAPH_STORAGE_ARC_SORTER_H_
#define SNAPGRAPH_STORAGE_ARC_SORTER_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "graph/node.h"

namespace snapgraph {

// One direction of an edge. Read as a little-endian 128-bit integer, it sorts by source, then
// target, then weight, because positive floats order as their bits do.
struct alignas(16) Arc {
  static Arc Of(NodeId source, NodeId target, float weight) { return {weight, 0, target, source}; }

  float weight = 0;
  uint32_t padding = 0;
  NodeId target = 0;
  NodeId source = 0;
};

// An external merge sort: it holds `memory_bytes` of arcs, and beyond that spills sorted runs to
// one file, which is unlinked as soon as it is open. One thread at a time.
class ArcSorter {
 public:
  ArcSorter(size_t memory_bytes, std::filesystem::path spill_path);

  absl::Status Add(const Arc& arc) {
    arcs_.push_back(arc);
    return arcs_.size() < run_length_ ? absl::OkStatus() : Spill();
  }

  // Hands over all arcs in ascending order, some thousands at a time. Call it once.
  absl::Status Drain(absl::FunctionRef<absl::Status(std::span<const Arc>)> consume);

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  absl::Status Spill();
  absl::Status Merge(absl::FunctionRef<absl::Status(std::span<const Arc>)> consume);

  const size_t run_length_;
  const std::filesystem::path spill_path_;
  std::vector<Arc> arcs_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  uint64_t spilled_ = 0;  // Arcs in the file. Every run but the last has run_length_.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_ARC_SORTER_H_
