#include "client/formats/point_file.h"

#include <cmath>
#include <limits>

#include "absl/strings/match.h"

namespace snapgraph {

absl::Status PointRows::Add(std::span<const double> row) {
  if (size_ == 0) origin_.assign(row.begin(), row.end());
  if (row.size() != dim()) {
    return InvalidArgument(
        "it has %d numbers, where the first point has %d; fill in what is missing", row.size(),
        dim());
  }
  for (size_t d = 0; d < row.size(); ++d) {
    const double value = row[d] - origin_[d];
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
      return InvalidArgument("it holds %g; remove the row, or put a finite float32 there", row[d]);
    }
    values_.push_back(static_cast<float>(value));
  }
  ++size_;
  return absl::OkStatus();
}

absl::StatusOr<PointRows> ReadPoints(const std::string& path, const PointFileOptions& options) {
  const bool npy =
      absl::EndsWithIgnoreCase(path, ".npy") || absl::EndsWithIgnoreCase(path, ".npy.gz");
  return npy ? ReadNpyPoints(path) : ReadTextPoints(path, options);
}

}  // namespace snapgraph
