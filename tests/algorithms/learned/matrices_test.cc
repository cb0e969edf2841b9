#include "algorithms/learned/cosines.h"
#include "algorithms/learned/layers.h"
#include "tests/algorithms/learned/checks.h"
#include "tests/support/simd.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

TEST(Products, EqualEigensAtEveryShapeAndOnAnyNumberOfThreads) {
  const Workers workers;
  Random random(1);
  ForEachInstructionSet([&] {
    for (int round = 0; round < 40; ++round) {
      const Dense a = RandomDense(1 + random.Below(110), 1 + random.Below(300), random);
      const Dense b = RandomDense(a.cols(), 1 + random.Below(90), random);
      const Dense start = RandomDense(a.rows(), b.cols(), random);
      Dense plain = start;
      Dense shared = start;
      Dense sparse = start;
      AddProduct(plain, a, b);
      Must(AddProduct(shared, Dense(a.transpose()), b, Left::kTransposed, workers.context));
      AddProduct(sparse, Sparse(a.sparseView()), b);
      EXPECT_TRUE(plain.isApprox(start + a * b, 1e-5F));
      EXPECT_TRUE(sparse.isApprox(plain, 1e-5F));
      EXPECT_EQ(shared, plain);
    }
  });
}

TEST(Layers, SeluAndAdamFollowTheirDefinitions) {
  ForEachInstructionSet([] {
    Random random(2);
    Dense values = 40 * RandomDense(3, 37, random).array().cube();
    const Eigen::ArrayXXd x = values.cast<double>();
    ApplySelu(values);
    const Eigen::MatrixXd selu = (x > 0).select(kSeluScale * x, kSeluDepth * (x.exp() - 1));
    EXPECT_LT((values.cast<double>() - selu).cwiseAbs().maxCoeff(), 1e-5);

    // While the gradient stays the same, each step is as long as the rate.
    Parameter parameter(3, 37, 0, random);
    parameter.gradient = values.cwiseSign() + values;
    for (int step = 0; step < 5; ++step) parameter.Descend(0.1);
    EXPECT_TRUE(parameter.value.isApprox(-0.5 * values.cwiseSign(), 1e-4F));
  });
}

TEST(Cosines, AreZeroForAZeroVector) {
  NodeVectors queries(2, 2);
  NodeVectors vectors(4, 2);
  AsDense(queries) << 3, 4, 0, 0;
  AsDense(vectors) << 0, 2, -6, -8, 0, 0, 1, 1;
  EXPECT_THAT(Cosines(queries).Of(vectors, 3),
              testing::Pointwise(testing::FloatNear(1e-6F), {0.8F, 0.F, -1.F, 0.F, 0.F, 0.F}));
}

}  // namespace
}  // namespace snapgraph
