#include "storage/bulk/scratch_file.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/status.h"

namespace snapgraph {
namespace {

absl::Status ScratchFailure() {
  return Error(errno == ENOSPC ? absl::StatusCode::kResourceExhausted : absl::StatusCode::kInternal,
               "cannot sort the import on the store's disk: %s; it needs up to 88 bytes an edge",
               std::strerror(errno));
}

}  // namespace

absl::Status ScratchFile::Append(std::span<const std::byte> bytes) {
  constexpr size_t kTailBytes = size_t{1} << 20;
  if (tail_.size() + bytes.size() <= kTailBytes) {
    tail_.insert(tail_.end(), bytes.begin(), bytes.end());
    return absl::OkStatus();
  }
  if (!file_) {
    file_.reset(std::fopen(path_.c_str(), "w+bx"));
    if (!file_ || unlink(path_.c_str()) != 0) return ScratchFailure();
  }
  for (const auto part : {std::span<const std::byte>(tail_), bytes}) {
    if (!part.empty() && std::fwrite(part.data(), 1, part.size(), file_.get()) != part.size())
      return ScratchFailure();
    written_ += part.size();
  }
  tail_.clear();
  return std::fflush(file_.get()) == 0 ? absl::OkStatus() : ScratchFailure();
}

absl::Status ScratchFile::Read(uint64_t offset, std::span<std::byte> out) const {
  while (offset < written_ && !out.empty()) {
    const ssize_t count =
        pread(fileno(file_.get()), out.data(), std::min(out.size(), written_ - offset),
              static_cast<off_t>(offset));
    if (count <= 0) return absl::InternalError("cannot read back what the import set aside");
    offset += count;
    out = out.subspan(count);
  }
  if (!out.empty()) std::copy_n(&tail_[offset - written_], out.size(), out.begin());
  return absl::OkStatus();
}

}  // namespace snapgraph
