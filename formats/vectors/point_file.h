// Reads a point cloud, plain or packed. An error names the file, the row and the remedy.

#ifndef SNAPGRAPH_FORMATS_VECTORS_POINT_FILE_H_
#define SNAPGRAPH_FORMATS_VECTORS_POINT_FILE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/status.h"
#include "formats/tables/weights.h"

namespace snapgraph {

class PointRows {
 public:
  // INVALID_ARGUMENT for a row of another length, or with a number that is no finite float32.
  absl::Status Add(std::span<const double> row);

  size_t dim() const { return dim_; }
  size_t size() const { return size_; }
  std::span<const double> operator[](size_t row) const {
    return std::span(values_).subspan(row * dim_, dim_);
  }

  // The rows, one after another. Unless they fit float32 exactly, they are measured from their
  // median: only distances matter, and far from the origin those would be lost.
  std::vector<float> ToFloats() const;

 private:
  std::vector<double> values_;
  size_t dim_ = 0;
  size_t size_ = 0;
};

// What the user says of a text file. Whatever is absent is worked out.
struct PointFileOptions {
  std::string encoding = "UTF-8";
  uint64_t skip_lines = 0;
  std::optional<std::string> separator;
  std::optional<bool> has_header;
  std::optional<std::vector<size_t>> dropped;  // The columns that are no coordinates, from 0.
  std::optional<DecimalMark> decimal_mark;
};

// A matrix of floats or integers in NumPy's format; a vector is points of one dimension.
absl::StatusOr<PointRows> ReadNpyPoints(const std::string& path);

// Delimited text, a point a row. The path "-" is standard input.
absl::StatusOr<PointRows> ReadTextPoints(const std::string& path, const PointFileOptions& options);

// By the file's name: X.npy, packed or not, and otherwise text.
absl::StatusOr<PointRows> ReadPoints(const std::string& path, const PointFileOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_POINT_FILE_H_
