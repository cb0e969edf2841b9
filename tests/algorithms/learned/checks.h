#ifndef SNAPGRAPH_TESTS_ALGORITHMS_LEARNED_CHECKS_H_
#define SNAPGRAPH_TESTS_ALGORITHMS_LEARNED_CHECKS_H_

#include <gtest/gtest.h>

#include <span>

#include "algorithms/learned/matrices.h"
#include "algorithms/learned/random.h"
#include "tests/support/graphs.h"

namespace snapgraph {

struct Workers {
  explicit Workers(size_t threads = 2) : pool({.threads = threads}) {}

  WorkerPool pool;
  const Cancellation never;
  const WorkContext context{pool, never};
};

inline Dense RandomDense(Eigen::Index rows, Eigen::Index columns, Random& random) {
  Dense matrix(rows, columns);
  for (float& entry : std::span(matrix.data(), matrix.size()))
    entry = static_cast<float>(random.Between(-1, 1));
  return matrix;
}

inline Eigen::MatrixXd AdjacencyOf(const TestGraph& graph) {
  Eigen::MatrixXd dense = Eigen::MatrixXd::Zero(graph.nodes, graph.nodes);
  for (Eigen::Index node = 0; const auto& row : graph.Rows()) {
    for (const auto& [neighbor, weight] : row) dense(node, neighbor) = weight;
    ++node;
  }
  return dense;
}

// One step of a walk that a dead end sends back to `source`.
inline Eigen::MatrixXd StepsOf(Eigen::MatrixXd adjacency, Eigen::Index source) {
  for (auto row : adjacency.rowwise()) {
    if (row.sum() == 0) row[source] = 1;
    row /= row.sum();
  }
  return adjacency;
}

inline Eigen::RowVectorXd PageRankOf(const Eigen::MatrixXd& adjacency, Eigen::Index source,
                                     double alpha) {
  const Eigen::MatrixXd steps = (1 - alpha) * StepsOf(adjacency, source);
  Eigen::RowVectorXd walking = alpha * Eigen::RowVectorXd::Unit(adjacency.rows(), source);
  Eigen::RowVectorXd ranks = walking;
  while (walking.sum() > 1e-12) ranks += (walking = walking * steps);
  return ranks;
}

// Compares `gradient` with the central differences of loss(), which reads `value`.
template <class Loss>
void ExpectGradient(DenseOut value, const Dense& gradient, Loss loss, double tolerance) {
  constexpr float kStep = 1.0F / 1024;
  Eigen::MatrixXd differences(value.rows(), value.cols());
  for (Eigen::Index row = 0; row < value.rows(); ++row) {
    for (Eigen::Index column = 0; column < value.cols(); ++column) {
      const float before = value(row, column);
      value(row, column) = before + kStep;
      const double above = loss();
      value(row, column) = before - kStep;
      differences(row, column) = (above - loss()) / (2 * kStep);
      value(row, column) = before;
    }
  }
  ASSERT_GT(differences.norm(), 0);
  EXPECT_LT((gradient.cast<double>() - differences).norm() / differences.norm(), tolerance);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_ALGORITHMS_LEARNED_CHECKS_H_
