#ifndef SNAPGRAPH_FORMATS_VECTORS_WORD2VEC_WRITER_H_
#define SNAPGRAPH_FORMATS_VECTORS_WORD2VEC_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "base/status.h"
#include "formats/io/output_file.h"

namespace snapgraph {

// Streams vectors into the text format of T. Mikolov's word2vec: a line with their number and
// length, and then a line for each, with its key first. The file does not appear before Commit().
class Word2VecWriter {
 public:
  static absl::StatusOr<Word2VecWriter> Create(const std::filesystem::path& path);

  // INVALID_ARGUMENT for a key with a blank, which the format cannot hold.
  absl::Status Append(std::string_view key, std::span<const float> vector);
  absl::Status Commit(size_t dim);

 private:
  std::unique_ptr<OutputFile> file_;
  uint64_t rows_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_WORD2VEC_WRITER_H_
