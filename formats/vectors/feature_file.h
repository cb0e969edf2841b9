// Reads nodes' features, plain or packed. An error names the file, the row and the remedy.

#ifndef SNAPGRAPH_FORMATS_VECTORS_FEATURE_FILE_H_
#define SNAPGRAPH_FORMATS_VECTORS_FEATURE_FILE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "formats/tables/weights.h"

namespace snapgraph {

// What the user says of the file. Whatever is absent is worked out.
struct FeatureFileOptions {
  std::string encoding = "UTF-8";
  uint64_t skip_lines = 0;
  std::optional<std::string> separator;
  std::optional<bool> has_header;
  std::optional<DecimalMark> decimal_mark;
  std::optional<size_t> key_column;            // From 0.
  std::optional<std::vector<size_t>> dropped;  // The columns that are no features, from 0.
  std::optional<bool> triples;      // Whether each row is a key, a feature and perhaps its value.
  std::optional<std::string> keys;  // For X.npy, the file of its rows' keys; by default X.keys.txt.
};

// Takes a valid key, and its features that are not 0: an index and a finite value each.
using FeatureSink = absl::FunctionRef<absl::Status(std::string_view, std::span<const uint32_t>,
                                                   std::span<const float>)>;

// X.npy is a matrix. Any other file has a line for each node: its key, and then either pairs such
// as 7:0.5, or a delimited row of numbers, whose indices count from 0. The path "-" is standard
// input. Among columns, the key may stand anywhere, and True and False are 1 and 0. Triples
// have a line for each value instead, and are held in memory until the end.
absl::Status ReadFeatures(const std::string& path, const FeatureFileOptions& options,
                          FeatureSink sink);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_VECTORS_FEATURE_FILE_H_
