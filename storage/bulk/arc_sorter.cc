#include "storage/bulk/arc_sorter.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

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

// Turns the first `count` arcs from one word each into two.
void Spread(uint64_t* words, size_t count) {
  for (size_t i = count; i-- > 0;) {
    words[2 * i + 1] = words[i];
    words[2 * i] = kUnitWeight;
  }
}

}  // namespace

ArcSorter::ArcSorter(size_t memory_bytes, std::filesystem::path spill_path)
    : max_capacity_(2 * std::max<size_t>(memory_bytes / sizeof(Arc), 1)),
      capacity_(CapacityAfter(0, max_capacity_)),
      words_(MakeZeroedArray<uint64_t>(capacity_)),
      file_(std::move(spill_path)) {}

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
  Spread(words_.get(), used_);
  used_ *= 2;
  wide_ = true;
  return absl::OkStatus();
}

void ArcSorter::Sort(std::span<uint64_t> words) const {
  if (wide_) {
    hwy::Sorter()(reinterpret_cast<hwy::uint128_t*>(words.data()), words.size() / 2,
                  hwy::SortAscending());
  } else {
    hwy::Sorter()(words.data(), words.size(), hwy::SortAscending());
  }
}

absl::Status ArcSorter::Spill() {
  const std::span words(words_.get(), std::exchange(used_, 0));
  Sort(words);
  const uint64_t begin = file_.size() / sizeof(uint64_t);
  runs_.push_back({begin, begin + words.size(), wide_});
  return file_.Append(std::as_bytes(words));
}

absl::Status ArcSorter::HandOver(std::span<const uint64_t> words, Consumer consume) const {
  std::vector<Arc> batch;
  for (size_t i = 0; i < words.size(); i += kBatchWords) {
    Unpack(words.subspan(i, std::min(kBatchWords, words.size() - i)), wide_, batch);
    SG_RETURN_IF_ERROR(consume(batch));
  }
  return absl::OkStatus();
}

absl::Status ArcSorter::Drain(Consumer consume) {
  if (runs_.empty()) {
    const ZeroedArray<uint64_t> words = std::move(words_);
    Sort({words.get(), used_});
    return HandOver({words.get(), used_}, consume);
  }
  SG_RETURN_IF_ERROR(Spill());
  words_.reset();
  SG_RETURN_IF_ERROR(wide_ ? Merge<__uint128_t>(consume) : Merge<uint64_t>(consume));
  file_.Clear();
  return absl::OkStatus();
}

// Reads up to so many words, which is even.
absl::Status ArcSorter::Refill(Run& run, size_t words) const {
  const size_t growth = wide_ && !run.wide ? 2 : 1;
  const size_t count = std::min<uint64_t>(words / growth, run.end - run.next);
  run.buffer.resize(count * growth);
  SG_RETURN_IF_ERROR(file_.Read(run.next * sizeof(uint64_t),
                                std::as_writable_bytes(std::span(run.buffer).first(count))));
  if (growth == 2) Spread(run.buffer.data(), count);
  run.next += count;
  run.taken = 0;
  return absl::OkStatus();
}

// Each round takes from all runs what lies below one bound, and sorts that within the CPU's cache.
// With SIMD, this is several times as fast as a heap.
template <class Key>
absl::Status ArcSorter::Merge(Consumer consume) {
  constexpr size_t kWidth = sizeof(Key) / 8;  // In words.
  constexpr size_t kRoundWords = size_t{1} << 16;
  const size_t buffer_words = 2 * std::max<size_t>(max_capacity_ / 4 / runs_.size(), 256);
  const size_t step = kWidth * std::max<size_t>(kRoundWords / kWidth / runs_.size(), 64);
  const auto key_at = [](const Run& run, size_t word) {
    Key key = 0;
    std::memcpy(&key, &run.buffer[word], sizeof key);
    return key;
  };
  const auto reach = [&](const Run& run) { return std::min(run.taken + step, run.buffer.size()); };
  std::vector<uint64_t> round;
  while (true) {
    for (Run& run : runs_) {
      if (run.taken == run.buffer.size()) SG_RETURN_IF_ERROR(Refill(run, buffer_words));
    }
    std::erase_if(runs_, [](const Run& run) { return run.buffer.empty(); });
    if (runs_.empty()) return absl::OkStatus();

    Key bound = ~Key{0};
    for (const Run& run : runs_) bound = std::min(bound, key_at(run, reach(run) - kWidth));
    round.clear();
    for (Run& run : runs_) {
      const size_t first = run.taken;
      for (const size_t end = reach(run); run.taken < end && key_at(run, run.taken) <= bound;)
        run.taken += kWidth;
      round.insert(round.end(), run.buffer.data() + first, run.buffer.data() + run.taken);
    }
    Sort(round);
    SG_RETURN_IF_ERROR(HandOver(round, consume));
  }
}

}  // namespace snapgraph
