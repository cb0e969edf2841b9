// SLaQ (Tsitsulin, Munkhoeva and Perozzi, 2020): tr f(M) by stochastic Lanczos quadrature.
//
// The mean of z' f(M) z over random sign vectors z is tr f(M). Two changes cut the published
// method's variance. A Laplacian's null space, which is all that is left of the heat trace at large
// t, is projected out of the probes and counted exactly. And the polynomial of degree 4 or 2 that
// is nearest to f serves as a control variate, since its trace follows from the moments.

#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_SLAQ_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_SLAQ_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "algorithms/spectral/slaq/moments.h"
#include "algorithms/spectral/slaq/quadrature.h"
#include "algorithms/spectral/spectral_function.h"

namespace snapgraph {

struct Estimate {
  // The truth lies within two of these about 95% of the time.
  double error() const { return sampling == 0 ? bias : std::hypot(sampling, bias); }

  double value = 0;
  double sampling = 0;  // A standard error, which more probes shrink.
  double bias = 0;      // What quadrature and rounding may add, which more steps shrink.
};

// A sample of one matrix's spectrum, less a Laplacian's zeroes. Const methods are thread-safe.
class Slaq {
 public:
  // `moments` are tr B^k from k = 0; see Moments().
  Slaq(std::unique_ptr<const StripedMatrix> matrix, std::vector<double> moments, uint64_t seed);

  size_t rows() const { return matrix_->rows(); }

  // Brings the sample to this size; at least 2 probes and 2 steps. Earlier probes are kept if their
  // steps are the same, and must then be a multiple of 16.
  absl::Status Sample(size_t probes, size_t steps, const WorkContext& context);

  // The two halves of Sample(), for probes that are run on several machines. `first` is a multiple
  // of 16.
  absl::StatusOr<std::vector<Recurrence>> RunProbes(size_t first, size_t count, size_t steps,
                                                    const WorkContext& context) const;
  absl::Status Adopt(std::vector<Recurrence> probes, size_t steps, const WorkContext& context);

  // The methods below require a sample.
  Estimate Trace(const SpectralFunction& function) const;

  // Each probe's, with the graph's own eigenvalues as nodes.
  std::vector<Quadrature> GaussRules() const;

  // The largest eigenvalue is at least the lower bound, and very likely at most the upper.
  double least_top() const { return least_top_; }
  double most_top() const { return most_top_; }

 private:
  using Powers = std::array<double, kMaxMoments>;

  struct Probe {
    Quadrature gauss;  // Over the graph's own eigenvalues, like `radau`.
    Quadrature radau;
    std::vector<Powers> powers;  // Of B's eigenvalue, at each Gauss node.
    Powers gauss_moments{};      // Their weighted sums.
    Powers radau_moments{};
  };

  double Rounding(double node) const;
  absl::Status MakeRules(const WorkContext& context);
  void InvertGram();

  std::unique_ptr<const StripedMatrix> matrix_;
  std::vector<double> moments_;
  uint64_t seed_;
  size_t steps_ = 0;
  std::vector<Recurrence> recurrences_;
  std::vector<Probe> probes_;
  std::array<double, kMaxMoments * kMaxMoments> inverse_gram_{};
  double radius_ = 0;  // Of the nodes seen, in B's units.
  double least_top_ = 0;
  double most_top_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_SLAQ_H_
