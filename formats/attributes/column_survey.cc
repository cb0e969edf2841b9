#include "formats/attributes/column_survey.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/tables/column_types.h"

namespace snapgraph {
namespace {

enum class NameHint { kNone, kTags, kText, kCode };

// By the last word of a name such as "category_id" or "productTitle".
NameHint HintOfName(std::string_view name) {
  std::vector<std::string> words = {"", ""};
  for (size_t i = 0; i < name.size(); ++i) {
    const bool starts_word =
        i > 0 && absl::ascii_isupper(name[i]) && absl::ascii_islower(name[i - 1]);
    if (starts_word || !absl::ascii_isalpha(name[i])) words.emplace_back();
    if (absl::ascii_isalpha(name[i])) words.back() += absl::ascii_tolower(name[i]);
  }
  const auto is_among = [](const std::string& word, std::initializer_list<const char*> known) {
    return std::ranges::any_of(
        known, [&](const std::string& each) { return word == each || word == each + "s"; });
  };
  const auto names_tags = [&](const std::string& word) {
    return is_among(word, {"tag", "genre", "category", "categories", "brand", "keyword", "label"});
  };
  const std::string& last = words.back();
  if (names_tags(last) ||
      (names_tags(words[words.size() - 2]) && is_among(last, {"id", "code", "name"})))
    return NameHint::kTags;
  if (is_among(last, {"title", "name", "description", "summary", "text", "url", "link", "image"}))
    return NameHint::kText;
  if (is_among(last, {"id", "code", "sku", "ean", "upc", "gtin", "isbn", "barcode", "zip",
                      "zipcode", "postcode", "phone"}))
    return NameHint::kCode;
  return NameHint::kNone;
}

}  // namespace

void ColumnSurvey::AddWords(const AttributeCell& cell) {
  constexpr uint64_t kSampledParts = 20'000;
  const size_t pipe = cell.text.find('|');
  piped_ += pipe != std::string::npos && pipe > 0 && cell.text[pipe - 1] != ' ' ? 1 : 0;
  if (parts_ == 0) has_date_ = TypeOfCell(cell.text) == CellType::kDate;
  for (const absl::string_view part : absl::StrSplit(cell.text, '|')) {
    longest_ = std::max(longest_, part.size());
    if (parts_ == kSampledParts) continue;
    ++parts_;
    const absl::string_view word = absl::StripAsciiWhitespace(part);
    distinct_parts_.insert(std::hash<std::string_view>()({word.data(), word.size()}));
  }
}

void ColumnSurvey::Add(const AttributeCell& cell, uint64_t line, bool is_further) {
  using Form = AttributeCell::Form;
  const std::string& text = cell.text;
  const bool is_plain = cell.form == Form::kPlain;
  ++cells_;
  has_list_ |= cell.form == Form::kList;
  has_objects_ |= cell.form == Form::kObjects;
  if (is_further && !further_) further_ = {line, text};
  AddWords(cell);
  if (is_plain && IsMissingCell(text)) {
    ++missing_;
  } else if (cell.form == Form::kNumber || (is_plain && IsNumber(text))) {
    ++numbers_;
    has_code_ |= IsCode(text);
    has_fraction_ |= text.find_first_of(".,") != std::string::npos && !IsWholeFloat(text);
    if (text.find(',') == std::string::npos) return;
    if (!comma_) comma_ = {line, text};
    proves_comma_ |= GuessDecimalMark(std::array{std::string_view(text)}) == DecimalMark::kComma;
  } else {
    if (!word_) word_ = {line, text};
    const std::optional<bool> flag = ParseFlag(text);
    if (!flag || !(is_plain || cell.form == Form::kFlag)) return;
    ++flags_;
    has_flag_word_ |= text.size() > 1;
    has_flag_[*flag ? 1 : 0] = true;
  }
}

bool ColumnSurvey::IsAllFlags() const {
  return flags_ + missing_ == cells_ && (has_flag_word_ || (has_flag_[0] && has_flag_[1]));
}

bool ColumnSurvey::LooksLikeTags() const {
  constexpr size_t kLongestUsualTag = 80;
  const bool repeats = 2 * distinct_parts_.size() <= parts_;
  return longest_ <= kLongestUsualTag && !has_date_ && (repeats || 10 * piped_ >= cells_);
}

absl::StatusOr<FieldType> ColumnSurvey::Type() const {
  if (cells_ == 0 || has_objects_) return FieldType::kNone;
  const NameHint hint = HintOfName(name_);
  if (hint == NameHint::kText) return FieldType::kText;
  if (has_list_ || (hint == NameHint::kTags && !has_fraction_)) return FieldType::kTags;
  if (missing_ == cells_) return FieldType::kNone;
  if (IsAllFlags()) return FieldType::kFlag;
  const bool are_codes = has_code_ || (hint == NameHint::kCode && !has_fraction_);
  if (!are_codes && !word_) return FieldType::kNumber;
  if (!are_codes && piped_ == 0 && 10 * numbers_ >= 9 * (cells_ - missing_)) {
    return InvalidArgument(
        "column %s has numbers, but line %d has %s; correct that, or name the column with --text "
        "or --tags",
        Quoted(name_), word_->line, Quoted(word_->text));
  }
  return further_ || LooksLikeTags() ? FieldType::kTags : FieldType::kText;
}

absl::Status ColumnSurvey::CheckFits(FieldType type) const {
  if (!further_ || type == FieldType::kTags || type == FieldType::kNone) return absl::OkStatus();
  return InvalidArgument(
      "line %d gives a node a second value, %s, in column %s; keep one row for each node, or name "
      "the column with --tags",
      further_->line, Quoted(further_->text), Quoted(name_));
}

absl::StatusOr<DecimalMark> ColumnSurvey::Mark() const {
  if (!comma_) return DecimalMark::kPoint;
  if (proves_comma_) return DecimalMark::kComma;
  return InvalidArgument(
      "%s, in column %s of line %d, may have a decimal mark or a thousands separator; remove any "
      "thousands separators, or pass --decimal comma",
      Quoted(comma_->text), Quoted(name_), comma_->line);
}

std::string ColumnSurvey::Note(FieldType type) const {
  if (type == FieldType::kNone)
    return absl::StrFormat("column %s was left out, since it has %s", Quoted(name_),
                           has_objects_ ? "lists of objects" : "no values");
  if (type != FieldType::kText || 2 * numbers_ < cells_ || HintOfName(name_) != NameHint::kNone)
    return "";
  return absl::StrFormat("column %s is text and not numbers, since %s", Quoted(name_),
                         word_ ? absl::StrFormat("line %d has %s", word_->line, Quoted(word_->text))
                               : "leading zeros or digits would be lost");
}

}  // namespace snapgraph
