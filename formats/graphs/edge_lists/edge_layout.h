// Works out how a delimited edge list is laid out, from its first lines. Where a file could mean
// two things, the answer is an error that names the option which decides; docs/formats.md has the
// rules.

#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LAYOUT_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LAYOUT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "formats/graphs/graph_sink.h"
#include "formats/tables/weights.h"

namespace snapgraph {

// What the user says of a file. Whatever is absent or empty is worked out.
struct EdgeListOptions {
  absl::Status Validate() const;

  std::string encoding = "UTF-8";
  uint64_t skip_lines = 0;
  std::optional<std::string> separator;
  std::optional<std::string> comment_marks;  // The characters that start a comment line.
  std::optional<bool> has_header;
  std::vector<std::string> columns;  // Source, target and perhaps weight: names, or places from 1.
  bool unweighted = false;
  std::optional<DecimalMark> decimal_mark;

  // Two kinds, which prefix the source and target keys; or none, to state that the two columns
  // share their ids.
  std::optional<std::vector<std::string>> kinds;
};

struct EdgeLayout {
  // Whether the file says that its sources and targets are one set of nodes, or gives their kinds.
  bool DeclaresNumbering() const { return says_one_kind || exported; }

  std::string separator;
  std::vector<std::string> header;  // Empty if there is none.
  bool header_is_guess = false;     // Its names are unknown, and only the types below tell.
  uint64_t first_line = 1;          // Edges start here; what precedes it is titles and the header.
  size_t width = 2;                 // The fields in a full row.
  size_t source = 0;
  size_t target = 1;
  std::optional<size_t> weight;
  DecimalMark decimal_mark = DecimalMark::kPoint;
  std::vector<std::string> kinds;    // The source's and the target's, or none.
  bool numeric_keys = false;         // Whether nearly all keys are numbers.
  std::array<bool, 2> whole_keys{};  // Whether nearly all sources, and targets, are whole numbers.
  bool says_one_kind = false;        // In the banner of SNAP or KONECT.
  bool says_directed = false;        // In the banner of SNAP or KONECT, or in a column of Gephi's.
  std::optional<GraphTraits> exported;  // What the header of an export says.
};

// Whether `line` starts with a comment mark: '#' or '%', unless the options say otherwise.
bool HasCommentMark(std::string_view line, const EdgeListOptions& options);

// The first word of a banner such as KONECT's "% bip unweighted"; otherwise empty.
std::string_view KonectStructure(std::string_view line);

// The error for a line that has a comment's mark, and reads as data all the same.
absl::Status CommentOrEdge(std::string_view line);

absl::StatusOr<EdgeLayout> DetectLayout(std::span<const std::string_view> lines,
                                        const EdgeListOptions& options);

// For a person, such as "comma-separated; source 'from', target 'to', no weights".
std::string Describe(const EdgeLayout& layout);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LAYOUT_H_
