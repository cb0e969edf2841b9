#ifndef SNAPGRAPH_TESTS_CRASH_FAULTY_DISK_H_
#define SNAPGRAPH_TESTS_CRASH_FAULTY_DISK_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <string>

#include "tests/support/temporary_directory.h"

namespace rocksdb {
class FileSystem;
class IOStatus;
}  // namespace rocksdb

namespace snapgraph {

// A file system for RocksDB that knows what would survive a power cut, and that can fill up. Only
// what POSIX promises survives for sure: bytes once their file is synced, and names once their
// directory is. Other bytes may be cut off, be zeros, or be what they overwrote. Thread-safe.
class FaultyDisk {
 public:
  struct Faults {
    std::optional<uint64_t> bytes_left;  // Beyond these, a write is torn and the disk is full.
    bool syncs_fail = false;
    bool syncs_lie = false;  // They succeed and do nothing.
  };

  // `before_step` runs ahead of each write, sync or change of a name, with all others held off.
  explicit FaultyDisk(std::filesystem::path root, std::function<void()> before_step = [] {});

  // It must not outlive the disk. Files that were not made through it count as synced.
  std::shared_ptr<rocksdb::FileSystem> NewFileSystem();

  void SetFaults(const Faults& faults);

  // Copies to `target` what a power cut could leave of the files under the root.
  void CutPower(const std::filesystem::path& target, std::mt19937& random);

 private:
  class FileSystem;
  class File;
  class OverwrittenFile;
  class Directory;

  struct Inode {
    std::filesystem::path link;  // Keeps the bytes, whatever becomes of the names.
    uint64_t synced = 0;
    std::map<uint64_t, std::string> overwritten;  // The synced bytes at each such offset.
  };
  using Names = std::map<std::filesystem::path, std::shared_ptr<Inode>>;

  std::unique_lock<std::recursive_mutex> Step();
  rocksdb::IOStatus Sync(Inode& inode);

  const std::filesystem::path root_;
  const std::function<void()> before_step_;
  const TemporaryDirectory links_;
  std::recursive_mutex mutex_;
  Faults faults_;
  uint64_t inodes_ = 0;
  Names names_;
  Names synced_names_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_CRASH_FAULTY_DISK_H_
