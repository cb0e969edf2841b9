#include "formats/attributes/column_survey.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "formats/tables/column_types.h"

namespace snapgraph {
namespace {

enum class NameHint { kNone, kTags, kListOfTags, kText, kCode, kFlag };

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
  if (is_among(last, {"tag", "keyword", "labels", "genres", "categories"}))
    return NameHint::kListOfTags;
  if (is_among(words[1], {"is", "has", "in", "on"}) ||
      is_among(last, {"available", "active", "published"}))
    return NameHint::kFlag;
  if (names_tags(last) ||
      (names_tags(words[words.size() - 2]) && is_among(last, {"id", "code", "name"})))
    return NameHint::kTags;
  if (is_among(last, {"title", "name", "description", "summary", "text", "url", "link", "image",
                      "availability", "status", "currency"}))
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
  has_pipe_ |= pipe != std::string::npos;
  if (const size_t mark = cell.text.find_first_of(",;");
      list_mark_ == 0 && mark != std::string::npos && cell.form != AttributeCell::Form::kList)
    list_mark_ = cell.text[mark];
  if (parts_ == 0) first_ = cell.text;
  for (const absl::string_view part : absl::StrSplit(cell.text, '|')) {
    longest_ = std::max(longest_, part.size());
    if (parts_ == kSampledParts) continue;
    ++parts_;
    const absl::string_view word = absl::StripAsciiWhitespace(part);
    distinct_parts_.insert(std::hash<std::string_view>()({word.data(), word.size()}));
  }
}

void ColumnSurvey::AddAmount(const Amount& amount, bool is_json_number, uint64_t line) {
  const std::string_view digits = amount.digits;
  if (!unit_ && !amount.unit.empty()) unit_ = amount.unit;
  has_only_bits_ &= digits == "0" || digits == "1" || digits == "0.0" || digits == "1.0";
  has_code_ |= amount.unit.empty() && IsCode(digits);
  if (digits.find_first_of(".,") == std::string_view::npos) return;
  has_fraction_ |= !IsWholeFloat(digits);
  if (mark_ || is_json_number) return;
  const bool fits_point = amount.Value(DecimalMark::kPoint).has_value();
  if (fits_point != amount.Value(DecimalMark::kComma).has_value()) {
    mark_ = fits_point ? DecimalMark::kPoint : DecimalMark::kComma;
  } else if (!either_mark_ || digits.find(',') != std::string_view::npos) {
    either_mark_ = {line, std::string(digits)};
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
  const std::optional<Amount> amount = Amount::Parse(text);
  if (amount) AddAmount(*amount, cell.form == Form::kNumber, line);
  if (is_plain && IsMissingCell(text)) {
    ++missing_;
  } else if (amount && (amount->unit.empty() ? cell.form != Form::kString
                                             : amount->HasCurrency() && amount->unit == unit_)) {
    ++numbers_;
  } else {
    if (!word_) word_ = {line, text};
    const std::optional<bool> flag = ParseFlag(text);
    if (!flag || (!is_plain && cell.form != Form::kFlag)) return;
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
  return longest_ <= kLongestUsualTag && TypeOfCell(first_) != CellType::kDate &&
         (repeats || 10 * piped_ >= cells_);
}

absl::StatusOr<FieldType> ColumnSurvey::Type() const {
  if (cells_ == 0 || has_objects_) return FieldType::kNone;
  const NameHint hint = HintOfName(name_);
  if (hint == NameHint::kText) return FieldType::kText;
  if (has_list_ || hint == NameHint::kListOfTags || (hint == NameHint::kTags && !has_fraction_))
    return FieldType::kTags;
  if (missing_ == cells_) return FieldType::kNone;
  if (IsAllFlags() || (hint == NameHint::kFlag && has_only_bits_ && !word_))
    return FieldType::kFlag;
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
      "line %d gives its key a second value, %s, in column %s; choose one with --keep first or "
      "--keep last, keep all with --tags, or name other keys with --key",
      further_->line, Quoted(further_->text), Quoted(name_));
}

// A comma may be part of a brand or a category, but seldom of a tag in a list of them.
std::string ColumnSurvey::TagSeparator() const {
  return list_mark_ != 0 && !has_pipe_ && HintOfName(name_) == NameHint::kListOfTags
             ? std::string(1, list_mark_)
             : "|";
}

absl::StatusOr<CellFormat> ColumnSurvey::Format(FieldType type, std::optional<DecimalMark> stated,
                                                bool may_be_european) const {
  if (type == FieldType::kNumber && !stated && !mark_ && either_mark_ &&
      (may_be_european || either_mark_->text.find(',') != std::string::npos)) {
    return InvalidArgument(
        "%s, in column %s of line %d, may have a decimal mark or a thousands separator; pass "
        "--decimal point or --decimal comma",
        Quoted(either_mark_->text), Quoted(name_), either_mark_->line);
  }
  return CellFormat{stated.value_or(mark_.value_or(DecimalMark::kPoint)), TagSeparator(),
                    unit_.value_or(""),
                    !word_ && !has_fraction_ && HintOfName(name_) != NameHint::kText};
}

std::string ColumnSurvey::Note(FieldType type) const {
  const std::string column = "column " + Quoted(name_);
  if (type == FieldType::kNone)
    return column + " was left out, since it has " +
           (has_objects_ ? "lists of objects" : "no values");
  if (type == FieldType::kNumber && unit_)
    return column + " was read without its unit " + Quoted(*unit_);
  if (type == FieldType::kTags && list_mark_ != 0 && !has_pipe_) {
    return absl::StrFormat("the tags of %s were %sparted at '%c'; --tag-separator says otherwise",
                           column, TagSeparator() == "|" ? "not " : "", list_mark_);
  }
  if (type != FieldType::kText || HintOfName(name_) != NameHint::kNone) return "";
  if (TypeOfCell(first_) == CellType::kDate &&
      !std::ranges::all_of(first_.substr(0, 4), absl::ascii_isdigit))
    return column +
           " is text; for a filter to compare its dates, write them year first, as in 2026-03-14";
  if (2 * numbers_ < cells_ && !(word_ && IsNumber(word_->text))) return "";
  return absl::StrFormat(
      "%s is text and not numbers, since %s", column,
      word_ ? absl::StrFormat("line %d has the text %s", word_->line, Quoted(word_->text))
            : "leading zeros or digits would be lost");
}

}  // namespace snapgraph
