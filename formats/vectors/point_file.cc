#include "formats/vectors/point_file.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/io/compression.h"

namespace snapgraph {

absl::Status PointRows::Add(std::span<const double> row) {
  if (size_ == 0) dim_ = row.size();
  if (row.size() != dim_)
    return InvalidArgument(
        "it has %d numbers, where the first point has %d; fill in what is missing", row.size(),
        dim_);
  for (const double value : row) {
    // Half of float32's range, so that differences fit too.
    if (std::abs(value) <= std::numeric_limits<float>::max() / 2) continue;
    return InvalidArgument("it holds %g; remove the row, or put a finite number below 1e38 there",
                           value);
  }
  values_.insert(values_.end(), row.begin(), row.end());
  ++size_;
  return absl::OkStatus();
}

std::vector<float> PointRows::ToFloats() const {
  std::vector<float> floats(values_.size());
  std::ranges::transform(values_, floats.begin(),
                         [](double value) { return static_cast<float>(value); });
  if (std::ranges::equal(floats, values_, [](double a, double b) { return a == b; })) return floats;
  std::vector<double> medians(dim_);
  std::vector<double> column(size_);
  const auto middle = column.begin() + std::ssize(column) / 2;
  for (size_t d = 0; d < dim_; ++d) {
    for (size_t i = 0; i < size_; ++i) column[i] = values_[i * dim_ + d];
    std::ranges::nth_element(column, middle);
    medians[d] = *middle;
  }
  for (size_t i = 0; i < floats.size(); ++i)
    floats[i] = static_cast<float>(values_[i] - medians[i % dim_]);
  return floats;
}

absl::StatusOr<PointRows> ReadPoints(const std::string& path, const PointFileOptions& options) {
  return InnerExtension(path) == ".npy" ? ReadNpyPoints(path) : ReadTextPoints(path, options);
}

}  // namespace snapgraph
