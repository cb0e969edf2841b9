#include "storage/arc_sorter.h"

#include <hwy/contrib/sort/vqsort.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <functional>
#include <queue>

namespace snapgraph {
namespace {

constexpr size_t kBatchArcs = 8192;

void Sort(std::vector<Arc>& arcs) {
  static_assert(sizeof(Arc) == sizeof(hwy::uint128_t));
  hwy::Sorter()(reinterpret_cast<hwy::uint128_t*>(arcs.data()), arcs.size(), hwy::SortAscending());
}

absl::Status SpillFailure() {
  return Error(errno == ENOSPC ? absl::StatusCode::kResourceExhausted : absl::StatusCode::kInternal,
               "cannot sort the import on the store's disk: %s; it needs 32 bytes an edge",
               std::strerror(errno));
}

// The unread part of one run.
struct Run {
  uint64_t next = 0;  // In the file, in arcs.
  uint64_t end = 0;
  std::vector<Arc> buffer;
  size_t taken = 0;
};

}  // namespace

ArcSorter::ArcSorter(size_t memory_bytes, std::filesystem::path spill_path)
    : run_length_(std::bit_floor(std::max<size_t>(memory_bytes / sizeof(Arc), 2))),
      spill_path_(std::move(spill_path)) {}

absl::Status ArcSorter::Spill() {
  if (!file_) {
    file_.reset(std::fopen(spill_path_.c_str(), "w+bx"));
    if (!file_ || unlink(spill_path_.c_str()) != 0) return SpillFailure();
  }
  Sort(arcs_);
  if (std::fwrite(arcs_.data(), sizeof(Arc), arcs_.size(), file_.get()) != arcs_.size() ||
      std::fflush(file_.get()) != 0) {
    return SpillFailure();
  }
  spilled_ += arcs_.size();
  arcs_.clear();
  return absl::OkStatus();
}

absl::Status ArcSorter::Drain(absl::FunctionRef<absl::Status(std::span<const Arc>)> consume) {
  if (file_) {
    SG_RETURN_IF_ERROR(Spill());
    arcs_.shrink_to_fit();
    return Merge(consume);
  }
  std::vector<Arc> arcs = std::move(arcs_);
  Sort(arcs);
  for (size_t i = 0; i < arcs.size(); i += kBatchArcs) {
    SG_RETURN_IF_ERROR(consume(std::span(arcs).subspan(i, std::min(kBatchArcs, arcs.size() - i))));
  }
  return absl::OkStatus();
}

absl::Status ArcSorter::Merge(absl::FunctionRef<absl::Status(std::span<const Arc>)> consume) {
  std::vector<Run> runs;
  for (uint64_t begin = 0; begin < spilled_; begin += run_length_) {
    runs.push_back({begin, std::min<uint64_t>(begin + run_length_, spilled_), {}, 0});
  }
  using Head = std::pair<__uint128_t, Run*>;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  const auto advance = [&](Run& run) {
    if (run.taken == run.buffer.size()) {
      if (run.next == run.end) return absl::OkStatus();
      run.buffer.resize(std::min<uint64_t>(kBatchArcs, run.end - run.next));
      if (fseeko(file_.get(), static_cast<off_t>(run.next * sizeof(Arc)), SEEK_SET) != 0 ||
          std::fread(run.buffer.data(), sizeof(Arc), run.buffer.size(), file_.get()) !=
              run.buffer.size()) {
        return absl::InternalError("cannot read back the import's sorted edges");
      }
      run.next += run.buffer.size();
      run.taken = 0;
    }
    heads.emplace(std::bit_cast<__uint128_t>(run.buffer[run.taken++]), &run);
    return absl::OkStatus();
  };

  for (Run& run : runs) SG_RETURN_IF_ERROR(advance(run));
  std::vector<Arc> batch;
  while (!heads.empty()) {
    const auto [bits, run] = heads.top();
    heads.pop();
    batch.push_back(std::bit_cast<Arc>(bits));
    SG_RETURN_IF_ERROR(advance(*run));
    if (batch.size() == kBatchArcs || heads.empty()) {
      SG_RETURN_IF_ERROR(consume(batch));
      batch.clear();
    }
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
