#ifndef SNAPGRAPH_FORMATS_IO_LINE_READER_H_
#define SNAPGRAPH_FORMATS_IO_LINE_READER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "formats/io/input_file.h"

namespace snapgraph {

inline constexpr size_t kMaxLineBytes = size_t{1} << 20;
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
inline constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

// Streams a text file, plain or packed, as lines of UTF-8. LF, CRLF and CR all end a line.
class LineReader {
 public:
  // The path "-" is standard input. A byte-order mark overrides `encoding`.
  static absl::StatusOr<LineReader> Open(const std::string& path, const std::string& encoding);

  LineReader(InputFile file, std::string encoding);
  LineReader(LineReader&&) noexcept;
  ~LineReader();

  // The next line without its ending, valid until the next call; absent at the end of the file.
  absl::StatusOr<std::optional<std::string_view>> Next();

  // Calls `visit` for each line that is left. Its error gains the file's name and the line.
  absl::Status ForEach(absl::FunctionRef<absl::Status(std::string_view)> visit);

  // For formats without lines: the next of the text that is left, valid until the next call, and
  // empty at the end. It leaves the lines uncounted.
  absl::StatusOr<std::string_view> NextText();

  // About the first megabyte, or all there is, without consuming it. It is valid until the first
  // line or text is taken, which must come later.
  absl::StatusOr<std::string_view> Head();

  // Whether the end of the file has been reached, if only by Head() or Preview().
  bool saw_end() const { return at_end_; }

  // Raises the limit on a line's length to 64 MiB, for formats that give each node one line.
  void AllowLongLines() { max_line_bytes_ = 64 * kMaxLineBytes; }

  // Makes undecodable bytes, and the start of a line that is too long, kReplacementCharacter
  // instead of an error. Call it before anything is read.
  void MarkUnreadableText();

  // The first lines of the file, about a megabyte of them, without consuming any. They are valid
  // until the first call of Next(), which must come later. Given `enough`, it waits for that many
  // lines and then only a moment for more, so that a slow pipe does not hold them up.
  absl::StatusOr<std::vector<std::string_view>> Preview(std::optional<size_t> enough = {});

  // Has Next() call `handler` before it waits for a pipe. An error is passed on.
  void OnIdle(std::function<absl::Status()> handler) { on_idle_ = std::move(handler); }

  // For a parser that keeps more than the line at hand. See ByteSource.
  absl::Status Reserve(uint64_t bytes);

  // The number of the line that Next() last returned, from 1.
  uint64_t line_number() const { return line_number_; }

  // The share of the file that has been read, where its size is known.
  std::optional<double> fraction_read() const;

  // An INVALID_ARGUMENT that names the file, and the line unless it is 0.
  absl::Status ErrorAt(uint64_t line, std::string_view message) const;

  // ErrorAt() with the message of `status`; OK if `status` is OK.
  absl::Status Locate(uint64_t line, const absl::Status& status) const {
    return status.ok() ? status : ErrorAt(line, std::string(status.message()));
  }

 private:
  class Decoder;

  std::optional<std::string_view> CutLine(size_t& offset, size_t searched = 0) const;
  absl::Status LineTooLong() const;
  std::vector<std::string_view> BufferedLines() const;
  absl::Status Refill();

  std::unique_ptr<Decoder> decoder_;
  std::function<absl::Status()> on_idle_;
  std::string text_;
  size_t offset_ = 0;
  size_t longest_text_ = 0;
  size_t max_line_bytes_ = kMaxLineBytes;
  bool at_end_ = false;
  uint64_t line_number_ = 0;
  bool counts_lines_ = true;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_IO_LINE_READER_H_
