#include "storage/cache/ring_cache.h"

#include <algorithm>
#include <bit>

namespace snapgraph {

RingCache::RingCache(size_t capacity)
    : capacity_(std::max<size_t>(capacity, 1024) / 64 * 64),
      offset_mask_(std::bit_ceil(capacity_) - 1),
      ring_(MakeZeroedArray<std::byte>(capacity_)),
      head_(2 * capacity_),
      tail_(PositionAt(head_)) {}

RingCache::Stats RingCache::stats() const {
  const std::lock_guard lock(mutex_);
  return {hits_, misses_, std::min<uint64_t>(head_ - 2 * capacity_, capacity_), capacity_};
}

RingCache::Position RingCache::PositionAt(uint64_t bytes_written) const {
  return bytes_written / capacity_ * (offset_mask_ + 1) + bytes_written % capacity_;
}

RingCache::Position RingCache::Reserve(size_t size) {
  if (size > largest_block()) return 0;
  const std::lock_guard lock(mutex_);
  const size_t before_wrap = capacity_ - head_ % capacity_;
  const uint64_t begin = size <= before_wrap ? head_ : head_ + before_wrap;
  const uint64_t end = begin + size;

  const Position tail = tail_.load(std::memory_order_relaxed);
  const Position overwritten = PositionAt(end - capacity_);
  if (std::ranges::any_of(pins_, [&](const Pin* pin) { return pin->floor_ < overwritten; })) {
    return 0;
  }
  head_ = end;
  tail_.store(std::max(tail, PositionAt(end - capacity_ / 8 * 7)), std::memory_order_relaxed);
  return PositionAt(begin);
}

RingCache::Pin::Pin(RingCache& cache) : cache_(cache) {
  const std::lock_guard lock(cache_.mutex_);
  floor_ = cache_.tail_.load(std::memory_order_relaxed);
  cache_.pins_.push_back(this);
}

RingCache::Pin::~Pin() {
  const std::lock_guard lock(cache_.mutex_);
  std::erase(cache_.pins_, this);
  cache_.hits_ += hits_;
  cache_.misses_ += misses_;
}

void RingCache::Pin::Advance() {
  const std::lock_guard lock(cache_.mutex_);
  floor_ = cache_.tail_.load(std::memory_order_relaxed);
}

RingCache::Block RingCache::Pin::Allocate(size_t size) {
  const Position position = cache_.Reserve((size + kAlignment - 1) / kAlignment * kAlignment);
  if (position != 0) return {cache_.ring_.get() + (position & cache_.offset_mask_), position};
  return AllocatePrivate(size);
}

RingCache::Block RingCache::Pin::AllocatePrivate(size_t size) {
  return {overflow_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get(), 0};
}

}  // namespace snapgraph
