#include "algorithms/learned/frede/frede.h"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>
#include <numeric>

#include "algorithms/learned/frede/log_page_rank.h"
#include "tests/algorithms/learned/checks.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

absl::Status GoOn() { return absl::OkStatus(); }

// Row s is that of the source s.
Eigen::MatrixXd LogRanks(const CsrGraph& graph) {
  std::vector<NodeId> sources(graph.node_count());
  std::iota(sources.begin(), sources.end(), 0);
  Dense columns(sources.size(), sources.size());
  Must(LogPageRank(graph, 0.15).Fill(sources, columns, Workers().context));
  return columns.transpose().cast<double>();
}

// From the published vectors alone: they are V sqrt(Sigma), so their columns' squares sum to Sigma.
Eigen::MatrixXd CovarianceOf(const Frede& frede) {
  const Eigen::MatrixXd vectors = AsDense(frede.Vectors()).cast<double>();
  return vectors * vectors.colwise().squaredNorm().asDiagonal() * vectors.transpose();
}

void ExpectWithinBound(const Frede& frede, const Eigen::MatrixXd& rows, Eigen::Index dim) {
  const Eigen::VectorXd errors =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(rows.transpose() * rows - CovarianceOf(frede))
          .eigenvalues();
  const FredeState& state = frede.state();
  EXPECT_NEAR(state.squared_norm / rows.squaredNorm(), 1, 1e-5);
  EXPECT_LE(errors.cwiseAbs().maxCoeff(), state.error_bound);
  // No sketch beats the SVD, and the bound is no looser than Ghashami and Phillips's for any k.
  const Eigen::ArrayXd squares = rows.jacobiSvd().singularValues().array().square();
  EXPECT_GE(errors.maxCoeff(), 0.999 * squares[dim]);
  for (Eigen::Index k = 0; k < dim; ++k)
    EXPECT_LE(state.error_bound,
              squares.tail(squares.size() - k).sum() / static_cast<double>(dim - k));
}

TEST(Frede, ItsRowsAreTheLogarithmsOfExactPageRank) {
  for (uint64_t seed = 0; seed < 4; ++seed) {
    const TestGraph graph = RandomGraph({45, 150, seed % 2 == 1, seed / 2 == 1, seed});
    const Eigen::MatrixXd rows = LogRanks(graph.ToCsr());
    for (Eigen::Index source = 0; source < graph.nodes; ++source) {
      const Eigen::ArrayXd truth = graph.nodes * PageRankOf(AdjacencyOf(graph), source, 0.15);
      const Eigen::ArrayXd found = rows.row(source);
      EXPECT_LT((truth > 0.01).select(found - truth.log(), 0).abs().maxCoeff(), 0.01);
      EXPECT_TRUE((truth == 0).select(found, 0).isZero(0));
    }
  }
}

TEST(Frede, TheCovarianceErrorIsWithinItsBoundWholeResumedAndMerged) {
  const Workers workers;
  for (uint64_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    const CsrGraph graph = RandomGraph({101, 400, seed % 2 == 1, seed / 2 == 1, seed}).ToCsr();
    const Eigen::MatrixXd rows = LogRanks(graph);
    const FredeOptions options{
        .dim = 5 + 7 * static_cast<int64_t>(seed), .seed = seed, .shards = 3};
    const auto train = [&](const FredeGoal& goal) {
      Frede frede(graph.node_count(), options);
      Must(frede.Train(graph, goal, workers.context, GoOn));
      return frede;
    };
    ExpectWithinBound(train({}), rows, options.dim);

    const Frede begun = train({.rows = 0.3});
    EXPECT_THAT(begun.state().rows_done, testing::ElementsAre(11, 11, 10));
    Frede resumed(begun.Vectors(), options, begun.state());
    Must(resumed.Train(graph, {}, workers.context, GoOn));
    ExpectWithinBound(resumed, rows, options.dim);

    Frede merged = train({.shard = 2});
    for (const int64_t shard : {0, 1}) Must(merged.Merge(train({.shard = shard}), workers.context));
    EXPECT_THAT(merged.state().rows_done, testing::ElementsAre(34, 34, 33));
    ExpectWithinBound(merged, rows, options.dim);
    EXPECT_THAT(merged.Merge(begun, workers.context), IsInvalid("rows of shard 0"));
  }
}

TEST(Frede, WithRoomForEveryRowItIsTheExactSvdOnAnyNumberOfThreads) {
  const CsrGraph graph = RandomGraph({}).ToCsr();
  Frede frede(graph.node_count(), {});
  Frede alone(graph.node_count(), {});
  Must(frede.Train(graph, {}, Workers(2).context, GoOn));
  Must(alone.Train(graph, {}, Workers(1).context, GoOn));
  const Eigen::MatrixXd rows = LogRanks(graph);
  EXPECT_TRUE(CovarianceOf(frede).isApprox(rows.transpose() * rows, 1e-5));
  EXPECT_EQ(AsDense(frede.Vectors()), AsDense(alone.Vectors()));
}

}  // namespace
}  // namespace snapgraph
