#include "formats/filter.h"

#include "absl/strings/str_join.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

// In prefix notation, with a comparison as field, comparator and value.
std::string Shape(const FilterSyntax& syntax) {
  constexpr std::array kOperators = {"", "and", "or", "not"};
  constexpr std::array kMarks = {"", ":", "=", "<", "<=", ">", ">="};
  constexpr std::array kForms = {"", "'", "@"};
  const auto& [field, comparator, form, value] = syntax.comparison;
  if (syntax.operands.empty())
    return field + kMarks[static_cast<size_t>(comparator)] + kForms[static_cast<size_t>(form)] +
           value;
  const auto append = [](std::string* out, const FilterSyntax& operand) { *out += Shape(operand); };
  return std::string(kOperators[static_cast<size_t>(syntax.type)]) + "(" +
         absl::StrJoin(syntax.operands, " ", append) + ")";
}

std::string ShapeOrError(std::string_view filter) {
  const absl::StatusOr<FilterSyntax> syntax = ParseFilter(filter);
  return syntax.ok() ? Shape(*syntax) : std::string(syntax.status().message());
}

TEST(Filter, OrBindsMoreTightlyThanAnd) {
  EXPECT_EQ(ShapeOrError("a AND b OR c"), "and(a or(b c))");
  EXPECT_EQ(ShapeOrError("(a AND b) OR NOT c"), "or(and(a b) not(c))");
  EXPECT_EQ(ShapeOrError("a -b ORDER"), "and(a not(b) ORDER)");
}

TEST(Filter, ReadsEachComparatorAndFormOfValue) {
  EXPECT_EQ(ShapeOrError("a<=-1.5 b>2 c != @x d:*"), "and(a<=-1.5 b>2 not(c=@x) d:*)");
  EXPECT_EQ(ShapeOrError(R"(t = "a \"b\" OR \\" u:'it\'s')"), R"(and(t='a "b" OR \ u:'it's))");
  EXPECT_EQ(ShapeOrError(R"(t:(a OR "b" -1 NOT c))"), "and(or(t:a t:'b) t:-1 not(t:c))");
}

TEST(Filter, AnErrorSaysWhatIsNeededAndWhere) {
  EXPECT_EQ(ShapeOrError("a AND"), "the filter needs a field's name at its end");
  EXPECT_EQ(ShapeOrError("a == 1"), "the filter needs a value at '= 1'");
  EXPECT_EQ(ShapeOrError("a && b"), "the filter needs AND, OR or the end at '&& b'");
  EXPECT_EQ(ShapeOrError("(a"), "the filter needs AND, OR or ')' at its end");
  EXPECT_THAT(ShapeOrError("a = \"b"), testing::HasSubstr("closing quote"));
  EXPECT_THAT(ShapeOrError("a = \"b\\"), testing::HasSubstr("backslash"));
}

TEST(Filter, LimitsAreExact) {
  const auto nested = [](size_t depth) {
    return std::string(depth, '(') + "a" + std::string(depth, ')');
  };
  const auto listed = [](size_t count) {
    return absl::StrJoin(std::vector<std::string>(count, "a"), " ");
  };
  EXPECT_TRUE(ParseFilter(nested(kMaxFilterDepth)).ok());
  EXPECT_FALSE(ParseFilter(nested(kMaxFilterDepth + 1)).ok());
  EXPECT_TRUE(ParseFilter(listed(kMaxComparisons)).ok());
  EXPECT_FALSE(ParseFilter(listed(kMaxComparisons + 1)).ok());
  EXPECT_TRUE(ParseFilter(std::string(kMaxFilterBytes, 'a')).ok());
  EXPECT_FALSE(ParseFilter(std::string(kMaxFilterBytes + 1, 'a')).ok());
}

}  // namespace
}  // namespace snapgraph
