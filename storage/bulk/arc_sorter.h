#ifndef SNAPGRAPH_STORAGE_BULK_ARC_SORTER_H_
#define SNAPGRAPH_STORAGE_BULK_ARC_SORTER_H_

#include <bit>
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
#include "base/zeroed_memory.h"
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

// An external merge sort: it holds up to `memory_bytes` of arcs, and beyond that spills sorted runs
// to one file, which is unlinked as soon as it is open. An arc takes 8 bytes until one comes whose
// weight is not 1, and 16 from then on. One thread at a time.
class ArcSorter {
 public:
  using Consumer = absl::FunctionRef<absl::Status(std::span<const Arc>)>;

  static constexpr size_t kGrowth = 8;  // Its memory grows by this factor at a time.

  ArcSorter(size_t memory_bytes, std::filesystem::path spill_path);

  absl::Status Add(const Arc& arc) {
    if (arc.weight != 1 && !wide_) SG_RETURN_IF_ERROR(Widen());
    if (wide_) words_[used_++] = std::bit_cast<uint32_t>(arc.weight);
    words_[used_++] = uint64_t{arc.source} << 32 | arc.target;
    return used_ < capacity_ ? absl::OkStatus() : MakeRoom();
  }

  // Hands over all arcs in ascending order, some thousands at a time. Call it once.
  absl::Status Drain(Consumer consume);

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  // The unread part of a run in the file, in words.
  struct Run {
    uint64_t next = 0;
    uint64_t end = 0;
    bool wide = false;
    std::vector<Arc> buffer;
    size_t taken = 0;
  };

  absl::Status MakeRoom();
  absl::Status Widen();
  void Sort();
  absl::Status Spill();
  absl::Status Refill(Run& run);
  absl::Status Merge(Consumer consume);

  const size_t max_capacity_;  // In words, like capacity_ and used_.
  size_t capacity_;
  const std::filesystem::path spill_path_;
  ZeroedArray<uint64_t> words_;
  size_t used_ = 0;
  bool wide_ = false;
  std::unique_ptr<std::FILE, CloseFile> file_;
  std::vector<Run> runs_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_ARC_SORTER_H_
