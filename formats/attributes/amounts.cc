#include "formats/attributes/amounts.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/ascii.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {

std::optional<Amount> Amount::Parse(std::string_view text) {
  if (IsNumber(text)) return Amount{text};
  const size_t first = text.find_first_of("-0123456789");
  const size_t end = text.find_last_of("0123456789") + 1;
  if (first >= end || (first > 0 && end < text.size())) return std::nullopt;
  const Amount amount{text.substr(first, end - first),
                      TrimBlanks(first > 0 ? text.substr(0, first) : text.substr(end))};
  if (amount.unit.ends_with('.') ||
      (!amount.Value(DecimalMark::kPoint) && !amount.Value(DecimalMark::kComma)))
    return std::nullopt;
  return amount;
}

std::optional<double> Amount::Value(DecimalMark mark) const {
  const char group_mark = mark == DecimalMark::kPoint ? ',' : '.';
  if (digits.find(group_mark) == std::string_view::npos) return ParseNumber(digits, mark);
  const size_t start = digits.starts_with('-') ? 1 : 0;
  const size_t end = std::min(digits.find(static_cast<char>(mark)), digits.size());
  if (digits[start] == '0' || digits[start] == group_mark) return std::nullopt;
  std::string plain;
  for (size_t i = 0; i < digits.size(); ++i) {
    const bool parts_thousands = i >= start && i < end && (end - i) % 4 == 0;
    if (parts_thousands != (digits[i] == group_mark)) return std::nullopt;
    if (!parts_thousands) plain += digits[i];
  }
  return ParseNumber(plain, mark);
}

bool Amount::HasCurrency() const {
  constexpr auto kCurrencies = std::to_array<std::string_view>(
      {"$",   "€",   "£",   "¥",   "₹",   "R$",  "kr",  "zł",  "USD", "EUR", "GBP",
       "JPY", "CNY", "INR", "CHF", "CAD", "AUD", "BRL", "SEK", "NOK", "DKK", "PLN"});
  return std::ranges::count(kCurrencies, unit) > 0;
}

}  // namespace snapgraph
