#include "algorithms/learned/verse/verse.h"

#include <array>
#include <cmath>

#include "algorithms/learned/verse/verse_steps.h"
#include "tests/algorithms/learned/checks.h"
#include "tests/support/simd.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

Eigen::RowVectorXd SimilarityOf(const Eigen::MatrixXd& adjacency, Eigen::Index source,
                                Similarity similarity, double alpha) {
  const Eigen::MatrixXd along = StepsOf(adjacency, source);
  if (similarity == Similarity::kAdjacency) return along.row(source);
  if (similarity == Similarity::kPageRank) return PageRankOf(adjacency, source, alpha);
  const Eigen::Index nodes = adjacency.rows();
  const Eigen::MatrixXd against = StepsOf(adjacency.transpose(), source);
  const Eigen::RowVectorXd onward =
      (1 - alpha) * (adjacency.colwise().sum().array() > 0).cast<double>();
  Eigen::RowVectorXd walking = Eigen::RowVectorXd::Unit(nodes, source);
  Eigen::RowVectorXd ends = Eigen::RowVectorXd::Zero(nodes);
  for (Eigen::MatrixXd back = Eigen::MatrixXd::Identity(nodes, nodes); walking.sum() > 1e-9;
       back *= along) {
    ends += (walking - walking.cwiseProduct(onward)) * back;
    walking = walking.cwiseProduct(onward) * against;
  }
  return ends;
}

TEST(Verse, DrawsEachSimilarityInProportionWithWeightsAndDeadEnds) {
  constexpr int kDraws = 200 * SimilaritySampler::kBatch;
  for (uint64_t seed = 0; seed < 4; ++seed) {
    const TestGraph graph = RandomGraph({12, 30, seed % 2 == 1, seed / 2 == 1, seed});
    TestGraph reversed = graph;
    for (TestGraph::Edge& edge : reversed.edges) std::swap(edge.source, edge.target);
    const CsrGraph out = graph.ToCsr();
    const CsrGraph in = reversed.ToCsr();
    for (const Similarity similarity :
         {Similarity::kPageRank, Similarity::kAdjacency, Similarity::kSimRank}) {
      const SimilaritySampler sampler({out, in}, similarity, 0.3);
      Random random(seed);
      for (NodeId source = 0; source < graph.nodes; ++source) {
        std::array<NodeId, SimilaritySampler::kBatch> drawn{};
        Eigen::RowVectorXd counts = Eigen::RowVectorXd::Zero(graph.nodes);
        while (counts.sum() < kDraws) {
          sampler.Draw(std::vector(drawn.size(), source), random, drawn.data());
          for (const NodeId node : drawn) ++counts[node];
        }
        const auto truth = SimilarityOf(AdjacencyOf(graph), source, similarity, 0.3);
        EXPECT_LT((counts / kDraws - truth).cwiseAbs().maxCoeff(), 0.01) << seed << " " << source;
      }
    }
  }
}

TEST(Verse, AnNceStepIsItsGradientByFiniteDifferences) {
  constexpr float kRate = 1.0F / 256;
  const std::vector<NodeId> sample = {2, 5, 0, 7, 3};
  ForEachInstructionSet([&] {
    for (const int order : {1, 2}) {
      Random random(order);
      NodeVectors vectors(9, 37);
      NodeVectors second(9, 37);
      NodeVectors& contexts = order == 1 ? vectors : second;
      const Dense first_vectors = AsDense(vectors) = RandomDense(9, 37, random);
      const Dense first_contexts = AsDense(second) = RandomDense(9, 37, random);
      DescendNce(vectors, contexts, sample, 3, kRate);
      const Dense by_vector = (first_vectors - AsDense(vectors)) / kRate;
      const Dense by_context = (first_contexts - AsDense(second)) / kRate;
      AsDense(vectors) = first_vectors;
      AsDense(second) = first_contexts;
      const auto loss = [&] {
        const Eigen::VectorXd dots =
            AsDense(contexts).cast<double>() * AsDense(vectors).row(2).cast<double>().transpose();
        double sum = std::log1p(std::exp(std::log(9) - dots[5]));
        for (const int node : {0, 7, 3}) sum += std::log1p(std::exp(dots[node] - std::log(3)));
        return sum;
      };
      ExpectGradient(AsDense(vectors), by_vector, loss, 1e-3);
      if (order == 2) ExpectGradient(AsDense(second), by_context, loss, 1e-3);
    }
  });
}

TEST(Verse, TheSoftmaxGradientsAgreeWithFiniteDifferences) {
  const Workers workers;
  Random random(3);
  Dense vectors = RandomDense(4, 19, random);
  Dense contexts = RandomDense(11, 19, random);
  Dense targets = RandomDense(4, 11, random).cwiseAbs();
  for (auto row : targets.rowwise()) row /= row.sum();
  Dense by_vector = Dense::Zero(4, 19);
  Dense by_context = Dense::Zero(11, 19);
  Must(AddSoftmaxGradients(vectors, contexts, targets, by_vector, by_context, workers.context));
  const auto loss = [&] {
    const Eigen::ArrayXXd logits = vectors.cast<double>() * contexts.cast<double>().transpose();
    return logits.exp().rowwise().sum().log().sum() -
           (targets.cast<double>().array() * logits).sum();
  };
  ExpectGradient(vectors, by_vector, loss, 1e-3);
  ExpectGradient(contexts, by_context, loss, 1e-3);
}

TEST(Verse, EveryVariantFindsTheCliquesAndRepeatsExactly) {
  TestGraph cliques{48};
  for (NodeId a = 0; a < cliques.nodes; ++a) {
    for (NodeId b = a % 4; b < a; b += 4) cliques.edges.push_back({a, b});
  }
  cliques.edges.insert(cliques.edges.end(), {{0, 1}, {2, 3}});
  const CsrGraph graph = cliques.ToCsr();
  for (int variant = 0; variant < 12; ++variant) {
    SCOPED_TRACE(variant);
    const VerseOptions options{.full = variant % 2 == 1,
                               .dim = 8,
                               .similarity = static_cast<Similarity>(variant / 4),
                               .order = 1 + variant / 2 % 2,
                               .samples = 3000,
                               .rate = 0.02,
                               .one_thread = true};
    const Dense vectors = AsDense(Must(TrainVerse({graph, graph}, options, Workers(2).context)));
    EXPECT_EQ(vectors, AsDense(Must(TrainVerse({graph, graph}, options, Workers(1).context))));
    Dense cosines = vectors.rowwise().normalized() * vectors.rowwise().normalized().transpose();
    cosines.diagonal().setConstant(-1);
    for (Eigen::Index node = 0, nearest = 0; node < cosines.rows(); ++node) {
      cosines.row(node).maxCoeff(&nearest);
      EXPECT_EQ(nearest % 4, node % 4);
    }
  }
}

}  // namespace
}  // namespace snapgraph
