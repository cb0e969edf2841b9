#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LIST_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LIST_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/graphs/edge_lists/row_parser.h"
#include "formats/graphs/edge_lists/skipped_rows.h"
#include "formats/io/line_reader.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/json_rows.h"

namespace snapgraph {

// Streams the edges of a delimited text file or of JSON Lines, in constant memory. An error about
// the file names it, the line and the remedy.
class EdgeListReader {
 public:
  // The keys are valid, and have their kinds' prefixes. The weight is finite and at least 0. An
  // error of the sink's ends the reading, unless its reason is kBadKey; it then stands for a bad
  // row.
  using Sink = absl::FunctionRef<absl::Status(const EdgeRow&)>;

  // Works out the layout of lines that are known to be an edge list. They must outlive the reader.
  static absl::StatusOr<EdgeListReader> Open(LineReader& lines, EdgeListOptions options);

  // Like Open(), but a file that declares another format is an error. With `on_idle`, the lines are
  // a pipe whose rows should be acted on as they come: the layout is worked out from the first to
  // arrive, and ReadAll() calls it before it waits for more.
  static absl::StatusOr<EdgeListReader> OpenPairs(LineReader& lines, EdgeListOptions options,
                                                  std::function<absl::Status()> on_idle = nullptr);

  const EdgeLayout& layout() const { return parser_.layout(); }
  const EventTypes& event_types() { return parser_.event_types(); }  // Of the rows so far.
  const SkippedRows& skipped() const { return skipped_; }

  // Has ReadAll() show each example of a skipped row as it comes.
  void OnSkip(std::function<void(const std::string&)> show) { show_skipped_ = std::move(show); }

  // Passes on every row, up to the first error. Only an export may have none, unless the options
  // allow it. Call it once.
  absl::Status ReadAll(Sink sink);

 private:
  EdgeListReader(LineReader& lines, EdgeListOptions options, EdgeLayout layout);
  static absl::StatusOr<EdgeListReader> Make(LineReader& lines, EdgeListOptions options,
                                             absl::StatusOr<EdgeLayout> layout);

  const EdgeListOptions& options() const { return parser_.options(); }
  absl::Status CheckComment(std::string_view line, bool among_rows);
  absl::Status CheckLooseQuote(std::string_view line);
  absl::Status SplitRow(std::string_view line, bool may_join);
  absl::Status ReadRow(std::string_view line, bool may_join, Sink sink);
  absl::Status ReadJoinedLines(uint64_t first_number, Sink sink);
  absl::Status SkipOrFail(uint64_t line, const absl::Status& error);

  LineReader& lines_;
  RowParser parser_;
  FieldSplitter splitter_;
  JsonRows json_;
  std::vector<std::string_view> json_fields_;
  SkippedRows skipped_;
  std::function<void(const std::string&)> show_skipped_;
  bool is_lenient_ = false;  // Whether it reads a feed that skips bad rows.
  bool any_row_ = false;
  uint64_t loose_quote_line_ = 0;
  std::string joined_;  // A row that spans lines.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EDGE_LIST_H_
