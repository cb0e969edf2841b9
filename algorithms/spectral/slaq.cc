#include "algorithms/spectral/slaq.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "algorithms/spectral/lanczos.h"
#include "algorithms/spectral/normalized_adjacency.h"
#include "algorithms/spectral/quadrature.h"

namespace snapgraph {
namespace {

// How far single precision may move a quadrature node.
constexpr double kNodeRounding = 5e-7;

struct Rules {
  Quadrature gauss;
  Quadrature radau;
};

// The control variate's basis: powers of the eigenvalue of M = I - L.
Eigen::Vector3d Powers(double node) { return {1, 1 - node, (1 - node) * (1 - node)}; }

// Solves the normal equations of a quadratic fit under the probes' pooled spectral measure. With
// one or two distinct eigenvalues they are singular, so this is a pseudo-inverse.
Eigen::Matrix3d InvertGram(std::span<const Rules> probes) {
  Eigen::Matrix3d gram = Eigen::Matrix3d::Zero();
  for (const Rules& probe : probes) {
    for (const auto& [node, weight] : probe.gauss) {
      gram += weight * Powers(node) * Powers(node).transpose();
    }
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(gram);
  const auto values = solver.eigenvalues().array();
  const Eigen::Vector3d inverses = (values > 1e-10 * values[2]).select(values.inverse(), 0);
  return solver.eigenvectors() * inverses.asDiagonal() * solver.eigenvectors().transpose();
}

struct Estimate {
  double value = 0;
  double error = 0;
};

// The heat trace outside the null space, where the three powers have the traces `moments`.
Estimate EstimateAt(double t, std::span<const Rules> probes, const Eigen::Matrix3d& inverse_gram,
                    const Eigen::Vector3d& moments) {
  Eigen::VectorXd samples(probes.size());
  Eigen::Matrix3Xd sample_moments = Eigen::Matrix3Xd::Zero(3, samples.size());
  Eigen::Vector3d overlap = Eigen::Vector3d::Zero();
  double bracket = 0;
  for (Eigen::Index p = 0; p < samples.size(); ++p) {
    double low = 0;
    double high = 0;
    for (const auto& [node, weight] : probes[p].gauss) {
      const double heat = weight * std::exp(-t * node);
      low += heat;
      overlap += heat * Powers(node);
      sample_moments.col(p) += weight * Powers(node);
    }
    for (const auto& [node, weight] : probes[p].radau) high += weight * std::exp(-t * node);
    samples[p] = (low + high) / 2;
    bracket += std::abs(high - low) / 2;
  }
  const Eigen::Vector3d fit = inverse_gram * overlap;
  samples -= sample_moments.transpose() * fit;

  // A moved node shifts the estimate by the slope of what the quadratic leaves unexplained.
  double slope = 0;
  for (const Rules& probe : probes) {
    for (const auto& [node, weight] : probe.gauss) {
      slope += weight * std::abs(t * std::exp(-t * node) - fit[1] - 2 * fit[2] * (1 - node));
    }
  }
  const auto count = static_cast<double>(probes.size());
  const double mean = samples.mean();
  const double variance = (samples.array() - mean).square().sum() / (count - 1);
  return {std::clamp(mean + moments.dot(fit), 0.0, moments[0]),
          std::sqrt(variance / count) + (bracket + kNodeRounding * slope) / count};
}

}  // namespace

absl::Status SlaqOptions::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("probes", probes, 16, 4096));
  return CheckRange("steps", steps, 2, 128);
}

absl::StatusOr<Estimates> SlaqHeatTrace(const CsrGraph& graph, const Components& components,
                                        std::span<const double> times, const SlaqOptions& options,
                                        WorkerPool& pool, const Cancellation& cancellation) {
  SG_ASSIGN_OR_RETURN(const NormalizedAdjacency matrix,
                      Normalize(graph, components, pool, cancellation));
  SG_ASSIGN_OR_RETURN(
      const std::vector<Recurrence> recurrences,
      RunLanczos(matrix, options.probes, options.steps, options.seed, pool, cancellation));
  std::vector<Rules> probes(recurrences.size());
  SG_RETURN_IF_ERROR(pool.ParallelFor(probes.size(), [&](size_t p) {
    probes[p] = {GaussRule(recurrences[p]), RadauRule(recurrences[p])};
    return cancellation.Check();
  }));

  const auto deflated = static_cast<double>(components.size());
  const Eigen::Vector3d moments(static_cast<double>(matrix.rows()) - deflated,
                                matrix.trace - deflated, matrix.square_trace - deflated);
  const Eigen::Matrix3d inverse_gram = InvertGram(probes);
  Estimates trace{std::vector<double>(times.size()), std::vector<double>(times.size())};
  SG_RETURN_IF_ERROR(pool.ParallelFor(times.size(), [&](size_t i) {
    const Estimate estimate = EstimateAt(times[i], probes, inverse_gram, moments);
    trace.values[i] = estimate.value + deflated + static_cast<double>(components.lone_nodes);
    // The floor covers the fit itself, which is solved in double precision.
    trace.errors[i] = estimate.error + 1e-12 * moments[0];
    return cancellation.Check();
  }));
  return trace;
}

}  // namespace snapgraph
