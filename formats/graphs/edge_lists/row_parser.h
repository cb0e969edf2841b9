#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_ROW_PARSER_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_ROW_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/attributes.h"
#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/graphs/kind_prefixer.h"
#include "graph/edge.h"

namespace snapgraph {

struct EdgeRow {
  std::string_view source;
  std::string_view target;
  EdgeValue value{1};    // Its weight is the row's own, whatever its event.
  bool is_node = false;  // Only an export has rows for nodes.
  bool is_hidden = false;
  const Attributes* attributes = nullptr;  // A node's, if its row has any. Valid as the keys are.
};

// The causes by which bad rows are counted.
inline constexpr std::string_view kMalformedRow = "malformed row";
inline constexpr std::string_view kBadKey = "bad key";

// Checks and converts the cells of an edge list's rows. One thread at a time.
class RowParser {
 public:
  RowParser(EdgeListOptions options, EdgeLayout layout);

  const EdgeListOptions& options() const { return options_; }
  const EdgeLayout& layout() const { return layout_; }
  EventTypes& event_types() { return options_.event_types; }

  // `width` counts the empty fields at the row's end too. The keys are valid as long as the fields,
  // and until the next call. An error's ReasonOf() is its cause, in a few words.
  absl::StatusOr<EdgeRow> Parse(std::span<const std::string_view> fields, size_t width);

 private:
  std::string_view Cell(size_t column) const {
    return column < fields_.size() ? fields_[column] : "";
  }
  absl::Status CheckId(size_t side, size_t width) const;
  absl::Status CheckWidth() const;
  absl::Status ParseKeys(EdgeRow& row);
  absl::StatusOr<int64_t> ParseEventTime();
  absl::StatusOr<EventSet> ParseEvents();

  EdgeListOptions options_;
  const EdgeLayout layout_;
  KindPrefixer prefixer_;
  std::span<const std::string_view> fields_;
  Attributes attributes_;
  int64_t now_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_ROW_PARSER_H_
