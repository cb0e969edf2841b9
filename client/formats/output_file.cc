#include "client/formats/output_file.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "base/text.h"

namespace snapgraph {
namespace {

// The paths of unfinished files, in a form that a signal handler may read.
std::array<std::atomic<const char*>, 8> unfinished;

void Replace(const char* from, const char* to) {
  for (std::atomic<const char*>& entry : unfinished) {
    if (const char* expected = from; entry.compare_exchange_strong(expected, to)) return;
  }
}

extern "C" void RemoveUnfinished(int signal) {
  for (const std::atomic<const char*>& entry : unfinished) {
    if (const char* path = entry) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void OutputFile::CleanUpOnSignals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, RemoveUnfinished) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

OutputFile::OutputFile(const std::filesystem::path& path)
    : path_(path),
      partial_path_(absl::StrFormat("%s.%d.partial", path.string(), getpid())),
      file_(std::fopen(partial_path_.c_str(), "wbx")) {
  if (file_ != nullptr) Replace(nullptr, partial_path_.c_str());
}

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Create(const std::filesystem::path& path) {
  // The rename would put a regular file in the place of a device or a pipe.
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) {
    return InvalidArgument("%s is not a regular file; choose another path", Quoted(path.string()));
  }
  std::unique_ptr<OutputFile> file(new OutputFile(path));
  SG_RETURN_IF_ERROR(file->Check(file->file_ != nullptr));
  return file;
}

OutputFile::~OutputFile() {
  if (file_ == nullptr) return;
  std::fclose(file_);
  unlink(partial_path_.c_str());  // Already gone after a commit.
  Replace(partial_path_.c_str(), nullptr);
}

absl::Status OutputFile::Append(std::string_view bytes) {
  return Check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

absl::Status OutputFile::OverwriteStart(std::string_view bytes) {
  return Check(std::fflush(file_) == 0 &&
               pwrite(fileno(file_), bytes.data(), bytes.size(), 0) == std::ssize(bytes));
}

absl::Status OutputFile::Sync() {
  return Check(std::fflush(file_) == 0 && fsync(fileno(file_)) == 0);
}

absl::Status OutputFile::Commit() {
  SG_RETURN_IF_ERROR(Sync());
  return Check(std::rename(partial_path_.c_str(), path_.c_str()) == 0);
}

absl::Status OutputFile::Check(bool succeeded) const {
  if (succeeded) return absl::OkStatus();
  const int error = errno;
  return Error(absl::ErrnoToStatusCode(error),
               "cannot write %s: %s; check its directory and the free space",
               Quoted(path_.string()), std::strerror(error));
}

}  // namespace snapgraph
