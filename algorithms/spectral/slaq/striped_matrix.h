#ifndef SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_STRIPED_MATRIX_H_
#define SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_STRIPED_MATRIX_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "algorithms/spectral/graph_matrix.h"
#include "base/status.h"

namespace snapgraph {

// Some components of a graph's matrix M, as B = (M - shift I) / unit in single precision. The unit
// brings typical eigenvalues near 1, and the shift spares the normalized Laplacian its diagonal.
// The entries come a stripe of rows at a time, and need not stay in memory.
struct StripedMatrix {
  struct Entry {
    NodeId column;
    float value;
  };

  // This many more entries may be read after a stripe's last, so that a product can look ahead.
  static constexpr size_t kPadding = 48;

  // A row has an entry for each neighbour in the graph's order, and then one for a diagonal that is
  // not 0. A self-loop's own entry is 0.
  struct Stripe {
    size_t first_row = 0;
    std::span<const uint64_t> offsets;  // In `entries`: each row's start, and then the end.
    const Entry* entries = nullptr;
  };

  StripedMatrix() = default;
  StripedMatrix(StripedMatrix&&) = default;
  virtual ~StripedMatrix() = default;

  // Thread-safe.
  virtual absl::Status WithStripe(size_t index,
                                  absl::FunctionRef<void(const Stripe&)> use) const = 0;

  size_t rows() const { return key_hashes.size(); }
  size_t stripes() const { return stripe_starts.size() - 1; }
  double Eigenvalue(double of_b) const { return shift + unit * of_b; }

  // Sets the four numbers below, from a Laplacian's diagonal or else the rows' strengths.
  void ChooseScale(std::span<const double> sizes);

  // From each row's NodeScale(), or any multiple of those. `components` must be set.
  void SetNullVectors(std::span<const double> scales);

  Matrix matrix = Matrix::kAdjacency;
  double shift = 0;
  double unit = 1;
  double lowest = 0;  // Bounds on B's eigenvalues.
  double highest = 0;

  // For each row.
  std::vector<uint64_t> key_hashes;
  std::vector<uint32_t> components;  // Numbered from 0.
  std::vector<float> null_vectors;   // In each component a Laplacian's, of length 1; else zeroes.

  size_t component_count = 0;

  // Runs of rows that take about equal work. They depend on the graph alone, so sums taken a stripe
  // at a time round alike on any number of threads.
  std::vector<size_t> stripe_starts;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_SPECTRAL_SLAQ_STRIPED_MATRIX_H_
