#include "storage/kv/rocks/files/record_file.h"

#include <rocksdb/file_checksum.h>
#include <rocksdb/file_system.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "storage/kv/rocks/status.h"

namespace snapgraph::rocks {
namespace {

// The format is that of RocksDB's db/log_format.h. A record is cut into fragments, none of which
// crosses a block. Each has a header: a masked CRC32C of what follows the length, a length, a type.
constexpr size_t kLogBlockBytes = 32768;
constexpr size_t kLengthOffset = 4;
constexpr size_t kTypeOffset = 6;
constexpr size_t kFragmentHeaderBytes = 7;
enum FragmentType : char { kFullFragment = 1, kFirstFragment, kMiddleFragment, kLastFragment };

// With its header, which `bytes` must hold.
size_t StatedSize(std::string_view bytes) {
  return kFragmentHeaderBytes + static_cast<uint8_t>(bytes[kLengthOffset]) +
         256 * static_cast<uint8_t>(bytes[kLengthOffset + 1]);
}

bool ChecksumMatches(std::string_view fragment) {
  const auto generator =
      rocksdb::GetFileChecksumGenCrc32cFactory()->CreateFileChecksumGenerator({});
  generator->Update(fragment.data() + kTypeOffset, fragment.size() - kTypeOffset);
  generator->Finalize();
  const std::string big_endian = generator->GetChecksum();
  uint32_t computed = 0;
  uint32_t stored = 0;
  for (size_t i = 0; i < sizeof stored; ++i) {
    computed = computed << 8 | static_cast<uint8_t>(big_endian[i]);
    stored |= uint32_t{static_cast<uint8_t>(fragment[i])} << (8 * i);
  }
  return std::rotr(computed, 15) + 0xa282ead8U == stored;
}

// `rest` runs to the end of its block.
bool BeginsWithFragment(std::string_view rest) {
  return rest[kTypeOffset] >= kFullFragment && rest[kTypeOffset] <= kLastFragment &&
         StatedSize(rest) <= rest.size() && ChecksumMatches(rest.substr(0, StatedSize(rest)));
}

// For a bad fragment and the rest of its block.
bool LooksUnfinished(std::string_view rest) {
  constexpr size_t kUnusualZeros = 32;  // A sound record often ends in 8.
  const size_t written = rest.find_last_not_of('\0') + 1;
  const bool lacks_its_end = StatedSize(rest) > rest.size() || written <= kFragmentHeaderBytes ||
                             written + kUnusualZeros <= StatedSize(rest);
  return lacks_its_end && !ChecksumMatches(rest);  // If that matches, only the length is wrong.
}

void ScanLogBlock(std::string_view block, uint64_t offset, RecordFile& file) {
  for (std::string_view rest = block; rest.size() >= kFragmentHeaderBytes;) {
    if (!BeginsWithFragment(rest)) {
      if (file.tail == Tail::kNone)
        file.tail = LooksUnfinished(rest) ? Tail::kUnfinished : Tail::kGarbled;
      rest.remove_prefix(1);
      continue;
    }
    const char type = rest[kTypeOffset];
    rest.remove_prefix(StatedSize(rest));
    if (file.tail != Tail::kNone) {
      const bool begins = type == kFullFragment || type == kFirstFragment;
      file.tail = std::max(file.tail, begins ? Tail::kFollowed : Tail::kGarbled);
    } else if (type == kFullFragment || type == kLastFragment) {
      file.sound_bytes = offset + block.size() - rest.size();
    }
  }
}

}  // namespace

absl::StatusOr<RecordFile> ScanRecordFile(rocksdb::FileSystem& file_system,
                                          const std::string& path) {
  std::unique_ptr<rocksdb::FSSequentialFile> input;
  SG_RETURN_IF_ERROR(ConvertAtStart(file_system.NewSequentialFile(path, {}, &input, nullptr)));
  RecordFile file;
  std::string buffer(kLogBlockBytes, '\0');
  uint64_t size = 0;
  rocksdb::Slice block;
  do {
    SG_RETURN_IF_ERROR(
        ConvertAtStart(input->Read(buffer.size(), {}, &block, buffer.data(), nullptr)));
    ScanLogBlock(block.ToStringView(), size, file);
    size += block.size();
  } while (block.size() == kLogBlockBytes);
  if (file.tail == Tail::kNone && file.sound_bytes < size) file.tail = Tail::kUnfinished;
  return file;
}

}  // namespace snapgraph::rocks
