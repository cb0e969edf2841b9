#include "algorithms/spectral/slaq/striped_matrix.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace snapgraph {

void StripedMatrix::ChooseScale(std::span<const double> sizes) {
  if (matrix == Matrix::kNormalizedLaplacian) {
    shift = highest = 1;
    lowest = -1;
    return;
  }
  const double sum = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  unit = std::exp2(std::floor(std::log2(sum / static_cast<double>(sizes.size()))));
  highest = (IsLaplacian(matrix) ? 2 : 1) * std::ranges::max(sizes) / unit;
  lowest = IsLaplacian(matrix) ? 0 : -highest;
}

// In either Laplacian, the null vector follows the inverses of the scales.
void StripedMatrix::SetNullVectors(std::span<const double> scales) {
  null_vectors.resize(scales.size());
  if (!IsLaplacian(matrix)) return;
  std::vector<double> norms(component_count);
  for (size_t i = 0; i < scales.size(); ++i) norms[components[i]] += 1 / (scales[i] * scales[i]);
  for (double& norm : norms) norm = std::sqrt(norm);
  for (size_t i = 0; i < scales.size(); ++i)
    null_vectors[i] = static_cast<float>(1 / (scales[i] * norms[components[i]]));
}

}  // namespace snapgraph
