#include "server/recommend/next_item_reasons.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "algorithms/recommend/next_items.h"
#include "server/recommend/trending.h"
#include "storage/rows/timeline_reader.h"

namespace snapgraph {
namespace {

// A walk's sink that keeps only the results' masses.
class ResultMasses {
 public:
  explicit ResultMasses(std::span<const NamedNode> results) : masses_(results.size()) {
    for (size_t i = 0; i < results.size(); ++i) places_[results[i].id] = i;
  }

  static absl::Status Reserve(size_t /*count*/) { return absl::OkStatus(); }

  template <class MassOf>
  void Add(const NodeId* nodes, size_t count, MassOf mass_of) {
    for (size_t i = 0; i < count; ++i) {
      if (const auto found = places_.find(nodes[i]); found != places_.end())
        masses_[found->second] += mass_of(i);
    }
  }

  Mass Take(size_t result) { return std::exchange(masses_[result], 0); }

 private:
  absl::flat_hash_map<NodeId, size_t> places_;
  std::vector<Mass> masses_;
};

}  // namespace

absl::Status AddNextItemReasons(QueryContext& context, std::span<const HistoryItem> history) {
  Recommendation& answer = context.answer;
  const RecommendPlan& plan = context.plan;
  const auto count = static_cast<size_t>(context.options.reasons);
  const auto results = std::span(answer.results).first(answer.results.size() - answer.filled);
  SG_RETURN_IF_ERROR(
      context.memory.GrowBy(results.size() * (4 * count * sizeof(ScoredNode) + 128)));
  const auto hash_of = [&](NodeId id) -> uint64_t {
    return context.snapshot.nodes.info(id).key_hash;
  };

  TimelineReader reader(context.snapshot);
  NextItemWalk walk(reader, *plan.next_weights, plan.visitor_kind);
  ResultMasses masses(results);
  std::vector<std::vector<ScoredNode>> parts(results.size());
  for (const HistoryItem& source : history) {
    SG_RETURN_IF_ERROR(context.cancellation.Check());
    SG_ASSIGN_OR_RETURN(const uint64_t visits, walk.From(source, masses));
    answer.work += visits;
    for (size_t i = 0; i < results.size(); ++i) {
      if (const Mass mass = masses.Take(i); mass > 0)
        parts[i].push_back({source.item, static_cast<double>(mass)});
      if (parts[i].size() == 2 * count) KeepBestByHash(parts[i], count, hash_of);
    }
  }

  const Trend& trend = TrendOf(context.snapshot, plan.kind);
  Damping damp(plan.settings.damping);
  for (size_t i = 0; i < results.size(); ++i) {
    const NodeId id = results[i].id;
    KeepBestByHash(parts[i], count, hash_of);
    for (ScoredNode& part : parts[i])
      part.score *= RecentShare(reader, trend, id) * damp(reader.edge_count(id)) / kHistoryMass;
    SG_ASSIGN_OR_RETURN(
        answer.reasons.emplace_back(),
        NameBest(std::move(parts[i]), count, context.reader, answer.memory, context.cancellation));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
