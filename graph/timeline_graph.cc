#include "graph/timeline_graph.h"

#include <functional>
#include <numeric>
#include <utility>

namespace snapgraph {

TimelineGraph::TimelineGraph(std::span<const uint64_t> key_hashes, std::span<const Visit> visits,
                             int64_t half_life)
    : key_hashes_(key_hashes),
      kinds_(key_hashes.size()),
      has_ties_(key_hashes.size()),
      offsets_(key_hashes.size() + 1),
      stamps_(2 * visits.size()),
      neighbors_(2 * visits.size()) {
  for (const Visit& visit : visits) {
    kinds_[visit.visitor] = kVisitorKind;
    kinds_[visit.item] = kItemKind;
    ++offsets_[visit.visitor];
    ++offsets_[visit.item];
  }
  // Each offset is now its row's end, and moves to its start as the row is filled.
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  for (const Visit& visit : visits) {
    for (const auto& [node, neighbor] :
         {std::pair(visit.visitor, visit.item), std::pair(visit.item, visit.visitor)}) {
      stamps_[--offsets_[node]] = visit.value.stamp;
      neighbors_[offsets_[node]] = neighbor;
    }
  }

  std::vector<TimelineEntry> entries;
  for (NodeId id = 0; id < node_count(); ++id) {
    entries.clear();
    for (uint64_t i = offsets_[id]; i < offsets_[id + 1]; ++i)
      entries.push_back({stamps_[i], key_hashes[neighbors_[i]], neighbors_[i]});
    std::ranges::sort(entries, std::less());
    for (uint64_t i = offsets_[id]; const TimelineEntry& entry : entries) {
      stamps_[i] = entry.stamp;
      neighbors_[i++] = entry.neighbor;
    }
    has_ties_[id] = HasTies({stamps_.data() + offsets_[id], entries.size()}) ? 1 : 0;
  }
  SetHalfLife(half_life);
}

void TimelineGraph::SetHalfLife(int64_t half_life) {
  heats_.assign(node_count(), 0);
  trend_ = {};
  if (stamps_.empty()) return;
  const Decay decay(half_life);
  const int64_t now = std::ranges::max(stamps_, {}, &EdgeStamp::time).time();
  const int64_t epoch = decay.TermOf(now).epoch;
  const double per_unit = decay.HeatPerUnit(now);
  HeatSums<__uint128_t> total;
  for (NodeId id = 0; id < node_count(); ++id) {
    if (kinds_[id] != kItemKind) continue;
    Heat heat;
    for (uint64_t i = offsets_[id]; i < offsets_[id + 1]; ++i)
      heat.Add(epoch, decay.TermOf(stamps_[i].time()), 1);
    total.current += heat.current;
    total.previous += heat.previous;
    heats_[id] = heat.units() * per_unit;
    if (heats_[id] > 0) trend_.hottest.push_back({id, heats_[id]});
  }
  trend_.SetTotals(total.units() * per_unit, static_cast<double>(stamps_.size()) / 2);
  std::ranges::sort(trend_.hottest, {}, [&](const Trend::HotNode& hot) {
    return std::pair(-hot.heat, key_hashes_[hot.node]);
  });
  trend_.hottest.resize(std::min(trend_.hottest.size(), Trend::kHottest));
}

}  // namespace snapgraph
