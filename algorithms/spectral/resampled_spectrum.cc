#include "algorithms/spectral/resampled_spectrum.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace snapgraph {
namespace {

double RankOfPoint(size_t point, double count) {
  return (count - 1) * static_cast<double>(point) / (kSpectrumPoints - 1);
}

std::vector<Estimate> BySpline(const std::vector<double>& values) {
  const size_t count = values.size();
  if (count == 1) return std::vector<Estimate>(kSpectrumPoints, {values[0]});
  // A sixth of each second derivative, from a tridiagonal system.
  std::vector<double> bends(count);
  std::vector<double> ratios(count);
  for (size_t i = 1; i + 1 < count; ++i) {
    ratios[i] = 1 / (4 - ratios[i - 1]);
    bends[i] = (values[i - 1] - 2 * values[i] + values[i + 1] - bends[i - 1]) * ratios[i];
  }
  for (size_t i = count - 1; i-- > 1;) bends[i] -= ratios[i] * bends[i + 1];
  std::vector<Estimate> points(kSpectrumPoints);
  for (size_t point = 0; point < points.size(); ++point) {
    const double rank = RankOfPoint(point, static_cast<double>(count));
    const size_t i = std::min(static_cast<size_t>(rank), count - 2);
    const double after = rank - static_cast<double>(i);
    const double before = 1 - after;
    points[point].value = before * (values[i] + (before * before - 1) * bends[i]) +
                          after * (values[i + 1] + (after * after - 1) * bends[i + 1]);
  }
  return points;
}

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
  std::vector<Estimate> points(kSpectrumPoints);
  for (size_t point = 0; point < points.size(); ++point) {
    const double rank = RankOfPoint(point, count);
    const double value = likely.At(rank);
    points[point] = {
        .value = value,
        .bias = std::max(value - low.At(rank - doubt), high.At(rank + doubt) - value) / 2};
  }
  return points;
}

}  // namespace

std::vector<Estimate> ResampleSpectrum(const Spectrum& spectrum) {
  if (spectrum.sampled) return ByQuantiles(spectrum);
  std::vector<double> values = spectrum.known;
  values.resize(values.size() + spectrum.zeroes);
  std::ranges::sort(values);
  return BySpline(values);
}

}  // namespace snapgraph
