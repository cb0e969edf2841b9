#include "algorithms/embedding/links.h"

#include <gmock/gmock.h>

namespace snapgraph {
namespace {

LinkScores ScoreLink(std::span<const float> a, std::span<const float> b) {
  return LinkScores::Of(Dot(a, b), Dot(a, a), Dot(b, b));
}

using testing::ElementsAre;

TEST(Links, FollowTheirFormulas) {
  const std::vector<float> a = {3, -4};
  const std::vector<float> b = {0, 2};
  EXPECT_THAT(EdgeVector(a, b, EdgeOperator::kAverage), ElementsAre(1.5, -1));
  EXPECT_THAT(EdgeVector(a, b, EdgeOperator::kConcatenate), ElementsAre(3, -4, 0, 2));
  EXPECT_THAT(EdgeVector(a, b, EdgeOperator::kHadamard), ElementsAre(0, -8));
  EXPECT_THAT(EdgeVector(a, b, EdgeOperator::kL1), ElementsAre(3, 6));
  EXPECT_THAT(EdgeVector(a, b, EdgeOperator::kL2), ElementsAre(9, 36));
  EXPECT_EQ(ScoreLink(a, b).dot, -8);
  EXPECT_EQ(ScoreLink(a, b).cosine, -0.8);
}

TEST(Links, AZeroVectorGivesNoNaN) {
  std::vector<float> zero = {0, 0};
  std::vector<float> other = {3, -4};
  EXPECT_EQ(ScoreLink(zero, other).cosine, 0);
  Normalize(zero);
  Normalize(other);
  EXPECT_THAT(zero, ElementsAre(0, 0));
  EXPECT_THAT(other, ElementsAre(0.6F, -0.8F));
}

}  // namespace
}  // namespace snapgraph
