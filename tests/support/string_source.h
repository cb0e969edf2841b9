#ifndef SNAPGRAPH_TESTS_SUPPORT_STRING_SOURCE_H_
#define SNAPGRAPH_TESTS_SUPPORT_STRING_SOURCE_H_

#include <memory>
#include <string_view>

#include "formats/io/input_file.h"

namespace snapgraph {

// Hands out bytes, which must outlive it, in pieces of at most `piece` bytes.
class StringSource final : public ByteSource {
 public:
  StringSource(std::string_view bytes, size_t piece) : bytes_(bytes), piece_(piece) {}

  absl::StatusOr<std::string_view> Read() override {
    const std::string_view next = bytes_.substr(0, piece_);
    bytes_.remove_prefix(next.size());
    return next.empty() ? std::string_view() : next;
  }

 private:
  std::string_view bytes_;
  const size_t piece_;
};

inline InputFile FileOf(std::string_view name, std::string_view bytes, size_t piece = 1 << 16) {
  return {name, std::make_unique<StringSource>(bytes, piece)};
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_STRING_SOURCE_H_
