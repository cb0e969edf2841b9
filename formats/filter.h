#ifndef SNAPGRAPH_FORMATS_FILTER_H_
#define SNAPGRAPH_FORMATS_FILTER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace snapgraph {

// The syntax of filters, after Google's AIP-160; docs/filters.md describes it.

inline constexpr size_t kMaxFilterBytes = 16'384;
inline constexpr size_t kMaxFilterDepth = 32;  // Of parentheses.
inline constexpr size_t kMaxComparisons = 256;

// `a != b` is NOT (a = b). kNone is a field that stands alone.
enum class Comparator { kNone, kHas, kEqual, kLess, kAtMost, kGreater, kAtLeast };

struct FieldTest {
  enum class Form { kWord, kQuoted, kParameter };

  std::string field;
  Comparator comparator = Comparator::kNone;
  Form form = Form::kWord;
  std::string value;  // Without quotes and escapes, or a parameter's name.
};

struct FilterSyntax {
  enum class Type { kComparison, kAnd, kOr, kNot };

  Type type = Type::kComparison;
  std::vector<FilterSyntax> operands;  // One for kNot, and at least two for kAnd and kOr.
  FieldTest comparison;
};

// INVALID_ARGUMENT says what is wrong, and where.
absl::StatusOr<FilterSyntax> ParseFilter(std::string_view text);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_FILTER_H_
