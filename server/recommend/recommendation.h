// The question and the answer of a recommendation. recommend.proto documents each field.

#ifndef SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDATION_H_
#define SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/pagerank/push_options.h"
#include "base/memory_budget.h"
#include "graph/local_graph.h"
#include "server/graphs/named_nodes.h"
#include "server/graphs/node_lookup.h"
#include "server/recommend/result_list.h"
#include "server/recommend/settings.h"

namespace snapgraph {

inline constexpr int64_t kDefaultMaxWork = 5'000'000;

enum class RecommendMethod { kAuto, kNext, kPageRank };

struct RecommendOptions {
  RecommendMethod method = RecommendMethod::kAuto;
  bool session = false;
  std::optional<int64_t> top;  // Absent for 20, or all of a query's candidates.
  ListOptions list;
  double new_share = 0;
  bool include_seen = false;
  NamedSettings settings;  // With `alpha` and `damping`, if the request has those fields.
  int64_t reasons = 0;
  bool popular_fallback = false;
  bool has_push_options = false;    // Whether it gives alpha, epsilon or a direction.
  PushOptions push;                 // Its alpha comes from the settings.
  std::optional<int64_t> max_work;  // Absent for kDefaultMaxWork.
  WalkDirection direction = WalkDirection::kOut;
  MemoryBudget* memory = nullptr;  // For the answers, and the work beside the push.
};

// The text belongs to the caller, and must outlive the answer too.
struct RecommendQuery {
  SeedKeys seeds;
  std::vector<std::string_view> exclude;
  std::optional<std::vector<std::string_view>> candidates;  // Absent for any node.
};

struct Recommendation {
  std::vector<ListedNode> results;
  RecommendMethod method = RecommendMethod::kPageRank;
  bool found = false;
  bool fallback = false;
  bool truncated = false;
  bool reasons_truncated = false;
  std::vector<std::string_view> unknown_seeds;
  std::vector<std::string_view> unknown_candidates;
  std::vector<std::string_view> unknown_excluded;  // The first few.
  uint32_t unknown_excluded_count = 0;
  std::string note;
  double epsilon = 0;
  uint64_t work = 0;
  double error = 0;
  MemoryReservation memory;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_RECOMMENDATION_H_
