#include "algorithms/embedding/snap_embed.h"

#include <cmath>
#include <numeric>
#include <set>

#include "algorithms/embedding/buckets.h"
#include "tests/support/graphs.h"
#include "tests/support/simd.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

std::vector<float> Embed(const TestGraph& graph, NodeId node, const EmbedOptions& options) {
  PushScratch scratch;
  const Seed seed{node};
  const CsrGraph csr = graph.ToCsr();
  return Must(SnapEmbed(csr, {&seed, 1}, options, Cancellation(), scratch)).vector;
}

template <class T>
uint64_t Checksum(const std::vector<T>& values) {
  return HashKey({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

TEST(SumBuckets, IsAccurateWithTheSameBitsOnEveryInstructionSet) {
  std::vector<Mass> masses = {0, 1, kUnitMass};
  while (masses.back() > 1000) masses.push_back(masses.back() / 1007 * 1000);
  const std::vector<Mass> none(masses.size());
  const std::vector<NodeId> nodes(masses.size());
  std::vector<uint64_t> hashes(masses.size());
  std::iota(hashes.begin(), hashes.end(), 0);
  const EmbedOptions options{.dim = 4099, .scale = 1e12};
  std::vector<double> expected(options.dim);
  for (size_t i = 0; i < masses.size(); ++i) {
    const uint64_t bits = SplitMix64(i);
    expected[(bits & 0xFFFFFFFF) * options.dim >> 32] +=
        (bits >> 63 == 0 ? 1 : -1) * std::log(std::max(1e12 * ToProbability(masses[i]), 1.0));
  }
  ForEachInstructionSet([&] {
    const std::vector<int64_t> sums = SumBuckets({nodes, hashes, none, masses}, options);
    for (size_t i = 0; i < sums.size(); ++i)
      EXPECT_NEAR(static_cast<double>(sums[i]) / kBucketUnits, expected[i], 1e-7) << i;
    EXPECT_EQ(Checksum(sums), 15186027435895714253U);
  });
}

TEST(SnapEmbed, OneEdgeGivesTheLogarithmsOfItsPageRank) {
  const std::vector<float> vector =
      Embed({2, {{0, 1}}}, 0, {.push = {.alpha = 0.5, .epsilon = 1e-12}, .scale = 30});
  std::multiset<float> magnitudes;
  for (const float value : vector) {
    if (value != 0) magnitudes.insert(std::abs(value));
  }
  // PageRank is 2/3 and 1/3.
  EXPECT_THAT(magnitudes, testing::ElementsAre(testing::FloatEq(std::log(10.0F)),
                                               testing::FloatEq(std::log(20.0F))));
}

// Users store vectors. If this fails, the format has changed: see snap_embed.h.
TEST(SnapEmbed, KeepsItsFormat) {
  const TestGraph plain = RandomGraph({.nodes = 3000, .edges = 12000});
  const TestGraph rich =
      RandomGraph({.nodes = 3000, .edges = 12000, .weighted = true, .directed = true});
  ForEachInstructionSet([&] {
    EXPECT_EQ(Checksum(Embed(plain, 3, {.scale = 4096})), 1160702906648983547U);
    EXPECT_EQ(Checksum(Embed(rich, 3, {.dim = 100, .hash_seed = 7, .scale = 3000})),
              3440454033135077753U);
    EXPECT_EQ(Checksum(Embed(rich, 3, {.scale = 4096, .settled_only = true})),
              5025808564411350741U);
  });
  EXPECT_EQ(EmbedOptions{.scale = 4096}.Fingerprint(), 10678517025916081515U);
}

TEST(SnapEmbed, EveryOptionChangesTheFingerprint) {
  std::set<uint64_t> fingerprints;
  for (const EmbedOptions& options : std::vector<EmbedOptions>{{},
                                                               {.push = {.alpha = 0.2}},
                                                               {.push = {.epsilon = 1e-4}},
                                                               {.dim = 64},
                                                               {.hash_seed = 1},
                                                               {.scale = 2},
                                                               {.settled_only = true},
                                                               {.direction = WalkDirection::kIn},
                                                               {.direction = WalkDirection::kBoth},
                                                               {.scale_is_default = true}}) {
    EXPECT_TRUE(fingerprints.insert(options.Fingerprint()).second);
  }
}

TEST(SnapEmbed, TheDefaultScaleChangesTheFingerprintOncePerDoubling) {
  EXPECT_EQ(DefaultScale(0), 1);
  std::set<uint64_t> fingerprints;
  for (uint64_t n = 1; n <= 4'000'000'000; n += 1 + n / 500) {
    ASSERT_EQ(DefaultScale(n), 2 * n);
    fingerprints.insert(
        EmbedOptions{.scale = DefaultScale(n), .scale_is_default = true}.Fingerprint());
  }
  EXPECT_EQ(fingerprints.size(), 32);
}

}  // namespace
}  // namespace snapgraph
