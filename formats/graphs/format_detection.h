#ifndef SNAPGRAPH_FORMATS_GRAPHS_FORMAT_DETECTION_H_
#define SNAPGRAPH_FORMATS_GRAPHS_FORMAT_DETECTION_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"

namespace snapgraph {

// The start of a file.
struct FileHead {
  std::string_view text;
  bool whole = false;
  std::string extension;  // As InnerExtension() gives it.
};

// The name of the format that the text itself declares, or of NetworkX's; otherwise empty.
std::string_view DeclaredFormat(std::string_view text, const EdgeListOptions& options);

// A format's name. What the text declares counts first, then the extension, then the rows' shape.
// It is an error, which names --format, if two formats fit.
absl::StatusOr<std::string_view> DetectFormat(const FileHead& head, const EdgeListOptions& options);

// The first lines that are neither skipped, empty nor comments, without the blanks around them.
std::vector<std::string_view> ContentLines(std::string_view text, const EdgeListOptions& options);

// Where the Python dictionary starts that ends a line, after a separator; or npos.
size_t FindDictionary(std::string_view line);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_FORMAT_DETECTION_H_
