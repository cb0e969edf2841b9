#include "client/formats/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "base/text.h"

namespace snapgraph {

// This uses inflate() because gzread() takes a damaged member for the end of the file.
struct InputFile::State {
  explicit State(int opened) : file(opened) {
    inflateInit2(&stream, 16 + MAX_WBITS);  // The gzip wrapper, with its checksum.
    struct stat info{};
    if (fstat(file, &info) == 0 && S_ISREG(info.st_mode)) size = info.st_size;
  }
  State(const State&) = delete;

  ~State() {
    inflateEnd(&stream);
    if (file != STDIN_FILENO) close(file);
  }

  absl::Status Fetch() {
    stream.next_in = raw.data();
    stream.avail_in = 0;
    while (!ended && stream.avail_in < (fetched == 0 ? 4U : 1U)) {
      const ssize_t count = read(file, raw.data() + stream.avail_in, raw.size() - stream.avail_in);
      if (count < 0) return InvalidArgument("cannot read it: %s", std::strerror(errno));
      stream.avail_in += static_cast<uInt>(count);
      ended = count == 0;
    }
    if (fetched == 0) packed = stream.avail_in >= 2 && raw[0] == 0x1F && raw[1] == 0x8B;
    fetched += stream.avail_in;
    return absl::OkStatus();
  }

  const int file;
  off_t size = 0;
  off_t fetched = 0;
  bool ended = false;
  bool packed = false;
  bool between_members = false;
  z_stream stream{};
  std::array<Bytef, 1 << 16> raw{};
  std::array<Bytef, 1 << 16> unpacked{};
};

absl::StatusOr<InputFile> InputFile::Open(const std::string& path) {
  const int file = path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return InvalidArgument("cannot open %s: %s; check the path", Quoted(path),
                           std::strerror(errno));
  }
  return InputFile(std::make_unique<State>(file));
}

InputFile::InputFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
InputFile::InputFile(InputFile&&) noexcept = default;
InputFile::~InputFile() = default;

absl::StatusOr<std::string_view> InputFile::Read() {
  z_stream& stream = state_->stream;
  stream.next_out = state_->unpacked.data();
  stream.avail_out = static_cast<uInt>(state_->unpacked.size());
  const auto has_enough = [&] {
    return stream.avail_out + 4 <= state_->unpacked.size() && !Ready({});
  };
  while (stream.avail_out > 0 && !has_enough()) {
    if (stream.avail_in == 0) SG_RETURN_IF_ERROR(state_->Fetch());
    if (!state_->packed) {
      return std::string_view(reinterpret_cast<char*>(stream.next_in),
                              std::exchange(stream.avail_in, 0));
    }
    if (stream.avail_in == 0 && state_->between_members) break;
    const int result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) {
      return InvalidArgument("the gzip data is truncated or damaged; fetch the file again");
    }
    state_->between_members = result == Z_STREAM_END;
    if (state_->between_members) inflateReset(&stream);
  }
  return std::string_view(reinterpret_cast<char*>(state_->unpacked.data()),
                          state_->unpacked.size() - stream.avail_out);
}

bool InputFile::Ready(std::chrono::milliseconds patience) const {
  pollfd input{.fd = state_->file, .events = POLLIN};
  return state_->stream.avail_in > 0 || poll(&input, 1, static_cast<int>(patience.count())) != 0;
}

std::optional<double> InputFile::fraction_read() const {
  if (state_->size == 0) return std::nullopt;
  return static_cast<double>(state_->fetched) / static_cast<double>(state_->size);
}

}  // namespace snapgraph
