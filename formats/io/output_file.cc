#include "formats/io/output_file.h"

#include <sys/stat.h>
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

OutputFile::OutputFile(const std::filesystem::path& name, const std::filesystem::path& path,
                       std::string_view suffix)
    : name_(name),
      path_(path),
      partial_path_(absl::StrFormat("%s.%d.%s", path.string(), getpid(), suffix)),
      file_(std::fopen(partial_path_.c_str(), "w+bx")),
      packer_(NewPacker(name)) {
  if (file_ == nullptr) return;
  Replace(nullptr, partial_path_.c_str());
  // Whoever could not read the earlier file must not read this one.
  if (struct stat earlier{}; stat(path.c_str(), &earlier) == 0)
    fchmod(fileno(file_), earlier.st_mode & 0777);
}

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Create(const std::filesystem::path& path) {
  // The rename would put a regular file in the place of a device or a pipe.
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) {
    return InvalidArgument("%s is not a regular file; choose another path", Quoted(path.string()));
  }
  // A symbolic link is kept, and its target is replaced.
  const bool is_link =
      std::filesystem::is_symlink(path, ignored) && std::filesystem::exists(path, ignored);
  std::unique_ptr<OutputFile> file(
      new OutputFile(path, is_link ? std::filesystem::canonical(path, ignored) : path, "partial"));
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
  if (bytes.empty()) return absl::OkStatus();
  return packer_ ? Pack(bytes) : Write(bytes);
}

// Empty input ends the packed stream.
absl::Status OutputFile::Pack(std::string_view bytes) {
  std::array<char, 1 << 14> packed;
  const bool ends = bytes.empty();
  for (bool ended = false; ends ? !ended : !bytes.empty();) {
    std::span<char> room = packed;
    SG_ASSIGN_OR_RETURN(ended, packer_->Step(bytes, room));
    SG_RETURN_IF_ERROR(Write({packed.data(), packed.size() - room.size()}));
  }
  return absl::OkStatus();
}

absl::Status OutputFile::Write(std::string_view bytes) {
  return Check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

absl::Status OutputFile::OverwriteStart(std::string_view bytes) {
  return Check(std::fflush(file_) == 0 &&
               pwrite(fileno(file_), bytes.data(), bytes.size(), 0) == std::ssize(bytes));
}

absl::Status OutputFile::EndPacking() {
  if (packer_) SG_RETURN_IF_ERROR(Pack({}));
  packer_.reset();
  return absl::OkStatus();
}

absl::Status OutputFile::Sync() {
  SG_RETURN_IF_ERROR(EndPacking());
  return Check(std::fflush(file_) == 0 && fsync(fileno(file_)) == 0);
}

absl::Status OutputFile::Commit() {
  SG_RETURN_IF_ERROR(Sync());
  return Check(std::rename(partial_path_.c_str(), path_.c_str()) == 0);
}

// Packed streams may be joined, so the rest is copied as it is.
absl::Status OutputFile::CommitAfter(std::string_view start) {
  OutputFile whole(name_, path_, "whole.partial");
  SG_RETURN_IF_ERROR(Check(whole.file_ != nullptr));
  SG_RETURN_IF_ERROR(whole.Append(start));
  SG_RETURN_IF_ERROR(whole.EndPacking());
  SG_RETURN_IF_ERROR(EndPacking());
  SG_RETURN_IF_ERROR(Check(std::fseek(file_, 0, SEEK_SET) == 0));
  std::array<char, 1 << 16> piece;
  for (size_t size = 0; (size = std::fread(piece.data(), 1, piece.size(), file_)) > 0;)
    SG_RETURN_IF_ERROR(whole.Write({piece.data(), size}));
  SG_RETURN_IF_ERROR(Check(std::ferror(file_) == 0));
  return whole.Commit();
}

absl::Status OutputFile::Check(bool succeeded) const {
  if (succeeded) return absl::OkStatus();
  const int error = errno;
  return Error(absl::ErrnoToStatusCode(error),
               "cannot write %s: %s; check its directory and the free space",
               Quoted(name_.string()), std::strerror(error));
}

}  // namespace snapgraph
