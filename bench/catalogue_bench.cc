// catalogue_bench STORE_DIRECTORY ITEMS < CASES
//
// Times warm recommendations from the graph g, on one thread, by the next item and by PageRank.
// Each case is a line: a filter, or "candidates" for 48 random ones of the items. The cases take
// turns. Prints each one's median microseconds and its shortest list, as JSON.

#include <random>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "bench/timing.h"
#include "server/recommend/recommender.h"

namespace snapgraph {
namespace {

constexpr size_t kUsers = 500;

absl::StatusOr<std::string> TimeCases(const Store& store, RecommendMethod method,
                                      std::span<const std::string> cases, uint64_t items) {
  constexpr int kRounds = 3;  // The first warms the cache.
  std::vector<std::vector<double>> times(cases.size());
  std::vector<size_t> fewest(cases.size(), kMaxResults);
  for (int round = 0; round < kRounds; ++round) {
    for (size_t i = 0; i < cases.size(); ++i) {
      if (round == 1) times[i].clear();
      std::mt19937_64 random(1);
      for (size_t user = 0; user < kUsers; ++user) {
        const std::string seed = absl::StrCat("user:", user);
        std::vector<std::string> keys(cases[i] == "candidates" ? 48 : 0);
        for (std::string& key : keys) key = absl::StrCat("item:", random() % items);
        RecommendQuery query{{{seed}, {1}}};
        if (!keys.empty()) query.candidates.emplace(keys.begin(), keys.end());
        const std::string filter =
            keys.empty() ? absl::StrReplaceAll(cases[i], {{"{price}", absl::StrCat(user)}}) : "";
        RecommendOptions options;
        options.method = method;
        options.popular_fallback = keys.empty();
        options.list.filter.kinds = "item";
        options.list.filter.expression = filter;
        const auto ask = [&]() -> absl::Status {
          SG_ASSIGN_OR_RETURN(const Recommender recommender,
                              Recommender::Prepare(store, "g", options));
          SG_ASSIGN_OR_RETURN(const Recommendation answer,
                              recommender.RecommendOne(query, Cancellation()));
          fewest[i] = std::min(fewest[i], answer.results.size());
          return absl::OkStatus();
        };
        SG_RETURN_IF_ERROR(Time(ask, times[i]));
      }
    }
  }
  std::vector<std::string> objects;
  objects.reserve(cases.size());
  for (size_t i = 0; i < cases.size(); ++i)
    objects.push_back(absl::StrFormat(R"({"us": %f, "fewest": %d})", Median(times[i]), fewest[i]));
  return absl::StrJoin(objects, ", ");
}

absl::Status Run(const std::string& directory, const std::string& count) {
  const std::vector<std::string> cases = ReadKeys();
  uint64_t items = 0;
  if (!absl::SimpleAtoi(count, &items) || items == 0)
    return InvalidArgument("give a number of items");
  SG_ASSIGN_OR_RETURN(
      const auto store,
      Store::Open({.directory = directory, .cache_bytes = 1 << 30, .read_only = true}));
  SG_ASSIGN_OR_RETURN(const std::string next,
                      TimeCases(*store, RecommendMethod::kNext, cases, items));
  SG_ASSIGN_OR_RETURN(const std::string pagerank,
                      TimeCases(*store, RecommendMethod::kPageRank, cases, items));
  absl::PrintF("[[%s], [%s]]\n", next, pagerank);
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
