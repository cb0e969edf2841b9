// What the names in a header mean. Letter case, punctuation and words such as "id" are ignored, so
// "FromNodeId", "from_node" and "From" are one name.

#ifndef SNAPGRAPH_FORMATS_TABLES_COLUMN_NAMES_H_
#define SNAPGRAPH_FORMATS_TABLES_COLUMN_NAMES_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace snapgraph {

struct Endpoints {
  size_t source = 0;
  size_t target = 1;
  // Whether earlier columns may be the real ends, as when "from" and "to" are dates.
  bool doubtful = false;
  bool two_kinds = false;  // Such as users and items, whose ids may overlap.
};

// The columns that name an edge's two ends, if `names` has a known pair: source and target, from
// and to, user and item, author_id and paper_id, and the like.
std::optional<Endpoints> FindEndpoints(std::span<const std::string> names);

// "node" for node1 and node2, or "gene" for GeneA and GeneB. Such a pair may as well be two keys.
std::optional<std::string> NumberedStem(std::string_view first, std::string_view second);

// Whether headers commonly number this word, as they do "node".
bool IsCommonStem(std::string_view stem);

// Whether a column's name mentions a kind, as "movieId" does "movie".
bool NamesKind(std::string_view name, std::string_view kind);

// Whether it also says nothing else, unlike "movie_year".
bool NamesOnlyKind(std::string_view name, std::string_view kind);

// Present if `name` is one for a weight. Where there are several, the lowest wins.
std::optional<size_t> WeightRank(std::string_view name);

// The index of the name with the lowest WeightRank().
std::optional<size_t> FindWeight(std::span<const std::string> names);

// Present if `name` is one for an event's time, or for its type. Where there are several, the
// lowest wins.
std::optional<size_t> TimeRank(std::string_view name);
std::optional<size_t> EventRank(std::string_view name);

// Whether a column of this name holds times, or the row numbers that pandas leaves unnamed.
bool IsNeverNode(std::string_view name);

// Whether a column of this name holds times, ids or labels, which are numbers but not weights.
bool IsNeverWeight(std::string_view name);

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_TABLES_COLUMN_NAMES_H_
