#ifndef SNAPGRAPH_CLIENT_FORMATS_LINE_READER_H_
#define SNAPGRAPH_CLIENT_FORMATS_LINE_READER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"

namespace snapgraph {

inline constexpr size_t kMaxLineBytes = size_t{1} << 20;

// Streams a text file, plain or gzipped, as lines of UTF-8. LF, CRLF and CR all end a line.
class LineReader {
 public:
  // The path "-" is standard input. A byte-order mark overrides `encoding`.
  static absl::StatusOr<LineReader> Open(const std::string& path, const std::string& encoding);

  LineReader(LineReader&&) noexcept;
  ~LineReader();

  // The next line without its ending, valid until the next call; absent at the end of the file.
  absl::StatusOr<std::optional<std::string_view>> Next();

  // The first lines of the file, about a megabyte of them, without consuming any. They are valid
  // until the first call of Next(), which must come later. Given `enough`, it waits for that many
  // lines and then only a moment for more, so that a slow pipe does not hold them up.
  absl::StatusOr<std::vector<std::string_view>> Preview(std::optional<size_t> enough = {});

  // Has Next() call `handler` before it waits for a pipe. An error is passed on.
  void OnIdle(std::function<absl::Status()> handler) { on_idle_ = std::move(handler); }

  // The number of the line that Next() last returned, from 1.
  uint64_t line_number() const { return line_number_; }

  // The share of the file that has been read, where its size is known.
  std::optional<double> fraction_read() const;

  // An INVALID_ARGUMENT that names the file, and the line unless it is 0.
  absl::Status ErrorAt(uint64_t line, std::string_view message) const;

 private:
  class Decoder;

  LineReader(std::string name, std::unique_ptr<Decoder> decoder);

  std::optional<std::string_view> CutLine(size_t& offset) const;
  std::vector<std::string_view> BufferedLines() const;
  absl::Status Refill();

  std::string name_;
  std::unique_ptr<Decoder> decoder_;
  std::function<absl::Status()> on_idle_;
  std::string text_;
  size_t offset_ = 0;
  bool at_end_ = false;
  uint64_t line_number_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_FORMATS_LINE_READER_H_
