#include "algorithms/spectral/slaq/slaq.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace snapgraph {
namespace {

using Vector = Eigen::Matrix<double, kMaxMoments, 1>;
using Square = Eigen::Matrix<double, kMaxMoments, kMaxMoments>;

Eigen::Map<const Vector> AsVector(const std::array<double, kMaxMoments>& values) {
  return Eigen::Map<const Vector>(values.data());
}

}  // namespace

Slaq::Slaq(std::unique_ptr<const StripedMatrix> matrix, std::vector<double> moments, uint64_t seed)
    : matrix_(std::move(matrix)), moments_(std::move(moments)), seed_(seed) {
  if (!IsLaplacian(matrix_->matrix)) return;
  const auto zeroes = static_cast<double>(matrix_->component_count);
  for (size_t k = 0; k < moments_.size(); ++k) moments_[k] -= zeroes * std::pow(matrix_->lowest, k);
}

absl::Status Slaq::Sample(size_t probes, size_t steps, const WorkContext& context) {
  if (std::exchange(steps_, steps) != steps) recurrences_.clear();
  SG_ASSIGN_OR_RETURN(std::vector<Recurrence> more,
                      RunProbes(recurrences_.size(), probes - recurrences_.size(), steps, context));
  std::ranges::move(more, std::back_inserter(recurrences_));
  return Adopt(std::move(recurrences_), steps, context);
}

absl::StatusOr<std::vector<Recurrence>> Slaq::RunProbes(size_t first, size_t count, size_t steps,
                                                        const WorkContext& context) const {
  return RunLanczos(*matrix_, first, first + count, steps, seed_, context);
}

absl::Status Slaq::Adopt(std::vector<Recurrence> probes, size_t steps, const WorkContext& context) {
  recurrences_ = std::move(probes);
  steps_ = steps;
  SG_RETURN_IF_ERROR(MakeRules(context));
  InvertGram();
  return absl::OkStatus();
}

// The rounding error of a quadrature node: one term relative to the node, and a smaller one
// relative to the largest node.
double Slaq::Rounding(double node) const {
  return 5e-7 * std::max({1.0, std::abs(node), radius_ / 4});
}

absl::Status Slaq::MakeRules(const WorkContext& context) {
  probes_.assign(recurrences_.size(), {});
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(probes_.size(), [&](size_t p) {
    probes_[p].gauss = GaussRule(recurrences_[p]);
    return context.cancellation.Check();
  }));

  // The bounds that are certain can lie far outside the spectrum, and would make a loose bracket.
  // So each end is taken from the outermost node of any probe, and its residual.
  QuadraturePoint bottom{.node = matrix_->highest};
  QuadraturePoint top{.node = matrix_->lowest};
  for (const Probe& probe : probes_) {
    if (probe.gauss.empty()) continue;
    if (probe.gauss.front().node < bottom.node) bottom = probe.gauss.front();
    if (probe.gauss.back().node > top.node) top = probe.gauss.back();
  }
  radius_ = std::min(std::max(top.node, -bottom.node), matrix_->highest);
  const double low =
      std::min(bottom.node, std::max(bottom.node - bottom.residual, matrix_->lowest)) -
      2 * Rounding(bottom.node);
  const double high = std::max(top.node, std::min(top.node + top.residual, matrix_->highest)) +
                      2 * Rounding(top.node);
  least_top_ = matrix_->Eigenvalue(top.node - 2 * Rounding(top.node));
  most_top_ = matrix_->Eigenvalue(high);

  // A rule with fewer nodes than the polynomial has terms could not tell them apart.
  const size_t degrees = std::min(moments_.size(), steps_);
  return context.pool.ParallelFor(probes_.size(), [&](size_t p) {
    Probe& probe = probes_[p];
    probe.radau = RadauRule(recurrences_[p], IsLaplacian(matrix_->matrix) ? low : high);
    // Clamping changes a rule's moments, so each rule has its own.
    const auto place = [&](QuadraturePoint& point, Powers& moments) {
      const double node = std::clamp(point.node, matrix_->lowest, matrix_->highest);
      point.node = matrix_->Eigenvalue(node);
      Powers powers{};
      for (size_t k = 0; k < degrees; ++k) {
        powers[k] = k == 0 ? 1 : powers[k - 1] * node;
        moments[k] += point.weight * powers[k];
      }
      return powers;
    };
    for (QuadraturePoint& point : probe.radau) place(point, probe.radau_moments);
    for (QuadraturePoint& point : probe.gauss)
      probe.powers.push_back(place(point, probe.gauss_moments));
    return context.cancellation.Check();
  });
}

// For the normal equations of a polynomial fit under the probes' pooled spectral measure. With few
// distinct eigenvalues they are singular, so this is a pseudo-inverse.
void Slaq::InvertGram() {
  Square gram = Square::Zero();
  for (const Probe& probe : probes_) {
    for (size_t i = 0; i < probe.gauss.size(); ++i) {
      gram +=
          probe.gauss[i].weight * AsVector(probe.powers[i]) * AsVector(probe.powers[i]).transpose();
    }
  }
  // A hub's powers are scaled down to the rest. Small ones may be noise, and are not scaled up.
  const Vector scales =
      gram.diagonal().cwiseMax(std::max(gram(0, 0), 1.0)).cwiseSqrt().cwiseInverse();
  const Eigen::SelfAdjointEigenSolver<Square> solver(scales.asDiagonal() * gram *
                                                     scales.asDiagonal());
  const auto values = solver.eigenvalues().array();
  const Vector inverses = (values > 1e-10 * values.maxCoeff()).select(values.inverse(), 0);
  const Square vectors = scales.asDiagonal() * solver.eigenvectors();
  Eigen::Map<Square>(inverse_gram_.data()) = vectors * inverses.asDiagonal() * vectors.transpose();
}

std::vector<Quadrature> Slaq::GaussRules() const {
  std::vector<Quadrature> rules(probes_.size());
  std::ranges::transform(probes_, rules.begin(), &Probe::gauss);
  return rules;
}

Estimate Slaq::Trace(const SpectralFunction& function) const {
  Eigen::ArrayXd samples(probes_.size());
  Vector overlap = Vector::Zero();
  std::vector<std::complex<double>> gaps;
  std::vector<double> slopes;
  for (Eigen::Index p = 0; const Probe& probe : probes_) {
    std::complex<double> gauss = 0;
    std::complex<double> radau = 0;
    for (size_t i = 0; i < probe.gauss.size(); ++i) {
      const auto [value, slope] = function.At(probe.gauss[i].node);
      gauss += probe.gauss[i].weight * value;
      overlap += probe.gauss[i].weight * value.real() * AsVector(probe.powers[i]);
      slopes.push_back(slope * matrix_->unit);
    }
    for (const QuadraturePoint& point : probe.radau)
      radau += point.weight * function.At(point.node).value;
    samples[p++] = (gauss + radau).real() / 2;
    gaps.push_back(radau - gauss);
  }
  const Vector fit = Eigen::Map<const Square>(inverse_gram_.data()) * overlap;

  // A moved node shifts the estimate by the slope of what the polynomial leaves unexplained.
  double drift = 0;
  double gap = 0;
  auto slope = slopes.begin();
  for (Eigen::Index p = 0; const Probe& probe : probes_) {
    const double by_gauss = fit.dot(AsVector(probe.gauss_moments));
    const double by_radau = fit.dot(AsVector(probe.radau_moments));
    gap += std::abs(gaps[p] - (by_radau - by_gauss));
    samples[p++] -= (by_gauss + by_radau) / 2;
    for (size_t i = 0; i < probe.gauss.size(); ++i) {
      const Powers& powers = probe.powers[i];
      const double explained =
          fit[1] + 2 * fit[2] * powers[1] + 3 * fit[3] * powers[2] + 4 * fit[4] * powers[3];
      drift += probe.gauss[i].weight * Rounding(powers[1]) * std::abs(*slope++ - explained);
    }
  }
  const auto count = static_cast<double>(probes_.size());
  // The two rules do not bracket a wave, so there the truth may lie well outside their gap.
  Estimate estimate{.value = samples.mean(),
                    .bias = (gap / (function.oscillates() ? 1 : 3) + drift) / count};
  estimate.sampling = std::sqrt((samples - estimate.value).square().sum() / (count - 1) / count);
  double size = 0;
  for (size_t k = 0; k < moments_.size(); ++k) {
    const double known = fit[static_cast<Eigen::Index>(k)] * moments_[k];
    estimate.value += known;
    size += std::abs(known);
  }
  // The rounding of these sums, or the trace of the null space that rounding brings back.
  estimate.bias +=
      4e-15 * std::max(size, IsLaplacian(matrix_->matrix) ? moments_[0] * function(0) : 0);
  if (!function.oscillates()) estimate.value = std::max(estimate.value, 0.0);
  return estimate;
}

}  // namespace snapgraph
