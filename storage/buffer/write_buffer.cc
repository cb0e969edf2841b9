#include "storage/buffer/write_buffer.h"

#include <algorithm>
#include <iterator>

namespace snapgraph {

void WriteBuffer::Add(ValueChanges changes, uint64_t revision, uint64_t log_bytes) {
  constexpr uint64_t kVersionBytes = 200;
  other_bytes_ += log_bytes;
  degree_blocks_.insert(changes.degree_blocks.begin(), changes.degree_blocks.end());
  removed_hashes_.insert(changes.removed_hashes.begin(), changes.removed_hashes.end());
  for (auto& [family, key, value] : changes.values) {
    other_bytes_ += kVersionBytes + key.size() + (value ? value->capacity() : 0);
    const std::lock_guard lock(mutex_);  // For one at a time, so that a reader's wait is short.
    values_[family][std::move(key)].push_back({revision, std::move(value)});
  }
  total_bytes_ += bytes() - std::exchange(counted_bytes_, bytes());
}

std::optional<WriteBuffer::Value> WriteBuffer::Find(Family family, std::string_view key,
                                                    uint64_t revision) const {
  const std::lock_guard lock(mutex_);
  const auto values = values_.find(family);
  if (values == values_.end()) return std::nullopt;
  const auto found = values->second.find(absl::string_view(key.data(), key.size()));
  if (found == values->second.end()) return std::nullopt;
  const auto* const later =
      std::ranges::upper_bound(found->second, revision, {}, &Version::revision);
  if (later == found->second.begin()) return std::nullopt;
  return std::optional<Value>(std::in_place, std::prev(later)->value);
}

std::optional<uint64_t> WriteBuffer::RemovedHash(NodeId id) const {
  const auto found = removed_hashes_.find(id);
  return found == removed_hashes_.end() ? std::nullopt : std::optional(found->second);
}

void WriteBuffer::ForEachLatest(
    absl::FunctionRef<void(Family, const std::string&, const Value&)> visit) const {
  for (const auto& [family, values] : values_) {
    for (const auto& [key, versions] : values) visit(family, key, versions.back().value);
  }
}

}  // namespace snapgraph
