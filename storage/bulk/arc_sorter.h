#ifndef SNAPGRAPH_STORAGE_BULK_ARC_SORTER_H_
#define SNAPGRAPH_STORAGE_BULK_ARC_SORTER_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "base/zeroed_memory.h"
#include "graph/edge.h"
#include "graph/node.h"
#include "storage/bulk/scratch_file.h"

namespace snapgraph {

// One direction of an edge, with its weight or its stamp. Read as a little-endian 128-bit integer,
// it sorts by source, then target, and then by weight, because positive floats order as their bits
// do. Stamps come after the weights.
struct alignas(16) Arc {
  static Arc Of(NodeId source, NodeId target, float weight) {
    return {std::bit_cast<uint32_t>(weight), target, source};
  }
  // Most timed edges weigh 1, and then need no second arc.
  static Arc Of(NodeId source, NodeId target, EdgeStamp stamp, bool weighs_one) {
    const auto time = static_cast<uint64_t>(stamp.time() + kTimeBias);
    return {kIsStamp | (weighs_one ? kWeighsOne : 0) | time << 16 | stamp.events(), target, source};
  }

  bool is_stamp() const { return (payload & kIsStamp) != 0; }
  float weight() const {
    if (is_stamp()) return (payload & kWeighsOne) != 0 ? 1.0F : 0.0F;
    return std::bit_cast<float>(static_cast<uint32_t>(payload));
  }
  EdgeStamp stamp() const {
    return {static_cast<int64_t>((payload & (kWeighsOne - 1)) >> 16) - kTimeBias,
            static_cast<EventSet>(payload)};
  }

  static constexpr uint64_t kIsStamp = uint64_t{1} << 63;
  static constexpr uint64_t kWeighsOne = uint64_t{1} << 62;
  static constexpr int64_t kTimeBias = int64_t{1} << 45;  // Over 1,100 years.

  uint64_t payload = 0;
  NodeId target = 0;
  NodeId source = 0;
};

// An external merge sort: it holds up to `memory_bytes` of arcs, and beyond that spills sorted runs
// to a file. An arc takes 8 bytes until one comes with a stamp or a weight other than 1, and 16
// from then on. One thread at a time.
class ArcSorter {
 public:
  using Consumer = absl::FunctionRef<absl::Status(std::span<const Arc>)>;

  static constexpr size_t kGrowth = 8;  // Its memory grows by this factor at a time.

  ArcSorter(size_t memory_bytes, std::filesystem::path spill_path);

  absl::Status Add(const Arc& arc) {
    if (arc.payload != std::bit_cast<uint32_t>(1.0F) && !wide_) SG_RETURN_IF_ERROR(Widen());
    if (wide_) words_[used_++] = arc.payload;
    words_[used_++] = uint64_t{arc.source} << 32 | arc.target;
    return used_ < capacity_ ? absl::OkStatus() : MakeRoom();
  }

  // Hands over all arcs in ascending order, some thousands at a time. Call it once.
  absl::Status Drain(Consumer consume);

 private:
  // The unread part of a run in the file, in words.
  struct Run {
    uint64_t next = 0;
    uint64_t end = 0;
    bool wide = false;
    std::vector<uint64_t> buffer;  // In the width that the sorter has at the end.
    size_t taken = 0;
  };

  absl::Status MakeRoom();
  absl::Status Widen();
  void Sort(std::span<uint64_t> words) const;
  absl::Status HandOver(std::span<const uint64_t> words, Consumer consume) const;
  absl::Status Spill();
  absl::Status Refill(Run& run, size_t words) const;
  template <class Key>
  absl::Status Merge(Consumer consume);

  const size_t max_capacity_;  // In words, like capacity_ and used_.
  size_t capacity_;
  ZeroedArray<uint64_t> words_;
  size_t used_ = 0;
  bool wide_ = false;
  ScratchFile file_;
  std::vector<Run> runs_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_BULK_ARC_SORTER_H_
