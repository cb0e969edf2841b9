#include "algorithms/spectral/exact/resampled_spectrum.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace snapgraph {
namespace {

// From 0. The first points lie before that.
double RankOfPoint(size_t point, double count) {
  return count * static_cast<double>(point) / (kSpectrumPoints - 1) - 1;
}

// The cubic spline through values at 0, 1, 2 and so on, whose first two pieces are one, as are its
// last two ("not a knot").
class Spline {
 public:
  explicit Spline(std::vector<double> values) : values_(std::move(values)), bends_(values_.size()) {
    const size_t count = values_.size();
    const auto curve = [&](size_t i) { return values_[i - 1] - 2 * values_[i] + values_[i + 1]; };
    if (count == 3) bends_.assign(3, curve(1) / 6);
    if (count < 4) return;
    bends_[1] = curve(1) / 6;
    bends_[count - 2] = curve(count - 2) / 6;
    std::vector<double> ratios(count);
    for (size_t i = 2; i + 2 < count; ++i) {
      ratios[i] = 1 / (4 - ratios[i - 1]);
      bends_[i] = (curve(i) - bends_[i - 1]) * ratios[i];
    }
    for (size_t i = count - 2; i-- > 2;) bends_[i] -= ratios[i] * bends_[i + 1];
    bends_[0] = 2 * bends_[1] - bends_[2];
    bends_[count - 1] = 2 * bends_[count - 2] - bends_[count - 3];
  }

  double At(double rank) const {
    if (values_.size() == 1) return values_[0];
    const size_t i = std::min(static_cast<size_t>(std::max(rank, 0.0)), values_.size() - 2);
    const double after = rank - static_cast<double>(i);
    const double before = 1 - after;
    return before * (values_[i] + (before * before - 1) * bends_[i]) +
           after * (values_[i + 1] + (after * after - 1) * bends_[i + 1]);
  }

 private:
  std::vector<double> values_;
  std::vector<double> bends_;  // A sixth of each second derivative.
};

// Eigenvalues, each with how many it stands for.
class Measure {
 public:
  explicit Measure(const Spectrum& spectrum) {
    if (spectrum.zeroes > 0) Add(0, static_cast<double>(spectrum.zeroes));
    for (const double value : spectrum.known) Add(value, 1);
  }

  void Add(double value, double weight) { atoms_.emplace_back(value, weight); }

  // Call it between the last Add() and the first At().
  void Close() {
    std::ranges::sort(atoms_);
    for (size_t i = 1; i < atoms_.size(); ++i) atoms_[i].second += atoms_[i - 1].second;
  }

  double At(double rank) const {
    return std::ranges::lower_bound(atoms_.begin(), atoms_.end() - 1, rank + 0.5, {}, &Atom::second)
        ->first;
  }

 private:
  using Atom = std::pair<double, double>;
  std::vector<Atom> atoms_;
};

std::vector<Estimate> ByQuantiles(const Spectrum& spectrum) {
  constexpr int kSpread = 8;
  const std::vector<Quadrature> rules = spectrum.sampled->GaussRules();
  const auto probes = static_cast<double>(rules.size());
  Measure low(spectrum);
  Measure likely = low;
  Measure high = low;
  double sampled = 0;
  for (const Quadrature& rule : rules) {
    for (size_t i = 0; i < rule.size(); ++i) {
      const auto [node, weight, residual] = rule[i];
      const double below = i > 0 ? rule[i - 1].node : 0;
      const double above = i + 1 < rule.size() ? rule[i + 1].node : 2;
      sampled += weight / probes;
      low.Add(below, weight / probes);
      high.Add(above, weight / probes);
      // A node stands for the eigenvalues around it, unless it has converged on one.
      const double from = node - std::min((node - below) / 2, residual);
      const double to = node + std::min((above - node) / 2, residual);
      for (int k = 0; k < kSpread; ++k)
        likely.Add(from + (to - from) * (k + 0.5) / kSpread, weight / probes / kSpread);
    }
  }
  for (Measure* measure : {&low, &likely, &high}) measure->Close();
  const double count = sampled + static_cast<double>(spectrum.zeroes + spectrum.known.size());
  const double doubt = 2 * std::sqrt(sampled / 2 / probes) + 1;  // In ranks: two standard errors.
  const auto at = [&](double rank) -> Estimate {
    const double value = likely.At(rank);
    return {.value = value,
            .bias = std::max(value - low.At(rank - doubt), high.At(rank + doubt) - value) / 2};
  };
  // Before the first eigenvalue the spline goes on, and magnifies the errors of the first few.
  std::vector<double> first(static_cast<size_t>(std::min(std::round(count), 16.0)));
  for (size_t i = 0; i < first.size(); ++i) first[i] = at(static_cast<double>(i)).value;
  const Spline onward(std::move(first));
  std::vector<Estimate> points(kSpectrumPoints);
  for (size_t point = 0; point < points.size(); ++point) {
    const double rank = RankOfPoint(point, count);
    points[point] =
        rank >= 0 ? at(rank)
                  : Estimate{.value = onward.At(rank),
                             .bias = at(0).bias - 6 * rank * std::max(at(1).bias, at(3).bias)};
  }
  return points;
}

}  // namespace

std::vector<Estimate> ResampleSpectrum(const Spectrum& spectrum) {
  if (spectrum.sampled) return ByQuantiles(spectrum);
  std::vector<double> values = spectrum.known;
  values.resize(values.size() + spectrum.zeroes);
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const Spline spline(std::move(values));
  std::vector<Estimate> points(kSpectrumPoints);
  for (size_t point = 0; point < points.size(); ++point)
    points[point].value = spline.At(RankOfPoint(point, count));
  return points;
}

}  // namespace snapgraph
