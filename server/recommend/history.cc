#include "server/recommend/history.h"

#include <algorithm>
#include <limits>

#include "absl/container/flat_hash_set.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

constexpr int64_t kAfterAllEvents = std::numeric_limits<int64_t>::max() / 2;

absl::Status AppendStoredEvents(QueryContext& context, Seed visitor,
                                std::vector<PastEvent>& events) {
  SG_RETURN_IF_ERROR(context.cancellation.Check());
  TimelineReader reader(context.snapshot);
  Timeline timeline;
  SG_RETURN_IF_ERROR(reader.ReadTimelines({&visitor.node, 1}, {&timeline, 1}));
  SG_RETURN_IF_ERROR(context.memory.GrowBy(2 * sizeof(PastEvent) * timeline.size));
  context.plan.next_weights->AppendEvents(
      timeline, visitor.weight, [&](NodeId id) { return context.plan.kinds.Has(reader.kind(id)); },
      events);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<HistoryItem>> ReadHistory(QueryContext& context,
                                                     std::span<const std::optional<NodeId>> ids) {
  const NodeTable& nodes = context.snapshot.nodes;
  const SeedKeys& seeds = context.query.seeds;
  std::vector<PastEvent> events;
  absl::flat_hash_set<std::string_view> listed;
  size_t sources = 0;
  for (size_t i = ids.size(); i-- > 0;) {
    if (seeds.weights[i] == 0 || !listed.insert(seeds.keys[i]).second) continue;
    ++sources;
    if (context.plan.kinds.Has(context.snapshot.record.KindOfKey(seeds.keys[i]))) {
      events.push_back({ids[i],
                        kAfterAllEvents + static_cast<int64_t>(context.options.session ? i : 0),
                        seeds.weights[i]});
    } else if (ids[i]) {
      SG_RETURN_IF_ERROR(AppendStoredEvents(context, {*ids[i], seeds.weights[i]}, events));
    }
  }
  if (sources > 1) {
    const auto hash_of = [&](const PastEvent& event) -> uint64_t {
      return event.item ? nodes.info(*event.item).key_hash : 0;
    };
    std::ranges::sort(events, {}, [&](const PastEvent& event) {
      return std::tuple(-event.time, hash_of(event), -event.weight);
    });
    absl::flat_hash_set<NodeId> newer;
    std::erase_if(events, [&](const PastEvent& event) {
      return event.item && !newer.insert(*event.item).second;
    });
  }
  return context.plan.next_weights->WeighHistory(events);
}

}  // namespace snapgraph
