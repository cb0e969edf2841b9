#include <cmath>
#include <limits>

#include "absl/strings/ascii.h"
#include "base/sort_distinct.h"
#include "base/text.h"
#include "formats/tables/column_types.h"
#include "formats/tables/weights.h"
#include "server/attributes/condition.h"
#include "server/graphs/node_lookup.h"
#include "storage/attributes/columns.h"

namespace snapgraph {

// Looks up a filter's fields and parameters, and checks their types.
class Condition::Binder {
 public:
  Binder(const Attributes& parameters, const Snapshot& snapshot, size_t& values)
      : parameters_(parameters), snapshot_(snapshot), values_(values) {}

  absl::StatusOr<Condition> Bind(const FilterSyntax& syntax) {
    using Syntax = FilterSyntax::Type;
    if (syntax.type == Syntax::kComparison) return BindComparison(syntax.comparison);
    Condition bound = New(syntax.type == Syntax::kAnd  ? Type::kAnd
                          : syntax.type == Syntax::kOr ? Type::kOr
                                                       : Type::kNot);
    for (const FilterSyntax& operand : syntax.operands) {
      SG_ASSIGN_OR_RETURN(Condition next, Bind(operand));
      Append(std::move(next), bound);
    }
    return bound;
  }

 private:
  using Form = FieldTest::Form;

  // Two bounds on one number become one range, which takes one scan.
  static void Append(Condition next, Condition& to) {
    for (Condition& earlier : to.operands_) {
      if (to.type_ != Type::kAnd || next.type_ != Type::kRange || earlier.type_ != Type::kRange ||
          earlier.column_ != next.column_)
        continue;
      earlier.low_ = std::max(earlier.low_, next.low_);
      earlier.high_ = std::min(earlier.high_, next.high_);
      return;
    }
    to.operands_.push_back(std::move(next));
  }

  static bool IsOrder(const FieldTest& test) { return test.comparator > Comparator::kEqual; }

  static absl::Status WrongType(const FieldTest& test, FieldType type, std::string_view problem) {
    return InvalidArgument("field %s is of type %s, so %s", Quoted(test.field), TypeName(type),
                           problem);
  }

  Condition New(Type type) const { return {type, snapshot_.nodes}; }

  // A typed parameter is spelled out, and then read as a word is.
  absl::StatusOr<Tags> ValuesOf(const FieldTest& test) const {
    if (test.form != Form::kParameter) return Tags{test.value};
    const auto found = parameters_.find(test.value);
    if (found == parameters_.end())
      return InvalidArgument("the filter needs the parameter %s; pass it", Quoted(test.value));
    const AttributeValue& value = found->second;
    if (const auto* tags = std::get_if<Tags>(&value)) return *tags;
    if (const auto* flag = std::get_if<bool>(&value)) return Tags{*flag ? "true" : "false"};
    if (const auto* text = std::get_if<std::string>(&value)) return Tags{*text};
    if (const auto* number = std::get_if<double>(&value))
      return Tags{absl::StrFormat("%.17g", *number)};
    return InvalidArgument("the parameter %s has no value", Quoted(test.value));
  }

  absl::StatusOr<Condition> BindComparison(const FieldTest& test) {
    const GraphRecord& graph = snapshot_.record;
    SG_ASSIGN_OR_RETURN(Tags values, ValuesOf(test));
    SG_RETURN_IF_ERROR(
        CheckRange("the number of values that the filter and the boosts compare with",
                   values_ += std::max<size_t>(values.size(), 1), 0, 2048));
    if (IsOrder(test) && values.size() != 1)
      return InvalidArgument("field %s is compared with a list; give one value",
                             Quoted(test.field));
    if (test.field == "kind") return BindKinds(test, values);
    const absl::StatusOr<size_t> field = graph.FieldOrError(test.field);
    if (!field.ok() && test.comparator == Comparator::kNone)
      return InvalidArgument(
          "%s. Write AND, OR and NOT in capitals, and a value of several words in quotes",
          field.status().message());
    SG_RETURN_IF_ERROR(field.status());
    const FieldType type = graph.fields[*field].type;
    if (test.comparator == Comparator::kNone && type != FieldType::kFlag)
      return WrongType(test, type, "it must be compared with a value");
    if (IsOrder(test) && (type == FieldType::kTags || type == FieldType::kFlag))
      return WrongType(test, type, "it has no order; use :, = or !=");

    Condition bound = New(Type::kHasValue);
    bound.column_ = &snapshot_.revision->attributes.column(*field);
    if (test.comparator == Comparator::kHas && test.form == Form::kWord && test.value == "*")
      return bound;
    if (test.form != Form::kParameter && (test.value.starts_with('*') || test.value.ends_with('*')))
      return InvalidArgument(
          "a filter has no wildcards; if %s is the whole value, pass it as a parameter",
          Quoted(test.value));
    if (type == FieldType::kTags) return BindTags(values, std::move(bound));
    if (type == FieldType::kText) return BindTexts(test, std::move(values), std::move(bound));
    if (test.form == Form::kQuoted)
      return WrongType(test, type, "it cannot be compared with the text " + Quoted(test.value));
    Condition any = New(Type::kOr);
    for (const std::string& value : values) {
      SG_RETURN_IF_ERROR(
          CheckRange("the number of a filter's numbers and flags", ++scalars_, 0, kMaxComparisons));
      SG_ASSIGN_OR_RETURN(Condition one, type == FieldType::kFlag ? BindFlag(test, value, bound)
                                                                  : BindNumber(test, value, bound));
      if (values.size() == 1) return one;
      any.operands_.push_back(std::move(one));
    }
    return any;
  }

  absl::StatusOr<Condition> BindKinds(const FieldTest& test, const Tags& names) const {
    if (IsOrder(test) || test.comparator == Comparator::kNone)
      return InvalidArgument("compare kind by = or !=, as in kind = item");
    Condition bound = New(names.empty() ? Type::kOr : Type::kKind);
    for (const std::string& name : names) {
      SG_ASSIGN_OR_RETURN(const KindId kind, FindKind(snapshot_.record, name));
      bound.kinds_.Add(kind);
    }
    return bound;
  }

  static Condition BindTags(const Tags& names, Condition bound) {
    bound.type_ = Type::kTags;
    for (const std::string& name : names) {
      if (const std::optional<TagId> id = bound.column_->tags()->Find(name))
        bound.tags_.push_back(*id);
    }
    SortDistinct(bound.tags_);
    return bound;
  }

  absl::StatusOr<Condition> BindTexts(const FieldTest& test, Tags texts, Condition bound) {
    constexpr size_t kMostTextBytes = size_t{1} << 18;
    if (IsOrder(test) && test.form != Form::kQuoted && IsNumber(texts[0]))
      return WrongType(test, FieldType::kText,
                       "it cannot be compared with the number " + texts[0].substr(0, 40));
    for (const std::string& text : texts) text_bytes_ += text.size() + 1;
    SG_RETURN_IF_ERROR(
        CheckRange("the size of a filter's texts in bytes", text_bytes_, 0, kMostTextBytes));
    bound.type_ = Type::kText;
    bound.comparator_ = IsOrder(test) ? test.comparator : Comparator::kEqual;
    bound.texts_ = std::move(texts);
    SortDistinct(bound.texts_);
    return bound;
  }

  static absl::StatusOr<Condition> BindFlag(const FieldTest& test, const std::string& value,
                                            Condition bound) {
    const std::optional<double> truth =
        test.comparator == Comparator::kNone ? 1 : ParseTruth(value);
    if (!truth)
      return WrongType(test, FieldType::kFlag, "it is true or false, and not " + Quoted(value));
    bound.type_ = Type::kFlag;
    bound.flag_ = *truth != 0;
    return bound;
  }

  static absl::StatusOr<Condition> BindNumber(const FieldTest& test, const std::string& value,
                                              Condition bound) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    const std::optional<double> number = ParseNumber(value, DecimalMark::kPoint);
    if (!number)
      return WrongType(test, FieldType::kNumber, "it cannot be compared with " + Quoted(value));
    const Comparator comparator = test.comparator;
    bound.type_ = Type::kRange;
    bound.low_ = comparator == Comparator::kGreater ? std::nextafter(*number, kInfinity) : *number;
    bound.high_ = comparator == Comparator::kLess ? std::nextafter(*number, -kInfinity) : *number;
    if (comparator == Comparator::kLess || comparator == Comparator::kAtMost)
      bound.low_ = -kInfinity;
    if (comparator == Comparator::kGreater || comparator == Comparator::kAtLeast)
      bound.high_ = kInfinity;
    return bound;
  }

  const Attributes& parameters_;
  const Snapshot& snapshot_;
  size_t& values_;
  size_t scalars_ = 0;
  size_t text_bytes_ = 0;
};

absl::StatusOr<Condition> Condition::Parse(std::string_view expression,
                                           const Attributes& parameters, const Snapshot& snapshot,
                                           size_t& values) {
  SG_ASSIGN_OR_RETURN(const FilterSyntax syntax, ParseFilter(expression));
  return Binder(parameters, snapshot, values).Bind(syntax);
}

}  // namespace snapgraph
