// The first rows of a delimited file, cut into fields by the separator that fits them.

#ifndef SNAPGRAPH_FORMATS_TABLES_TABLE_SAMPLE_H_
#define SNAPGRAPH_FORMATS_TABLES_TABLE_SAMPLE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace snapgraph {

struct NumberedLine {
  uint64_t number = 0;
  std::string_view text;
};

struct SampleRow {
  uint64_t line = 0;
  std::vector<std::string> fields;  // Never empty.
};

// Whether a line, trimmed, is such as "sep=;", which tells Excel the separator.
inline bool IsSeparatorHint(std::string_view line) {
  return line.size() <= 5 && line.starts_with("sep=");
}

// The first `most` lines of `preview` that may be rows. That leaves out the first `skip` lines,
// blank lines, comments and a separator hint at the top. `is_comment` is given trimmed lines.
std::vector<NumberedLine> SampleLines(std::span<const std::string_view> preview, uint64_t skip,
                                      size_t most,
                                      absl::FunctionRef<bool(std::string_view)> is_comment);

// Whether a row is empty, or only a rule such as the dashes under a header.
bool IsFiller(std::span<const std::string_view> fields);

// Leaves out the lines that are filler, or whose quotes do not close on the line.
std::vector<SampleRow> SplitRows(std::span<const NumberedLine> lines, const std::string& separator);

// The most common number of fields among rows of two or more; the earliest, on a tie.
size_t UsualWidth(std::span<const SampleRow> rows);

// Fails if two separators fit and would give different graphs.
absl::StatusOr<std::string> DetectSeparator(std::span<const NumberedLine> lines);

// "comma", "tab" and so on; the separator itself if it has no name.
std::string SeparatorName(std::string_view separator);
std::string SeparatorNamed(std::string_view name);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_TABLE_SAMPLE_H_
