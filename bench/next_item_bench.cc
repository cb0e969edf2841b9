// next_item_bench STORE_DIRECTORY USERS < KEYS
//
// Times warm recommendations from the timed graph g, on one thread. The first USERS keys are users,
// who are asked for by the next item, by the same scorer on flat arrays, and by PageRank. Any other
// keys are asked for by the next item alone. Prints microseconds as JSON.

#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "bench/timing.h"
#include "server/evaluate/rankers.h"
#include "server/recommend/recommender.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

using Ask = std::function<absl::Status(size_t)>;

// Each key's median over some rounds, for each way to ask. The ways take turns.
absl::StatusOr<std::vector<std::vector<double>>> TimeEach(const std::vector<Ask>& ways,
                                                          size_t first, size_t end) {
  constexpr int kRounds = 5;
  std::vector times(ways.size(), std::vector<std::vector<double>>(end - first));
  for (int round = 0; round < kRounds; ++round) {
    for (size_t way = 0; way < ways.size(); ++way) {
      for (size_t i = first; i < end; ++i)
        SG_RETURN_IF_ERROR(Time([&] { return ways[way](i); }, times[way][i - first]));
    }
  }
  std::vector<std::vector<double>> medians(ways.size());
  for (size_t way = 0; way < ways.size(); ++way)
    std::ranges::transform(times[way], std::back_inserter(medians[way]), Median);
  return medians;
}

absl::Status Run(const std::string& directory, const std::string& count) {
  const std::vector<std::string> keys = ReadKeys();
  size_t users = 0;
  if (!absl::SimpleAtoi(count, &users) || users == 0 || users > keys.size())
    return InvalidArgument("give a number of users");
  SG_ASSIGN_OR_RETURN(
      const auto store,
      Store::Open({.directory = directory, .cache_bytes = 1 << 30, .read_only = true}));
  const auto served = [&](RecommendMethod method) -> Ask {
    RecommendOptions options;
    options.method = method;
    options.list.filter.kinds = "item";
    return [&, options](size_t i) -> absl::Status {
      SG_ASSIGN_OR_RETURN(const Recommender recommender,
                          Recommender::Prepare(*store, "g", options));
      return recommender.RecommendOne({{{keys[i]}, {1}}}, Cancellation()).status();
    };
  };

  SG_ASSIGN_OR_RETURN(const auto snapshot, store->Pin("g"));
  const GraphRecord& graph = snapshot->record;
  SG_ASSIGN_OR_RETURN(const VisitLog log, VisitLog::Read(*snapshot, graph.visitor_kind(),
                                                         graph.item_kind(), Cancellation()));
  std::map<NodeId, Split::Case> by_visitor;
  for (size_t i = 0; i < log.visits.size(); ++i) {
    const NodeId visitor = log.visits[i].visitor;
    by_visitor.try_emplace(visitor, Split::Case{visitor, {}, i}).first->second.end_known = i + 1;
  }
  std::vector<Split::Case> cases;
  for (const std::string& key : std::span(keys).first(users)) {
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, Reader(*snapshot).Find(key));
    if (!id) return InvalidArgument("there is no %s", key);
    cases.push_back(by_visitor[*id]);
  }
  const Split everything{log.visits};
  Rankers rankers(graph, log, everything, 20);
  const Ranker rank = rankers.Next({}, graph.settings.half_life);
  const Ask flat = [&](size_t i) { return rank(cases[i], Cancellation()).status(); };

  const Ask next = served(RecommendMethod::kNext);
  SG_ASSIGN_OR_RETURN(const auto times,
                      TimeEach({next, flat, served(RecommendMethod::kPageRank)}, 0, users));
  SG_ASSIGN_OR_RETURN(const auto others, TimeEach({next}, users, keys.size()));
  absl::PrintF(
      R"({"next_us": %f, "flat_us": %f, "pagerank_us": %f, "slowest_us": %f, "others_us": [%s]})"
      "\n",
      Median(times[0]), Median(times[1]), Median(times[2]), std::ranges::max(times[0]),
      absl::StrJoin(others[0], ", "));
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
