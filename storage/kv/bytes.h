// The primitives of the stored values: varints, length-prefixed text and little-endian floats.

#ifndef SNAPGRAPH_STORAGE_KV_BYTES_H_
#define SNAPGRAPH_STORAGE_KV_BYTES_H_

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/status.h"

namespace snapgraph {

static_assert(std::endian::native == std::endian::little,
              "floats are stored as they lie in memory");

inline void AppendVarint(uint64_t value, std::string& out) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

// Writes up to 5 bytes, and may overwrite 8. Returns the varint's end. It has no branch, since a
// row's gaps take 1 to 4 bytes at random.
inline char* PutVarint32(uint32_t value, char* out) {
  const uint64_t wide = value;
  const int more = (std::bit_width(value | 1) - 1) / 7;
  const uint64_t bytes = (wide & 0x7F) | (wide << 1 & 0x7F00) | (wide << 2 & 0x7F0000) |
                         (wide << 3 & 0x7F000000) | (wide << 4 & 0x7F00000000) |
                         (0x80808080 & ((uint64_t{1} << (8 * more)) - 1));
  std::memcpy(out, &bytes, sizeof bytes);
  return out + more + 1;
}

// Maps numbers near 0, of either sign, to small ones for a varint.
inline uint64_t Zigzag(int64_t value) {
  return static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63);
}
inline int64_t Unzigzag(uint64_t value) { return static_cast<int64_t>(value >> 1 ^ -(value & 1)); }

inline std::string EncodeNumber(uint64_t value) {
  std::string out;
  AppendVarint(value, out);
  return out;
}

inline void AppendText(std::string_view text, std::string& out) {
  AppendVarint(text.size(), out);
  out += text;
}

template <std::floating_point T>
void AppendFloat(T value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// Never reads out of bounds. After a malformed item it yields zeroes, and ok() is false for good,
// so a decoder may check once at its end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[gnu::always_inline]] uint64_t Varint() {
    // A row's gaps take 1 to 4 bytes at random, so their length must not be a branch.
    if (rest_.size() >= sizeof(uint32_t)) {
      uint32_t word = 0;
      std::memcpy(&word, rest_.data(), sizeof word);
      if (const uint32_t ends = ~word & 0x80808080; ends != 0) {
        rest_.remove_prefix(std::countr_zero(ends) / 8 + 1);
        word &= ends ^ (ends - 1);
        return (word & 0x7F) | (word >> 1 & 0x3F80) | (word >> 2 & 0x1FC000) |
               (word >> 3 & 0xFE00000);
      }
    }
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    Fail();
    return 0;
  }

  std::string_view Text() { return Bytes(Varint()); }

  template <std::floating_point T>
  T Float() {
    T value = 0;
    if (const std::string_view bytes = Bytes(sizeof value); ok_) {
      std::memcpy(&value, bytes.data(), sizeof value);
    }
    return value;
  }

  size_t remaining() const { return rest_.size(); }
  bool ok() const { return ok_; }
  bool finished() const { return ok_ && rest_.empty(); }

 private:
  std::string_view Bytes(uint64_t count) {
    if (count > rest_.size()) Fail();
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  void Fail() {
    ok_ = false;
    rest_ = {};
  }

  std::string_view rest_;
  bool ok_ = true;
};

// Parses a message of records.proto.
template <class Record>
bool ParseRecord(std::string_view bytes, Record& record) {
  return record.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

template <class Record>
bool HasUnknownFields(const Record& record) {
  return !Record::GetReflection()->GetUnknownFields(record).empty();
}

inline absl::Status WrittenByNewerVersion(std::string_view what) {
  return Error(absl::StatusCode::kFailedPrecondition,
               "%s was written by a newer version; upgrade this program", what);
}

inline absl::Status Damaged(std::string_view what) {
  return Error(absl::StatusCode::kDataLoss,
               "the store is damaged (%s); restore it from a copy, or import the graph again",
               what);
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_KV_BYTES_H_
