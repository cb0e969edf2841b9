#include "formats/io/input_file.h"

#include <utility>

#include "base/text.h"

namespace snapgraph {

absl::StatusOr<InputFile> InputFile::Open(const std::string& path) {
  SG_ASSIGN_OR_RETURN(std::unique_ptr<ByteSource> source, OpenBytes(path));
  return InputFile(path == "-" ? "standard input" : path, std::move(source));
}

InputFile::InputFile(std::string_view name, std::unique_ptr<ByteSource> source)
    : name_(Printable(name)), source_(std::move(source)) {}

absl::Status InputFile::Fetch() {
  if (ended_ || !raw_.empty()) return absl::OkStatus();
  SG_ASSIGN_OR_RETURN(raw_, source_->Read());
  ended_ = raw_.empty();
  return absl::OkStatus();
}

absl::Status InputFile::Start() {
  for (; !ended_ && start_.size() < kMarkBytes; raw_ = {}) {
    SG_RETURN_IF_ERROR(Fetch());
    start_.insert(start_.end(), raw_.begin(), raw_.end());
  }
  raw_ = {start_.data(), start_.size()};
  SG_ASSIGN_OR_RETURN(unpacker_, NewUnpacker(raw_));
  if (unpacker_) unpacked_.resize(kPieceBytes);
  return absl::OkStatus();
}

absl::StatusOr<std::string_view> InputFile::NextPiece() {
  SG_RETURN_IF_ERROR(source_->Check());
  if (!std::exchange(started_, true)) SG_RETURN_IF_ERROR(Start());
  if (!unpacker_) {
    SG_RETURN_IF_ERROR(Fetch());
    const std::string_view piece = raw_.substr(0, kPieceBytes);
    raw_.remove_prefix(piece.size());
    return piece;
  }
  std::span<char> room = unpacked_;
  while (!room.empty() && (room.size() == kPieceBytes || Ready({}))) {
    SG_RETURN_IF_ERROR(Fetch());
    if (raw_.empty() && may_end_) break;
    SG_ASSIGN_OR_RETURN(may_end_, unpacker_->Step(raw_, room));
  }
  if (const size_t bytes = unpacker_->memory(); bytes > unpacker_bytes_)
    SG_RETURN_IF_ERROR(Reserve(bytes - std::exchange(unpacker_bytes_, bytes)));
  return std::string_view(unpacked_.data(), kPieceBytes - room.size());
}

absl::StatusOr<std::string_view> InputFile::Peek(size_t count) {
  while (peeked_.size() < count) {
    SG_ASSIGN_OR_RETURN(const std::string_view piece, NextPiece());
    if (piece.empty()) break;
    peeked_ += piece;
  }
  return peeked_;
}

absl::StatusOr<std::string_view> InputFile::Read() {
  return std::exchange(reading_, true) ? NextPiece() : Peek(kMarkBytes);
}

bool InputFile::Ready(std::chrono::milliseconds timeout) const {
  return ended_ || !raw_.empty() || source_->Ready(timeout);
}

}  // namespace snapgraph
