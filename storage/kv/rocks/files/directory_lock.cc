#include "storage/kv/rocks/files/directory_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace snapgraph::rocks {

absl::StatusOr<std::unique_ptr<DirectoryLock>> DirectoryLock::Take(
    const std::filesystem::path& directory, bool to_write) {
  absl::Status taken = absl::FailedPreconditionError(
      to_write
          ? "it is in use; check that no other server uses it, not even with --read-only"
          : "a server is writing to it; restore a backup into another directory for a replica");
  std::unique_ptr<DirectoryLock> lock(new DirectoryLock);
  lock->directory_ = open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock->directory_ < 0 ||
      flock(lock->directory_, (to_write ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) return taken;
    return Error(absl::StatusCode::kFailedPrecondition, "%s; check the directory's owner",
                 std::generic_category().message(errno));
  }

  // A directory's lock does not reach other machines over NFS, but that of RocksDB's file does. A
  // writer only tests it, and RocksDB then takes it.
  lock->lock_file_ = open((directory / "LOCK").c_str(), O_RDONLY | O_CLOEXEC);
  if (lock->lock_file_ < 0) return lock;
  struct flock range = {};
  range.l_type = to_write ? F_WRLCK : F_RDLCK;
  const int result = fcntl(lock->lock_file_, to_write ? F_OFD_GETLK : F_OFD_SETLK, &range);
  if (result == 0 ? to_write && range.l_type != F_UNLCK : errno == EAGAIN) return taken;
  return lock;
}

DirectoryLock::~DirectoryLock() {
  for (const int descriptor : {lock_file_, directory_}) {
    if (descriptor >= 0) close(descriptor);
  }
}

}  // namespace snapgraph::rocks
