#ifndef SNAPGRAPH_FORMATS_IO_BYTE_SOURCE_H_
#define SNAPGRAPH_FORMATS_IO_BYTE_SOURCE_H_

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

// Where a file's bytes come from: the disk, a pipe, or a client.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Waits for the next bytes, which are valid until the next call. Empty at the end.
  virtual absl::StatusOr<std::string_view> Read() = 0;

  // Waits up to `timeout`, and returns whether Read() would now return at once.
  virtual bool Ready(std::chrono::milliseconds /*timeout*/) const { return true; }

  // The share of the bytes that has been read, where their number is known.
  virtual std::optional<double> fraction_read() const { return std::nullopt; }

  // An error if the read was cancelled. Decompression polls it, since a few bytes may unpack to
  // gigabytes without a Read().
  virtual absl::Status Check() const { return absl::OkStatus(); }

  // An error if the file's reader may not take this much more memory, which it keeps to the end.
  virtual absl::Status Reserve(uint64_t /*bytes*/) { return absl::OkStatus(); }
};

// The path "-" is standard input.
absl::StatusOr<std::unique_ptr<ByteSource>> OpenBytes(const std::string& path);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_BYTE_SOURCE_H_
