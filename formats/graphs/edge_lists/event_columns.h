// Which columns of a log hold its events' times and types; docs/formats.md has the rules.

#ifndef SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EVENT_COLUMNS_H_
#define SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EVENT_COLUMNS_H_

#include <span>

#include "base/status.h"
#include "formats/graphs/edge_lists/edge_layout.h"
#include "formats/tables/column_types.h"

namespace snapgraph {

// Sets the columns that the options name. Call it once the header is known, before the ends are.
absl::Status FindNamedEventColumns(const EdgeListOptions& options, EdgeLayout& layout);

// Looks for times among the columns that are left, and works out how they are written.
absl::Status FinishEventColumns(const EdgeListOptions& options,
                                std::span<const TypedColumn> columns, EdgeLayout& layout);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_EDGE_LISTS_EVENT_COLUMNS_H_
