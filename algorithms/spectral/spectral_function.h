#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SPECTRAL_FUNCTION_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SPECTRAL_FUNCTION_H_

#include <cmath>
#include <complex>

namespace snapgraph {

// A function of an eigenvalue, whose sum over the spectrum is a descriptor's value.
class SpectralFunction {
 public:
  struct Point {
    // The real part counts. A wave's has an imaginary part too, so that the gap between two
    // estimates does not vanish by chance of phase.
    std::complex<double> value;
    double slope = 0;
  };

  static SpectralFunction Heat(double time) { return {Shape::kExponential, -time, 0}; }
  static SpectralFunction Wave(double time) { return {Shape::kWave, time, 0}; }

  // exp(x - top), which does not overflow up to `top`.
  static SpectralFunction Growth(double top) { return {Shape::kExponential, 1, top}; }

  // -p ln p, for p = x / trace.
  static SpectralFunction Entropy(double trace) { return {Shape::kEntropy, 1 / trace, 0}; }

  // If not, it is never negative.
  bool oscillates() const { return shape_ == Shape::kWave; }

  double operator()(double x) const {
    const double y = rate_ * (x - origin_);
    if (shape_ == Shape::kExponential) return std::exp(y);
    if (shape_ == Shape::kWave) return std::cos(y);
    return y > 0 ? -y * std::log(y) : 0;
  }

  Point At(double x) const {
    const double y = rate_ * (x - origin_);
    const double value = (*this)(x);
    if (shape_ == Shape::kExponential) return {value, rate_ * value};
    if (shape_ == Shape::kWave) return {{value, std::sin(y)}, -rate_ * std::sin(y)};
    return {value, y > 0 ? rate_ * (value / y - 1) : 0};
  }

 private:
  enum class Shape { kExponential, kWave, kEntropy };

  SpectralFunction(Shape shape, double rate, double origin)
      : shape_(shape), rate_(rate), origin_(origin) {}

  Shape shape_;
  double rate_;
  double origin_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SPECTRAL_FUNCTION_H_
