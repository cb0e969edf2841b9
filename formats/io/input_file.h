#ifndef SNAPGRAPH_FORMATS_IO_INPUT_FILE_H_
#define SNAPGRAPH_FORMATS_IO_INPUT_FILE_H_

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "formats/io/byte_source.h"
#include "formats/io/compression.h"

namespace snapgraph {

// A file's bytes, unpacked if they are gzip or Zstandard.
class InputFile {
 public:
  // The path "-" is standard input.
  static absl::StatusOr<InputFile> Open(const std::string& path);

  // `name` stands in messages, and its extension may tell the format.
  InputFile(std::string_view name, std::unique_ptr<ByteSource> source);

  // The next bytes, valid until the next call; empty at the end. Packed data must be whole. From a
  // pipe it returns what has come, but the first time at least 4 bytes, which tell the encoding.
  absl::StatusOr<std::string_view> Read();

  // The first `count` bytes or more, or the whole file, which Read() will still return.
  absl::StatusOr<std::string_view> Peek(size_t count);

  // Waits up to `timeout`, and returns whether Read() now has input or the file's end.
  bool Ready(std::chrono::milliseconds timeout) const;

  absl::Status Reserve(uint64_t bytes) { return source_->Reserve(bytes); }  // See ByteSource.

  const std::string& name() const { return name_; }  // Printable.
  std::optional<double> fraction_read() const { return source_->fraction_read(); }

 private:
  static constexpr size_t kPieceBytes = size_t{1} << 16;
  static constexpr size_t kMarkBytes = 4;

  absl::Status Start();
  absl::Status Fetch();
  absl::StatusOr<std::string_view> NextPiece();

  std::string name_;
  std::unique_ptr<ByteSource> source_;
  std::unique_ptr<Codec> unpacker_;
  std::vector<char> start_;  // The source's first bytes, joined.
  std::string_view raw_;     // What is left of the source's last bytes.
  std::vector<char> unpacked_;
  std::string peeked_;
  size_t unpacker_bytes_ = 0;  // The memory that is reserved for the unpacker.
  bool started_ = false;
  bool reading_ = false;
  bool ended_ = false;
  bool may_end_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_INPUT_FILE_H_
