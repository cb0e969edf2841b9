#ifndef SNAPGRAPH_FORMATS_VECTORS_NPY_WRITER_H_
#define SNAPGRAPH_FORMATS_VECTORS_NPY_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "base/status.h"
#include "formats/io/output_file.h"

namespace snapgraph {

// Streams vectors into X.npy, a matrix in NumPy's format, and their keys into X.keys.txt,
// one a line. Neither file appears before Commit().
class NpyWriter {
 public:
  // `path` must end in .npy. Its rows are all of floats or all of doubles.
  static absl::StatusOr<NpyWriter> Create(const std::filesystem::path& path);

  static std::filesystem::path KeysPath(std::filesystem::path path) {
    return path.replace_extension(".keys.txt");
  }

  // Every vector has the length that Commit() is given.
  absl::Status Append(std::string_view key, std::span<const float> vector) {
    return AppendRow(key, std::as_bytes(vector), sizeof(float));
  }
  absl::Status Append(std::string_view key, std::span<const double> vector) {
    return AppendRow(key, std::as_bytes(vector), sizeof(double));
  }
  absl::Status Commit(size_t dim);

 private:
  absl::Status AppendRow(std::string_view key, std::span<const std::byte> row, size_t number_bytes);

  std::unique_ptr<OutputFile> matrix_;
  std::unique_ptr<OutputFile> keys_;
  uint64_t rows_ = 0;
  size_t number_bytes_ = sizeof(float);
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_NPY_WRITER_H_
