#include "storage/bulk/arc_sorter.h"

#include <hwy/contrib/sort/vqsort.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <functional>
#include <queue>

namespace snapgraph {
namespace {

constexpr size_t kBatchWords = 8192;
constexpr uint64_t kUnitWeight = std::bit_cast<uint32_t>(1.0F);

void Unpack(std::span<const uint64_t> words, bool wide, std::vector<Arc>& arcs) {
  arcs.resize(words.size() / (wide ? 2 : 1));
  for (size_t i = 0; i < arcs.size(); ++i) {
    arcs[i] = std::bit_cast<Arc>(wide ? std::array{words[2 * i], words[2 * i + 1]}
                                      : std::array{kUnitWeight, words[i]});
  }
}

// Counted down from the most, so that the last step is a whole one too. Each is even.
size_t CapacityAfter(size_t capacity, size_t most) {
  const auto smaller = [](size_t words) { return words / ArcSorter::kGrowth / 2 * 2; };
  size_t next = most;
  while (smaller(next) > std::max<size_t>(capacity, kBatchWords)) next = smaller(next);
  return next;
}

absl::Status SpillFailure() {
  return Error(errno == ENOSPC ? absl::StatusCode::kResourceExhausted : absl::StatusCode::kInternal,
               "cannot sort the import on the store's disk: %s; it needs up to 64 bytes an edge",
               std::strerror(errno));
}

}  // namespace

ArcSorter::ArcSorter(size_t memory_bytes, std::filesystem::path spill_path)
    : max_capacity_(2 * std::max<size_t>(memory_bytes / sizeof(Arc), 1)),
      capacity_(CapacityAfter(0, max_capacity_)),
      spill_path_(std::move(spill_path)),
      words_(MakeZeroedArray<uint64_t>(capacity_)) {}

absl::Status ArcSorter::MakeRoom() {
  if (capacity_ == max_capacity_) return Spill();
  capacity_ = CapacityAfter(capacity_, max_capacity_);
  ZeroedArray<uint64_t> larger = MakeZeroedArray<uint64_t>(capacity_);
  std::copy_n(words_.get(), used_, larger.get());
  words_ = std::move(larger);
  return absl::OkStatus();
}

absl::Status ArcSorter::Widen() {
  if (2 * used_ >= capacity_) SG_RETURN_IF_ERROR(MakeRoom());
  for (size_t i = used_; i-- > 0;) {
    words_[2 * i + 1] = words_[i];
    words_[2 * i] = kUnitWeight;
  }
  used_ *= 2;
  wide_ = true;
  return absl::OkStatus();
}

void ArcSorter::Sort() {
  if (wide_) {
    hwy::Sorter()(reinterpret_cast<hwy::uint128_t*>(words_.get()), used_ / 2, hwy::SortAscending());
  } else {
    hwy::Sorter()(words_.get(), used_, hwy::SortAscending());
  }
}

absl::Status ArcSorter::Spill() {
  if (!file_) {
    file_.reset(std::fopen(spill_path_.c_str(), "w+bx"));
    if (!file_ || unlink(spill_path_.c_str()) != 0) return SpillFailure();
  }
  Sort();
  if (std::fwrite(words_.get(), sizeof(uint64_t), used_, file_.get()) != used_ ||
      std::fflush(file_.get()) != 0) {
    return SpillFailure();
  }
  const uint64_t begin = runs_.empty() ? 0 : runs_.back().end;
  runs_.push_back({begin, begin + std::exchange(used_, 0), wide_});
  return absl::OkStatus();
}

absl::Status ArcSorter::Drain(Consumer consume) {
  if (file_) {
    SG_RETURN_IF_ERROR(Spill());
    words_.reset();
    return Merge(consume);
  }
  Sort();
  const ZeroedArray<uint64_t> words = std::move(words_);
  std::vector<Arc> batch;
  for (size_t i = 0; i < used_; i += kBatchWords) {
    Unpack({&words[i], std::min(kBatchWords, used_ - i)}, wide_, batch);
    SG_RETURN_IF_ERROR(consume(batch));
  }
  return absl::OkStatus();
}

absl::Status ArcSorter::Refill(Run& run) {
  std::vector<uint64_t> words(std::min<uint64_t>(kBatchWords, run.end - run.next));
  if (fseeko(file_.get(), static_cast<off_t>(run.next * sizeof(uint64_t)), SEEK_SET) != 0 ||
      std::fread(words.data(), sizeof(uint64_t), words.size(), file_.get()) != words.size()) {
    return absl::InternalError("cannot read back the import's sorted edges");
  }
  Unpack(words, run.wide, run.buffer);
  run.next += words.size();
  run.taken = 0;
  return absl::OkStatus();
}

absl::Status ArcSorter::Merge(Consumer consume) {
  using Head = std::pair<__uint128_t, Run*>;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  const auto advance = [&](Run& run) {
    if (run.taken == run.buffer.size()) {
      if (run.next == run.end) return absl::OkStatus();
      SG_RETURN_IF_ERROR(Refill(run));
    }
    heads.emplace(std::bit_cast<__uint128_t>(run.buffer[run.taken++]), &run);
    return absl::OkStatus();
  };

  for (Run& run : runs_) SG_RETURN_IF_ERROR(advance(run));
  std::vector<Arc> batch;
  while (!heads.empty()) {
    const auto [bits, run] = heads.top();
    heads.pop();
    batch.push_back(std::bit_cast<Arc>(bits));
    SG_RETURN_IF_ERROR(advance(*run));
    if (batch.size() == kBatchWords || heads.empty()) {
      SG_RETURN_IF_ERROR(consume(batch));
      batch.clear();
    }
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
