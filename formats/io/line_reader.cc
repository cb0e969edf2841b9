#include "formats/io/line_reader.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"

namespace snapgraph {

// A file's bytes as UTF-8.
class LineReader::Decoder {
 public:
  Decoder(InputFile file, std::string encoding)
      : file_(std::move(file)), encoding_(std::move(encoding)) {}

  // Appends the next piece of text, and returns whether more may follow. Text that precedes an
  // undecodable byte is appended along with the error, so that the caller can tell its line.
  absl::StatusOr<bool> Append(std::string& text) {
    SG_ASSIGN_OR_RETURN(const std::string_view bytes, file_.Read());
    const auto count = static_cast<int32_t>(bytes.size());
    const char* in = bytes.empty() ? "" : bytes.data();  // ICU takes no null.
    UErrorCode status = U_ZERO_ERROR;
    const bool first = from_.isNull();
    if (first) {
      const char* marked = ucnv_detectUnicodeSignature(in, count, nullptr, &status);
      // UTF-7's mark, such as "+/v8", is plain text.
      if (marked != nullptr && *in != '+') encoding_ = marked;
      from_.adoptInstead(ucnv_open(encoding_.c_str(), &status));
      to_.adoptInstead(ucnv_open("UTF-8", &status));
      if (U_FAILURE(status) != 0) {
        return InvalidArgument("unknown encoding %s; use a name such as windows-1252",
                               Quoted(encoding_));
      }
      if (!marks_unreadable)
        ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                            &status);
    }
    const size_t start = text.size();
    text.resize(start + 4 * static_cast<size_t>(count) + 64);
    char* out = text.data() + start;

    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, text.data() + text.size(), &in,
                   in + count, pivot_.data(), &pivot_source_, &pivot_target_,
                   pivot_.data() + pivot_.size(), static_cast<UBool>(first),
                   static_cast<UBool>(count == 0), &status);
    text.resize(out - text.data());
    if (U_FAILURE(status) != 0) {
      return InvalidArgument(
          "this is not %s text; name the file's encoding, as in --encoding windows-1252",
          encoding_);
    }
    return count > 0;
  }

  InputFile& file() { return file_; }

  bool marks_unreadable = false;

 private:
  InputFile file_;
  std::string encoding_;

  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
};

absl::StatusOr<LineReader> LineReader::Open(const std::string& path, const std::string& encoding) {
  SG_ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
  return LineReader(std::move(file), encoding);
}

LineReader::LineReader(InputFile file, std::string encoding)
    : decoder_(std::make_unique<Decoder>(std::move(file), std::move(encoding))) {}
LineReader::LineReader(LineReader&&) noexcept = default;
LineReader::~LineReader() = default;

// The line's first `searched` bytes are known not to end it.
[[gnu::always_inline]] inline std::optional<std::string_view> LineReader::CutLine(
    size_t& offset, size_t searched) const {
  const std::string_view rest = std::string_view(text_).substr(offset);
  const size_t end = std::find_if(rest.begin() + searched, rest.end(),
                                  [](char c) { return c == '\n' || c == '\r'; }) -
                     rest.begin();
  // A CR that ends the buffer may be half of a CRLF.
  const bool complete = end + 1 < rest.size() || (end < rest.size() && rest[end] == '\n');
  if (rest.empty() || !(complete || at_end_)) return std::nullopt;
  const bool is_crlf = end + 1 < rest.size() && rest[end] == '\r' && rest[end + 1] == '\n';
  offset += std::min(end + (is_crlf ? 2 : 1), rest.size());
  // A byte-order mark may start any line, if files were joined with `cat`.
  const bool is_marked = rest[0] == kByteOrderMark[0] && rest.starts_with(kByteOrderMark);
  return rest.substr(0, end).substr(is_marked ? kByteOrderMark.size() : 0);
}

absl::Status LineReader::Refill() {
  text_.erase(0, std::exchange(offset_, 0));
  const absl::StatusOr<bool> more = decoder_->Append(text_);
  if (more.ok()) {
    at_end_ = !*more;
    if (text_.size() <= longest_text_) return absl::OkStatus();
    // Reserves for the worst case: a field for every two bytes, in a vector that doubles.
    constexpr uint64_t kParsedBytes = 4 + sizeof(std::string_view);
    return Reserve(kParsedBytes * (text_.size() - std::exchange(longest_text_, text_.size())));
  }
  return ErrorAt(counts_lines_ ? line_number_ + 1 + BufferedLines().size() : 0,
                 std::string(more.status().message()));
}

void LineReader::MarkUnreadableText() { decoder_->marks_unreadable = true; }

absl::Status LineReader::Reserve(uint64_t bytes) { return decoder_->file().Reserve(bytes); }

absl::Status LineReader::LineTooLong() const {
  return ErrorAt(line_number_ + 1,
                 absl::StrFormat("the line is longer than %d MiB; is this the right file?",
                                 max_line_bytes_ >> 20));
}

absl::StatusOr<std::optional<std::string_view>> LineReader::Next() {
  for (size_t searched = 0;;) {
    std::optional<std::string_view> line = CutLine(offset_, searched);
    searched = std::max<size_t>(text_.size() - offset_, 1) - 1;  // The last byte may be a CR.
    if ((line ? line->size() : searched) > max_line_bytes_) {
      if (!decoder_->marks_unreadable) return LineTooLong();
      if (line) {
        line = kReplacementCharacter;
      } else {
        text_.replace(offset_, std::exchange(searched, 0), kReplacementCharacter);
      }
    }
    if (line) ++line_number_;
    if (line || at_end_) return line;
    if (on_idle_ && !decoder_->file().Ready({})) SG_RETURN_IF_ERROR(on_idle_());
    SG_RETURN_IF_ERROR(Refill());
  }
}

absl::Status LineReader::ForEach(absl::FunctionRef<absl::Status(std::string_view)> visit) {
  while (true) {
    SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, Next());
    if (!line) return absl::OkStatus();
    SG_RETURN_IF_ERROR(Locate(line_number_, visit(*line)));
  }
}

absl::StatusOr<std::string_view> LineReader::NextText() {
  counts_lines_ = false;
  while (offset_ == text_.size() && !at_end_) SG_RETURN_IF_ERROR(Refill());
  return std::string_view(text_).substr(std::exchange(offset_, text_.size()));
}

absl::StatusOr<std::string_view> LineReader::Head() {
  while (!at_end_ && text_.size() <= kMaxLineBytes + 1) SG_RETURN_IF_ERROR(Refill());
  const std::string_view text = text_;
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::vector<std::string_view> LineReader::BufferedLines() const {
  std::vector<std::string_view> lines;
  for (size_t offset = 0; const auto line = CutLine(offset);) lines.push_back(*line);
  return lines;
}

absl::StatusOr<std::vector<std::string_view>> LineReader::Preview(std::optional<size_t> enough) {
  using Clock = std::chrono::steady_clock;
  std::optional<Clock::time_point> deadline;
  while (!at_end_ && text_.size() <= kMaxLineBytes + 1) {
    if (enough && !deadline && BufferedLines().size() >= *enough)
      deadline = Clock::now() + std::chrono::milliseconds(250);
    if (deadline) {
      const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
      if (left.count() <= 0 || !decoder_->file().Ready(left)) break;
    }
    SG_RETURN_IF_ERROR(Refill());
  }
  std::vector<std::string_view> lines = BufferedLines();
  if (lines.empty() && !at_end_) return LineTooLong();
  return lines;
}

std::optional<double> LineReader::fraction_read() const { return decoder_->file().fraction_read(); }

absl::Status LineReader::ErrorAt(uint64_t line, std::string_view message) const {
  const std::string& name = decoder_->file().name();
  if (line == 0) return InvalidArgument("%s: %s", name, message);
  return InvalidArgument("%s, line %d: %s", name, line, message);
}

}  // namespace snapgraph
