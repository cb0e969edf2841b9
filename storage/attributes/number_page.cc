#include "storage/attributes/number_page.h"

#include <bit>
#include <cmath>

namespace snapgraph {

NumberPage::NumberPage() {
  codes_.fill(kNoCode);
  values_.fill(kNone);
}

uint8_t NumberPage::CodeOf(double number) const {
  if (std::isnan(number)) return kNoCode;
  const double span = highest_ / 2 - lowest_ / 2;  // Halves cannot overflow.
  const double above = std::clamp(number, lowest_, highest_) / 2 - lowest_ / 2;
  return span > 0 ? static_cast<uint8_t>(above / span * (kNoCode - 1)) : 0;
}

void NumberPage::Set(size_t index, double number) {
  count_ += int{!std::isnan(number)} - int{!std::isnan(values_[index])};
  values_[index] = number;
  if (std::isnan(number) || (number >= lowest_ && number <= highest_)) {
    codes_[index] = CodeOf(number);
    return;
  }
  lowest_ = std::fmin(lowest_, number);
  highest_ = std::fmax(highest_, number);
  std::ranges::transform(values_, codes_.begin(), [this](double each) { return CodeOf(each); });
}

void NumberPage::Prefetch() const {
  constexpr size_t kCacheLine = 64;
  __builtin_prefetch(&lowest_);
  for (size_t i = kCacheLine - 1; i < kPageValues; i += kCacheLine) __builtin_prefetch(&codes_[i]);
}

size_t NumberPage::Between(double low, double high, NodeId first,
                           std::span<NodeId, kPageValues> ids) const {
  if (highest_ < low || lowest_ > high || low > high) return 0;
  const uint8_t least = CodeOf(low);
  const auto width = static_cast<uint8_t>(CodeOf(high) - least);
  std::array<uint8_t, kPageValues> is_near;
  for (size_t i = 0; i < kPageValues; ++i)
    is_near[i] = static_cast<uint8_t>(codes_[i] - least) <= width ? 1 : 0;
  const auto words = std::bit_cast<std::array<uint64_t, kPageValues / 8>>(is_near);
  size_t count = 0;
  for (size_t word = 0; word < words.size(); ++word) {
    for (uint64_t left = words[word]; left != 0; left &= left - 1) {
      const size_t i = 8 * word + std::countr_zero(left) / 8;
      const bool is_inside = codes_[i] != least && codes_[i] != least + width;
      if (is_inside || (values_[i] >= low && values_[i] <= high))
        ids[count++] = static_cast<NodeId>(first + i);
    }
  }
  return count;
}

}  // namespace snapgraph
