#include "tests/crash/faulty_disk.h"

#include <rocksdb/file_system.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace snapgraph {

namespace fs = std::filesystem;
using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

class FaultyDisk::File final : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  File(FaultyDisk& disk, std::shared_ptr<Inode> inode,
       std::unique_ptr<rocksdb::FSWritableFile> file)
      : FSWritableFileOwnerWrapper(std::move(file)), disk_(disk), inode_(std::move(inode)) {}

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    const auto lock = disk_.Step();
    std::optional<uint64_t>& left = disk_.faults_.bytes_left;
    const size_t fits = std::min<uint64_t>(data.size(), left.value_or(data.size()));
    if (left) *left -= fits;
    const IOStatus status = target()->Append({data.data(), fits}, options, debug);
    return fits < data.size() ? IOStatus::NoSpace("injected") : status;
  }

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  const rocksdb::DataVerificationInfo& /*info*/, IODebugContext* debug) override {
    return Append(data, options, debug);
  }

  IOStatus Sync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
    return disk_.Sync(*inode_);
  }

  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return Sync(options, debug);
  }

 private:
  FaultyDisk& disk_;
  const std::shared_ptr<Inode> inode_;
};

// Writes within the file's size only, so a full disk does not refuse them.
class FaultyDisk::OverwrittenFile final : public rocksdb::FSRandomRWFileOwnerWrapper {
 public:
  OverwrittenFile(FaultyDisk& disk, std::shared_ptr<Inode> inode,
                  std::unique_ptr<rocksdb::FSRandomRWFile> file)
      : FSRandomRWFileOwnerWrapper(std::move(file)), disk_(disk), inode_(std::move(inode)) {}

  IOStatus Write(uint64_t offset, const rocksdb::Slice& data, const IOOptions& options,
                 IODebugContext* debug) override {
    const auto lock = disk_.Step();
    std::string old(data.size(), '\0');
    std::ifstream(inode_->link).seekg(offset).read(old.data(), std::ssize(old));
    inode_->overwritten.try_emplace(offset, old);
    return target()->Write(offset, data, options, debug);
  }

  IOStatus Sync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
    return disk_.Sync(*inode_);
  }

 private:
  FaultyDisk& disk_;
  const std::shared_ptr<Inode> inode_;
};

class FaultyDisk::Directory final : public rocksdb::FSDirectory {
 public:
  Directory(FaultyDisk& disk, fs::path path) : disk_(disk), path_(std::move(path)) {}

  IOStatus Fsync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
    const auto lock = disk_.Step();
    const auto is_here = [&](const auto& entry) { return entry.first.parent_path() == path_; };
    std::erase_if(disk_.synced_names_, is_here);
    std::ranges::copy_if(disk_.names_,
                         std::inserter(disk_.synced_names_, disk_.synced_names_.end()), is_here);
    return IOStatus::OK();
  }

 private:
  FaultyDisk& disk_;
  const fs::path path_;
};

class FaultyDisk::FileSystem final : public rocksdb::FileSystemWrapper {
 public:
  explicit FileSystem(FaultyDisk& disk) : FileSystemWrapper(Default()), disk_(disk) {}

  const char* Name() const override { return "FaultyDisk"; }

  IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    const auto lock = disk_.Step();
    fs::remove(path);  // An earlier file of this name keeps its own bytes.
    if (IOStatus status = target()->NewWritableFile(path, options, file, debug); !status.ok())
      return status;
    const auto inode =
        std::make_shared<Inode>(disk_.links_.path() / std::to_string(disk_.inodes_++));
    fs::create_hard_link(path, inode->link);
    disk_.names_[path] = inode;
    *file = std::make_unique<File>(disk_, inode, std::move(*file));
    return IOStatus::OK();
  }

  IOStatus ReopenWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                              std::unique_ptr<rocksdb::FSWritableFile>* file,
                              IODebugContext* debug) override {
    const auto lock = disk_.Step();
    IOStatus status = target()->ReopenWritableFile(path, options, file, debug);
    if (status.ok()) *file = std::make_unique<File>(disk_, disk_.names_.at(path), std::move(*file));
    return status;
  }

  IOStatus NewRandomRWFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSRandomRWFile>* file,
                           IODebugContext* debug) override {
    const auto lock = disk_.Step();
    IOStatus status = target()->NewRandomRWFile(path, options, file, debug);
    if (status.ok())
      *file = std::make_unique<OverwrittenFile>(disk_, disk_.names_.at(path), std::move(*file));
    return status;
  }

  IOStatus NewDirectory(const std::string& path, const IOOptions& /*options*/,
                        std::unique_ptr<rocksdb::FSDirectory>* directory,
                        IODebugContext* /*debug*/) override {
    *directory = std::make_unique<Directory>(disk_, path);
    return IOStatus::OK();
  }

  IOStatus LinkFile(const std::string& from, const std::string& to, const IOOptions& options,
                    IODebugContext* debug) override {
    const auto lock = disk_.Step();
    disk_.names_[to] = disk_.names_.at(from);
    return target()->LinkFile(from, to, options, debug);
  }

  IOStatus RenameFile(const std::string& from, const std::string& to, const IOOptions& options,
                      IODebugContext* debug) override {
    const auto lock = disk_.Step();
    disk_.names_[to] = disk_.names_.at(from);
    disk_.names_.erase(from);
    return target()->RenameFile(from, to, options, debug);
  }

  IOStatus DeleteFile(const std::string& path, const IOOptions& options,
                      IODebugContext* debug) override {
    const auto lock = disk_.Step();
    disk_.names_.erase(path);
    return target()->DeleteFile(path, options, debug);
  }

 private:
  FaultyDisk& disk_;
};

FaultyDisk::FaultyDisk(fs::path root, std::function<void()> before_step)
    : root_(std::move(root)), before_step_(std::move(before_step)) {}

std::shared_ptr<rocksdb::FileSystem> FaultyDisk::NewFileSystem() {
  const std::lock_guard lock(mutex_);
  for (const auto& file : std::filesystem::recursive_directory_iterator(root_)) {
    if (!file.is_regular_file() || names_.contains(file.path())) continue;
    const auto inode =
        std::make_shared<Inode>(Inode{links_.path() / std::to_string(inodes_++), file.file_size()});
    std::filesystem::create_hard_link(file.path(), inode->link);
    names_[file.path()] = synced_names_[file.path()] = inode;
  }
  return std::make_shared<FileSystem>(*this);
}

void FaultyDisk::SetFaults(const Faults& faults) {
  const std::lock_guard lock(mutex_);
  faults_ = faults;
}

std::unique_lock<std::recursive_mutex> FaultyDisk::Step() {
  std::unique_lock lock(mutex_);
  before_step_();
  return lock;
}

IOStatus FaultyDisk::Sync(Inode& inode) {
  const auto lock = Step();
  if (faults_.syncs_fail) return IOStatus::NoSpace("injected");
  if (faults_.syncs_lie) return IOStatus::OK();
  inode.synced = fs::file_size(inode.link);
  inode.overwritten.clear();
  return IOStatus::OK();
}

void FaultyDisk::CutPower(const fs::path& target, std::mt19937& random) {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, inode] : random() % 2 == 0 ? synced_names_ : names_) {
    const fs::path copy = target / name.lexically_relative(root_);
    fs::create_directories(copy.parent_path());
    fs::copy_file(inode->link, copy);
    const uint64_t unsynced = fs::file_size(copy) - inode->synced;
    fs::resize_file(copy, inode->synced + (random() % 2 == 0 ? 0 : random() % (unsynced + 1)));
    if (random() % 2 == 0) fs::resize_file(copy, inode->synced + unsynced);  // With zeros.
    for (const auto& [offset, old] : inode->overwritten) {
      if (random() % 2 == 0) std::fstream(copy).seekp(offset) << old;
    }
  }
}

}  // namespace snapgraph
