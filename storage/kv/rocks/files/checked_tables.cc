#include "storage/kv/rocks/files/checked_tables.h"

#include <rocksdb/file_system.h>
#include <rocksdb/table.h>
#include <xxhash.h>

#include <cstring>
#include <string>
#include <string_view>

#include "storage/kv/bytes.h"
#include "storage/kv/rocks/files/listing.h"

namespace snapgraph::rocks {
namespace {

using rocksdb::IOStatus;

// The layout is that of RocksDB's table/format.cc. A footer has the kind of checksum, the places of
// the metaindex and the index, padding, the format's version and a magic number. Each block is
// followed by its kind of compression and its checksum.
class TableTail {
 public:
  TableTail(const rocksdb::FSRandomAccessFile& file, const std::string& path, uint64_t size)
      : file_(file), path_(path), size_(size) {}

  IOStatus Check() const {
    constexpr std::string_view kPropertiesKey = "rocksdb.properties";
    if (size_ < kFooterBytes + kTrailerBytes) return Corrupt("footer");
    std::string footer;
    if (IOStatus status = Read({size_ - kFooterBytes, kFooterBytes}, footer); !status.ok())
      return status;
    ByteReader places(footer);
    const bool is_ours =
        places.Varint() == rocksdb::kXXH3 && Fixed32(footer, kVersionOffset) == kTableFormatVersion;
    const Extent metaindex = NextExtent(places);
    if (!is_ours || !IsBlock(NextExtent(places))) return Corrupt("footer");

    std::string block;
    if (IOStatus status = ReadBlock(metaindex, "metaindex", block); !status.ok()) return status;
    // A metaindex spells out each key in full, and the block's place follows it.
    const size_t key = block.find(kPropertiesKey);
    if (key == std::string::npos) return Corrupt("metaindex");
    ByteReader value(std::string_view(block).substr(key + kPropertiesKey.size()));
    return ReadBlock(NextExtent(value), "properties", block);
  }

 private:
  static constexpr size_t kFooterBytes = 53;
  static constexpr size_t kVersionOffset = 41;
  static constexpr size_t kTrailerBytes = 5;

  struct Extent {
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  static Extent NextExtent(ByteReader& reader) { return {reader.Varint(), reader.Varint()}; }

  static uint32_t Fixed32(const std::string& bytes, size_t offset) {
    uint32_t value = 0;
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
  }

  bool IsBlock(Extent block) const {
    const uint64_t end = size_ - kFooterBytes - kTrailerBytes;
    return block.offset <= end && block.size <= end - block.offset;
  }

  IOStatus Corrupt(const std::string& part) const {
    return IOStatus::Corruption("bad " + part + " in " + path_);
  }

  IOStatus Read(Extent extent, std::string& bytes) const {
    bytes.resize(extent.size);
    rocksdb::Slice result;
    IOStatus status = file_.Read(extent.offset, extent.size, {}, &result, bytes.data(), nullptr);
    return status.ok() && result.size() != extent.size ? Corrupt("length") : status;
  }

  IOStatus ReadBlock(Extent block, const std::string& part, std::string& bytes) const {
    constexpr uint32_t kLastByteFactor = 0x6B9083D9;
    if (!IsBlock(block)) return Corrupt(part);
    if (IOStatus status = Read({block.offset, block.size + kTrailerBytes}, bytes); !status.ok())
      return status;
    const uint32_t checksum = static_cast<uint32_t>(XXH3_64bits(bytes.data(), block.size)) ^
                              static_cast<uint8_t>(bytes[block.size]) * kLastByteFactor;
    return checksum == Fixed32(bytes, block.size + 1) ? IOStatus::OK() : Corrupt(part);
  }

  const rocksdb::FSRandomAccessFile& file_;
  const std::string& path_;
  const uint64_t size_;
};

class TableCheckingFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;
  const char* Name() const override { return "snapgraph.CheckedTables"; }

  IOStatus NewRandomAccessFile(const std::string& path, const rocksdb::FileOptions& options,
                               std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                               rocksdb::IODebugContext* debug) override {
    if (IOStatus status = CheckTable(path); !status.ok()) return status;
    return target()->NewRandomAccessFile(path, options, file, debug);
  }

 private:
  // It opens the file for itself, since the caller's may allow only aligned reads.
  IOStatus CheckTable(const std::string& path) {
    if (!IsTable(path)) return IOStatus::OK();
    std::unique_ptr<rocksdb::FSRandomAccessFile> file;
    uint64_t size = 0;
    IOStatus status = target()->NewRandomAccessFile(path, {}, &file, nullptr);
    if (status.ok()) status = target()->GetFileSize(path, {}, &size, nullptr);
    return status.ok() ? TableTail(*file, path, size).Check() : status;
  }
};

}  // namespace

std::shared_ptr<rocksdb::FileSystem> WithCheckedTables(
    const std::shared_ptr<rocksdb::FileSystem>& inner) {
  return std::make_shared<TableCheckingFileSystem>(inner);
}

}  // namespace snapgraph::rocks
