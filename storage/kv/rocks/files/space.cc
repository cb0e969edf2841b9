#include "storage/kv/rocks/files/space.h"

#include <rocksdb/db.h>
#include <rocksdb/file_system.h>

#include <algorithm>
#include <utility>

#include "storage/kv/rocks/files/appended_file.h"
#include "storage/kv/rocks/files/listing.h"

namespace snapgraph::rocks {
namespace {

using rocksdb::IOStatus;

constexpr uint64_t kLeftByTables = 4 * kHeadroomBytes;  // For a new log and a new manifest.

// RocksDB would hold 70 MB for each log, and nothing before its first write.
class FileWithHeadroom final : public AppendedFile {
 public:
  explicit FileWithHeadroom(std::unique_ptr<rocksdb::FSWritableFile> file)
      : AppendedFile(std::move(file)) {
    target()->SetPreallocationBlockSize(kHeadroomBytes);
    target()->PrepareWrite(0, kHeadroomBytes, {}, nullptr);
  }

  void SetPreallocationBlockSize(size_t /*size*/) override {}

  void PrepareWrite(size_t offset, size_t bytes, const rocksdb::IOOptions& options,
                    rocksdb::IODebugContext* debug) override {
    target()->PrepareWrite(offset, bytes + kHeadroomBytes, options, debug);
  }
};

class SparingTable final : public AppendedFile {
 public:
  SparingTable(std::unique_ptr<rocksdb::FSWritableFile> file,
               const std::filesystem::path& directory)
      : AppendedFile(std::move(file)), directory_(directory) {}

  void SetPreallocationBlockSize(size_t /*size*/) override {}

 private:
  IOStatus AroundAppend(size_t bytes, Operation append) override {
    if (FreeBytes(directory_) >= bytes + kLeftByTables) return append();
    // RocksDB would keep the failed table for another second, and writes would be refused so long.
    target()->Truncate(0, {}, nullptr).PermitUncheckedError();
    return IOStatus::NoSpace("no room for a table");
  }

  const std::filesystem::path& directory_;
};

class HeadroomFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  HeadroomFileSystem(const std::shared_ptr<rocksdb::FileSystem>& inner,
                     std::filesystem::path directory)
      : FileSystemWrapper(inner), directory_(std::move(directory)) {}

  const char* Name() const override { return "snapgraph.Headroom"; }

  IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           rocksdb::IODebugContext* debug) override {
    IOStatus status = target()->NewWritableFile(path, options, file, debug);
    if (!status.ok()) return status;
    const std::string name = std::filesystem::path(path).filename();
    if (IsRecordFile(name)) *file = std::make_unique<FileWithHeadroom>(std::move(*file));
    if (IsTable(name)) *file = std::make_unique<SparingTable>(std::move(*file), directory_);
    return status;
  }

 private:
  const std::filesystem::path directory_;
};

std::filesystem::space_info SpaceOf(const std::filesystem::path& directory) {
  std::error_code ignored;  // Leaves each figure as the largest number.
  return std::filesystem::space(directory, ignored);
}

}  // namespace

uint64_t ReserveBytes(const std::filesystem::path& directory) {
  return std::clamp<uint64_t>(SpaceOf(directory).capacity / 20, 4 << 20, 256 << 20);
}

uint64_t FreeBytes(const std::filesystem::path& directory) { return SpaceOf(directory).available; }

// The memtables count their empty filters, and the logs count what has been flushed already.
uint64_t BytesToFlush(rocksdb::DB& db) {
  uint64_t memtables = 0;
  db.GetAggregatedIntProperty(rocksdb::DB::Properties::kCurSizeAllMemTables, &memtables);
  return std::min(memtables, BytesOfFiles(db.GetName(), IsLog)) + kLeftByTables +
         2 * kHeadroomBytes;
}

std::shared_ptr<rocksdb::FileSystem> WithHeadroom(const std::shared_ptr<rocksdb::FileSystem>& inner,
                                                  const std::filesystem::path& directory) {
  return std::make_shared<HeadroomFileSystem>(inner, directory);
}

}  // namespace snapgraph::rocks
