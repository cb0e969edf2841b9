#include "formats/io/byte_source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/text.h"

namespace snapgraph {
namespace {

class FileDescriptorSource final : public ByteSource {
 public:
  explicit FileDescriptorSource(int file) : file_(file) {
    struct stat info{};
    if (fstat(file, &info) == 0 && S_ISREG(info.st_mode)) size_ = info.st_size;
  }
  FileDescriptorSource(const FileDescriptorSource&) = delete;

  ~FileDescriptorSource() override {
    if (file_ != STDIN_FILENO) close(file_);
  }

  absl::StatusOr<std::string_view> Read() override {
    const ssize_t count = read(file_, buffer_.data(), buffer_.size());
    if (count < 0) return InvalidArgument("cannot read it: %s", std::strerror(errno));
    fetched_ += count;
    return std::string_view(buffer_.data(), count);
  }

  bool Ready(std::chrono::milliseconds timeout) const override {
    pollfd input{.fd = file_, .events = POLLIN};
    return poll(&input, 1, static_cast<int>(timeout.count())) != 0;
  }

  std::optional<double> fraction_read() const override {
    if (size_ == 0) return std::nullopt;
    return static_cast<double>(fetched_) / static_cast<double>(size_);
  }

 private:
  const int file_;
  off_t size_ = 0;
  off_t fetched_ = 0;
  std::array<char, 1 << 18> buffer_{};
};

}  // namespace

absl::StatusOr<std::unique_ptr<ByteSource>> OpenBytes(const std::string& path) {
  const int file = path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file >= 0) return std::make_unique<FileDescriptorSource>(file);
  return InvalidArgument("cannot open %s: %s; check the path", Quoted(path), std::strerror(errno));
}

}  // namespace snapgraph
