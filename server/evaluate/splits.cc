#include "server/evaluate/splits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "storage/rows/chunks.h"

namespace snapgraph {
namespace {

int64_t TimeOf(const Visit& visit) { return visit.value.stamp.time(); }

template <class Function>
void ForEachVisitor(std::span<const Visit> visits, Function function) {
  for (size_t first = 0, end = 0; first < visits.size(); first = end) {
    while (end < visits.size() && visits[end].visitor == visits[first].visitor) ++end;
    function(visits.subspan(first, end - first));
  }
}

void AddVisitor(std::span<const Visit> known, std::span<const Visit> wanted, Split& split) {
  split.known.insert(split.known.end(), known.begin(), known.end());
  if (wanted.empty()) return;
  Split::Case& added = split.cases.emplace_back(
      Split::Case{wanted[0].visitor, {}, split.known.size() - known.size(), split.known.size()});
  for (const Visit& visit : wanted) added.wanted.push_back(visit.item);
  std::ranges::sort(added.wanted);
}

}  // namespace

absl::StatusOr<VisitLog> VisitLog::Read(const Snapshot& snapshot, KindId visitor_kind,
                                        KindId item_kind, const Cancellation& cancellation) {
  const NodeTable& nodes = snapshot.nodes;
  VisitLog log{.items = snapshot.record.kinds[item_kind - 1].nodes};
  log.key_hashes.reserve(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id)
    log.key_hashes.push_back(uint64_t{nodes.info(id).key_hash});
  log.visits.reserve(snapshot.record.edges);

  const auto add_row = [&](NodeId id, const DecodedRow& row) {
    if (nodes.kind(id) != visitor_kind) return absl::OkStatus();
    const auto first = std::ssize(log.visits);
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      if (nodes.kind(row.neighbors[i]) == item_kind)
        log.visits.push_back({id, row.neighbors[i], row.value(i)});
    }
    std::ranges::sort(log.visits.begin() + first, log.visits.end(), {}, [&](const Visit& visit) {
      return std::pair(visit.value.stamp.time(),
                       SplitMix64(log.key_hashes[id] ^ log.key_hashes[visit.item]));
    });
    return cancellation.Check();
  };
  const bool by_in_edges =
      snapshot.record.directed && visitor_kind != snapshot.record.visitor_kind();
  SG_RETURN_IF_ERROR(ScanRows(snapshot, by_in_edges ? Direction::kIn : Direction::kOut, 0,
                              static_cast<NodeId>(nodes.size()), add_row));
  return log;
}

Split SplitAtLast(std::span<const Visit> visits) {
  Split split;
  ForEachVisitor(visits, [&](std::span<const Visit> own) {
    AddVisitor(own.first(own.size() - 1), own.last(1), split);
  });
  return split;
}

Split SplitAtTime(std::span<const Visit> visits, int64_t cut, int64_t horizon) {
  Split split{.recent_from = cut - horizon};
  ForEachVisitor(visits, [&](std::span<const Visit> own) {
    const auto after = [&](int64_t time) {
      return std::ranges::upper_bound(own, time, {}, TimeOf);
    };
    if (after(cut) != own.begin())
      AddVisitor({own.begin(), after(cut)}, {after(cut), after(cut + horizon)}, split);
  });
  return split;
}

int64_t TimeQuantile(std::span<const Visit> visits, double share) {
  std::vector<int64_t> times(visits.size());
  std::ranges::transform(visits, times.begin(), TimeOf);
  const auto place =
      times.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(times.size() - 1));
  std::ranges::nth_element(times, place);
  return *place;
}

}  // namespace snapgraph
