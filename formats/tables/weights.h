// Weights as people write them.

#ifndef SNAPGRAPH_FORMATS_TABLES_WEIGHTS_H_
#define SNAPGRAPH_FORMATS_TABLES_WEIGHTS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/events.h"
#include "base/status.h"

namespace snapgraph {

enum class DecimalMark : char { kPoint = '.', kComma = ',' };

// For "point" or "comma". Absent for an empty name.
absl::StatusOr<std::optional<DecimalMark>> DecimalMarkNamed(std::string_view name);

// Absent unless all of `text` is a finite number. Digit grouping is not accepted.
std::optional<double> ParseNumber(std::string_view text, DecimalMark mark);

// Whether `text` is a number with either mark.
bool IsNumber(std::string_view text);

// A comma only if some value proves it: "0,5" does, but "1,234" may be a thousand and more.
DecimalMark GuessDecimalMark(std::span<const std::string_view> values);

// A number of at least 0 that a float32 can hold, or an error that says what to do.
absl::StatusOr<float> ParseWeight(std::string_view text, DecimalMark mark);

// As in "view=1,purchase=5", with `separator` between the types.
absl::StatusOr<std::vector<EventType>> ParseEventWeights(std::string_view text, char separator);
std::string FormatEventWeights(std::span<const EventType> types, char separator);

// In the fewest digits that read back as the same float32.
std::string FormatFloat(float value);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_WEIGHTS_H_
