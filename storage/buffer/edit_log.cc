#include "storage/buffer/edit_log.h"

#include <utility>

namespace snapgraph {

// The slot that holds the node, or else the free one where it would go.
size_t EditLog::Probe(const Heads& heads, NodeId node) {
  for (size_t slot = Home(heads, node);; slot = (slot + 1) & (heads.size() - 1)) {
    const uint64_t entry = heads[slot].load(std::memory_order_relaxed);
    if (entry == 0 || entry >> 32 == node) return slot;
  }
}

uint32_t EditLog::Newest(RowId row) const {
  const Heads* const heads = HeadsOf(row);
  if (heads == nullptr) return kEndOfShortRow;
  const uint64_t entry = (*heads)[Probe(*heads, row.node)].load(std::memory_order_acquire);
  // Another node may have taken the free slot since the probe.
  return entry == 0 || entry >> 32 != row.node ? kEndOfShortRow : static_cast<uint32_t>(entry) - 1;
}

void EditLog::Grow(HeadTables& tables) {
  auto larger = std::make_unique<Heads>(tables.all.empty() ? 16 : 2 * tables.all.back()->size());
  if (!tables.all.empty()) {
    for (const std::atomic<uint64_t>& slot : *tables.all.back()) {
      const uint64_t entry = slot.load(std::memory_order_relaxed);
      if (entry != 0)
        (*larger)[Probe(*larger, static_cast<NodeId>(entry >> 32))].store(
            entry, std::memory_order_relaxed);
    }
  }
  tables.current.store(tables.all.emplace_back(std::move(larger)).get(), std::memory_order_release);
}

void EditLog::Add(RowId row, uint32_t degree, RowEdit edit, std::span<const CachedVersion> cached) {
  HeadTables& tables = heads_[static_cast<size_t>(row.direction)];
  if (tables.all.empty() || 10 * tables.rows >= 7 * tables.all.back()->size()) Grow(tables);
  Heads& heads = *tables.all.back();
  std::atomic<uint64_t>& head = heads[Probe(heads, row.node)];
  const uint64_t entry = head.load(std::memory_order_relaxed);
  uint32_t previous = static_cast<uint32_t>(entry) - 1;
  if (entry == 0) {
    previous = degree > kChunkNeighbors ? kEndOfLongRow : kEndOfShortRow;
    ++tables.rows;
  }
  for (const CachedVersion& version : cached)
    previous =
        links_.Append({previous, kVersionMark, std::bit_cast<float>(versions_.Append(version))});
  const auto& [weight, stamp] = edit.value;
  const bool stamped = edit.value.exists() && stamp != EdgeStamp();
  const uint32_t newest = links_.Append({previous, edit.neighbor, stamped ? -weight : weight});
  if (stamped) {
    const auto halves = std::bit_cast<std::array<uint32_t, 2>>(stamp);
    links_.Append({halves[0], halves[1], 0});
  }
  head.store(uint64_t{row.node} << 32 | (newest + 1), std::memory_order_release);
}

uint64_t EditLog::bytes() const {
  uint64_t bytes = sizeof(Link) * links_.size() + sizeof(CachedVersion) * versions_.size();
  for (const HeadTables& tables : heads_) {
    if (!tables.all.empty()) bytes += 2 * sizeof(uint64_t) * tables.all.back()->size();
  }
  return bytes;
}

bool EditLog::WasLong(RowId row) const {
  uint32_t index = Newest(row);
  while (index < kEndOfLongRow) index = links_[index].previous;
  return index == kEndOfLongRow;
}

void EditLog::ListRows(std::vector<RowId>& rows) const {
  for (const Direction direction : kDirections) {
    const Heads* const heads = HeadsOf({direction});
    if (heads == nullptr) continue;
    for (const std::atomic<uint64_t>& slot : *heads) {
      if (const uint64_t entry = slot.load(std::memory_order_relaxed); entry != 0)
        rows.push_back({direction, static_cast<NodeId>(entry >> 32)});
    }
  }
}

}  // namespace snapgraph
