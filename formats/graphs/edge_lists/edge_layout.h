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

#include "base/events.h"
#include "base/status.h"
#include "formats/graphs/graph_sink.h"
#include "formats/tables/times.h"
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

  std::string time;             // A column, or kNoColumn.
  bool looks_for_times = true;  // If `time` is empty.
  std::string event;
  bool needs_events = false;  // Whether there must be such a column.
  std::string dates;          // As in TimeFormat.
  EventTypes event_types;     // Those that are known beforehand.
  bool is_live = false;       // Whether an event may lack a time, and get the server's.
  bool skip_bad_rows = false;
  bool may_be_empty = false;
  bool is_json = false;  // Whether each line is a JSON object.
};

inline constexpr std::string_view kNoColumn = "none";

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
  std::optional<size_t> time;
  std::optional<size_t> clock;  // The time of day, if `time` has only the day.
  TimeFormat time_format;
  std::string time_unit;  // In words.
  std::optional<size_t> event;
  std::array<bool, 2>
      float_keys{};                // Whether all sources, and targets, are like "17.0" and mean 17.
  std::vector<std::string> notes;  // What was passed over, with the option that would read it.
  bool is_json = false;
  std::vector<std::string> kinds;    // The source's and the target's, or none.
  bool numeric_keys = false;         // Whether nearly all keys are numbers.
  std::array<bool, 2> whole_keys{};  // Whether nearly all sources, and targets, are whole numbers.
  bool says_one_kind = false;        // In the banner of SNAP or KONECT.
  bool says_directed = false;        // In the banner of SNAP or KONECT, or in a column of Gephi's.
  std::optional<GraphTraits> exported;  // What the header of an export says.
};

// The index of a column that is given by its name, or by its place from 1; npos if no name matches.
size_t IndexOfColumn(const std::string& column, std::span<const std::string> names);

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
