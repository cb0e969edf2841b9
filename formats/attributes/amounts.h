#ifndef SNAPGRAPH_FORMATS_ATTRIBUTES_AMOUNTS_H_
#define SNAPGRAPH_FORMATS_ATTRIBUTES_AMOUNTS_H_

#include <optional>
#include <string_view>

#include "formats/tables/weights.h"

namespace snapgraph {

// A number as a catalogue has it, perhaps with a unit and with marks between thousands: "$1,299.50"
// or "1.299,50 EUR". Its text belongs to the caller.
struct Amount {
  // Absent unless the text is that with some decimal mark.
  static std::optional<Amount> Parse(std::string_view text);

  // Absent if it is no number with this mark.
  std::optional<double> Value(DecimalMark mark) const;

  bool HasCurrency() const;

  std::string_view digits;  // With any sign and marks.
  std::string_view unit;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_ATTRIBUTES_AMOUNTS_H_
