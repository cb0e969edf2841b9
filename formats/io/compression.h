// gzip and Zstandard.

#ifndef SNAPGRAPH_FORMATS_IO_COMPRESSION_H_
#define SNAPGRAPH_FORMATS_IO_COMPRESSION_H_

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// Packs or unpacks one stream.
class Codec {
 public:
  virtual ~Codec() = default;

  // Takes from the front of `in` and fills the front of `out`, and advances both. Empty input
  // stands for the stream's end. Returns whether the packed data may end here.
  virtual absl::StatusOr<bool> Step(std::string_view& in, std::span<char>& out) = 0;

  // The most memory that it may use, where that depends on the data.
  virtual size_t memory() const { return 0; }
};

// By a file's first four bytes; null if it is not packed. An archive or a binary table is an error
// that says so. Packed data that is cut short or damaged fails a step.
absl::StatusOr<std::unique_ptr<Codec>> NewUnpacker(std::string_view start);

// By a name that ends in .gz or .zst; otherwise null.
std::unique_ptr<Codec> NewPacker(const std::filesystem::path& path);

// In lower case, past any .gz or .zst: ".csv" for "X.CSV.gz".
std::string InnerExtension(const std::filesystem::path& path);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_COMPRESSION_H_
