#include "base/text.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "base/status.h"

namespace snapgraph {
namespace {

// Moves `offset` past one character and returns it, or a negative number for malformed bytes.
UChar32 NextCharacter(std::string_view text, size_t& offset) {
  UChar32 character = 0;
  U8_NEXT(reinterpret_cast<const uint8_t*>(text.data()), offset, text.size(), character);
  return character;
}

}  // namespace

absl::Status ValidateUtf8(std::string_view text) {
  for (size_t offset = 0; offset < text.size();) {
    if (NextCharacter(text, offset) < 0) {
      return InvalidArgument("%s is not UTF-8 text; convert it", Quoted(text));
    }
  }
  return absl::OkStatus();
}

std::string Printable(std::string_view text) {
  std::string out;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const UChar32 character = NextCharacter(text, offset);
    const std::string_view bytes = text.substr(start, offset - start);
    if (character >= 0 && u_charType(character) != U_CONTROL_CHAR) {
      out += bytes;
      continue;
    }
    for (const char byte : bytes)
      absl::StrAppendFormat(&out, "\\x%02x", static_cast<uint8_t>(byte));
  }
  return out;
}

std::string Quoted(std::string_view text) {
  constexpr size_t kMaxBytes = 120;
  size_t end = 0;
  while (end < text.size() && end < kMaxBytes) NextCharacter(text, end);
  return "'" + Printable(text.substr(0, end)) + (end < text.size() ? "...'" : "'");
}

std::string Folded(std::string_view text) {
  if (std::ranges::all_of(text, absl::ascii_isascii))
    return absl::AsciiStrToLower(std::string(text));
  UErrorCode error = U_ZERO_ERROR;
  const icu::UnicodeString decomposed =
      icu::Normalizer2::getInstance(nullptr, "nfkc_cf", UNORM2_DECOMPOSE, error)
          ->normalize(icu::UnicodeString::fromUTF8(text), error);
  icu::UnicodeString letters;
  for (int32_t i = 0; i < decomposed.length(); ++i) {
    if (ublock_getCode(decomposed[i]) != UBLOCK_COMBINING_DIACRITICAL_MARKS)
      letters += decomposed[i];
  }
  std::string folded;
  return letters.toUTF8String(folded);
}

}  // namespace snapgraph
