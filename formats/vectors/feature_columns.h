#ifndef SNAPGRAPH_FORMATS_VECTORS_FEATURE_COLUMNS_H_
#define SNAPGRAPH_FORMATS_VECTORS_FEATURE_COLUMNS_H_

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/tables/table_sample.h"
#include "formats/vectors/feature_file.h"

namespace snapgraph {

// How a delimited file of features is laid out.
struct FeatureColumns {
  // From its first lines, of which there is at least one. A doubt is an error that names the
  // option.
  static absl::StatusOr<FeatureColumns> Detect(std::span<const NumberedLine> lines,
                                               const FeatureFileOptions& options);

  bool IsFeature(size_t column) const {
    return column != key && std::ranges::count(dropped, column) == 0;
  }

  std::string separator;
  uint64_t first_line = 1;
  std::vector<std::string> header;
  size_t key = 0;
  std::vector<size_t> dropped;  // The user's, and a first column that only numbers the rows.
  bool triples = false;
  bool value_first = false;  // In a triple, before its feature.
  DecimalMark mark = DecimalMark::kPoint;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_FEATURE_COLUMNS_H_
