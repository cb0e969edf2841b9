#ifndef SNAPGRAPH_FORMATS_VECTORS_FEATURE_COLUMNS_H_
#define SNAPGRAPH_FORMATS_VECTORS_FEATURE_COLUMNS_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/io/table_sample.h"
#include "formats/vectors/feature_file.h"

namespace snapgraph {

// How a delimited file of features is laid out.
struct FeatureColumns {
  // From its first lines, of which there is at least one. A doubt is an error that names the
  // option.
  static absl::StatusOr<FeatureColumns> Detect(std::span<const NumberedLine> lines,
                                               const FeatureFileOptions& options);

  std::string separator;
  uint64_t first_line = 1;
  std::vector<std::string> header;
  size_t key = 0;
  size_t first = 0;  // 1 if the first column only numbers the rows.
  DecimalMark mark = DecimalMark::kPoint;
};

// 1 or 0, for True or False in any case.
std::optional<double> ParseTruth(std::string_view text);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_FEATURE_COLUMNS_H_
