#include "formats/filter.h"

#include <algorithm>
#include <array>
#include <optional>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "base/text.h"

namespace snapgraph {
namespace {

// One method for each rule of the grammar. As in AIP-160, OR binds more tightly than AND.
class FilterParser {
 public:
  explicit FilterParser(std::string_view text) : rest_(text) {}

  absl::StatusOr<FilterSyntax> Whole() {
    SG_ASSIGN_OR_RETURN(FilterSyntax syntax, Expression());
    if (!rest_.empty()) return Expected("AND, OR or the end");
    return syntax;
  }

 private:
  using Type = FilterSyntax::Type;

  static FilterSyntax Joined(Type type, std::vector<FilterSyntax> operands) {
    if (type != Type::kNot && operands.size() == 1) return std::move(operands[0]);
    return {type, std::move(operands)};
  }

  static FilterSyntax Negated(FilterSyntax operand) {
    FilterSyntax negation{Type::kNot};
    negation.operands.push_back(std::move(operand));
    return negation;
  }

  absl::Status Expected(std::string_view what) const {
    return InvalidArgument("the filter needs %s %s", what,
                           rest_.empty() ? "at its end" : "at " + Quoted(rest_));
  }

  std::string_view PeekWord() {
    while (!rest_.empty() && absl::ascii_isspace(rest_[0])) rest_.remove_prefix(1);
    return rest_.substr(0, rest_.find_first_of(" \t\n\r\f\v()=!<>:\"',&|"));
  }

  bool TakeMark(std::string_view mark) {
    PeekWord();
    const bool is_next = rest_.starts_with(mark);
    if (is_next) rest_.remove_prefix(mark.size());
    return is_next;
  }

  bool TakeKeyword(std::string_view keyword) { return PeekWord() == keyword && TakeMark(keyword); }

  absl::StatusOr<std::string> Word(std::string_view what) {
    const std::string_view word = PeekWord();
    if (word.empty() || word == "AND" || word == "OR" || word == "NOT") return Expected(what);
    rest_.remove_prefix(word.size());
    return std::string(word);
  }

  // Terms that merely follow each other are joined by AND too.
  absl::StatusOr<FilterSyntax> Expression() {
    std::vector<FilterSyntax> factors;
    do {
      SG_ASSIGN_OR_RETURN(factors.emplace_back(), Factor());
    } while (TakeKeyword("AND") || !PeekWord().empty() || rest_.starts_with('(') ||
             (subject_ && (rest_.starts_with('"') || rest_.starts_with('\''))));
    return Joined(Type::kAnd, std::move(factors));
  }

  absl::StatusOr<FilterSyntax> Factor() {
    std::vector<FilterSyntax> terms;
    do {
      SG_ASSIGN_OR_RETURN(terms.emplace_back(), Term());
    } while (TakeKeyword("OR"));
    return Joined(Type::kOr, std::move(terms));
  }

  absl::StatusOr<FilterSyntax> Term() {
    const bool is_negated = TakeKeyword("NOT") || (!subject_ && TakeMark("-"));
    SG_ASSIGN_OR_RETURN(FilterSyntax simple, Simple());
    return is_negated ? Negated(std::move(simple)) : std::move(simple);
  }

  absl::StatusOr<FilterSyntax> Simple() {
    if (!TakeMark("(")) return subject_ ? Value() : Restriction();
    if (++depth_ > kMaxFilterDepth)
      return InvalidArgument("a filter's parentheses may nest %d deep", kMaxFilterDepth);
    SG_ASSIGN_OR_RETURN(FilterSyntax inner, Expression());
    --depth_;
    if (!TakeMark(")")) return Expected("AND, OR or ')'");
    return inner;
  }

  absl::StatusOr<FilterSyntax> Restriction() {
    static constexpr auto kMarks =
        std::to_array<std::pair<std::string_view, Comparator>>({{"<=", Comparator::kAtMost},
                                                                {">=", Comparator::kAtLeast},
                                                                {"!=", Comparator::kEqual},
                                                                {"<", Comparator::kLess},
                                                                {">", Comparator::kGreater},
                                                                {"=", Comparator::kEqual},
                                                                {":", Comparator::kHas}});
    if (PeekWord().starts_with('-')) return Expected("a field's name");
    SG_ASSIGN_OR_RETURN(std::string field, Word("a field's name"));
    const auto* const mark =
        std::ranges::find_if(kMarks, [&](const auto& each) { return TakeMark(each.first); });
    if (mark == kMarks.end()) return Counted({std::move(field)});
    subject_ = {std::move(field), mark->second};
    SG_ASSIGN_OR_RETURN(FilterSyntax compared, Simple());
    subject_.reset();
    return mark->first == "!=" ? Negated(std::move(compared)) : std::move(compared);
  }

  absl::StatusOr<FilterSyntax> Value() {
    FieldTest comparison = *subject_;
    if (rest_.starts_with("“") || rest_.starts_with("„") || rest_.starts_with("‘"))
      return Expected("straight quotes");
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      comparison.form = FieldTest::Form::kQuoted;
      SG_ASSIGN_OR_RETURN(comparison.value, QuotedText());
    } else {
      if (TakeMark("@")) comparison.form = FieldTest::Form::kParameter;
      SG_ASSIGN_OR_RETURN(comparison.value, Word("a value"));
    }
    return Counted(std::move(comparison));
  }

  absl::StatusOr<std::string> QuotedText() {
    std::string text;
    for (size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == rest_[0]) {
        rest_.remove_prefix(i + 1);
        return text;
      }
      if (rest_[i] == '\\' && (++i == rest_.size() ||
                               std::string_view("\\\"'").find(rest_[i]) == std::string_view::npos))
        return Expected("a quote or a backslash after each backslash");
      text += rest_[i];
    }
    return Expected("a closing quote for the text");
  }

  absl::StatusOr<FilterSyntax> Counted(FieldTest comparison) {
    if (++comparisons_ > kMaxComparisons)
      return InvalidArgument(
          "a filter may have %d comparisons; pass a long list of values as one parameter",
          kMaxComparisons);
    return FilterSyntax{.comparison = std::move(comparison)};
  }

  std::string_view rest_;
  std::optional<FieldTest> subject_;  // Set while its values are read, as in tag:(a OR b).
  size_t depth_ = 0;
  size_t comparisons_ = 0;
};

}  // namespace

absl::StatusOr<FilterSyntax> ParseFilter(std::string_view text) {
  SG_RETURN_IF_ERROR(CheckRange("a filter's length in bytes", text.size(), 0, kMaxFilterBytes));
  return FilterParser(text).Whole();
}

}  // namespace snapgraph
