#include "formats/graphs/matrices/metis_header.h"

#include <algorithm>

#include "base/text.h"
#include "formats/graphs/numbered_nodes.h"
#include "formats/tables/field_splitter.h"
#include "formats/tables/weights.h"

namespace snapgraph {

absl::StatusOr<MetisHeader> MetisHeader::Parse(std::string_view line) {
  std::string_view rest = TrimBlanks(line);
  const std::optional<uint64_t> nodes = ParseCount(TakeWord(rest));
  const std::optional<uint64_t> edges = ParseCount(TakeWord(rest));
  const std::string_view flags = TakeWord(rest);
  const std::optional<uint64_t> weights = rest.empty() ? 1 : ParseCount(TakeWord(rest));
  if (nodes.value_or(0) == 0 || !edges || !weights || !rest.empty() || flags.size() > 3 ||
      flags.find_first_not_of("01") != std::string_view::npos) {
    return InvalidArgument(
        "%s is not a METIS header, which gives the nodes, the edges and perhaps a code such as "
        "001; correct it, or name another --format",
        Quoted(line));
  }
  const auto has = [&](size_t place) {
    return place < flags.size() && flags[flags.size() - 1 - place] == '1';
  };
  return MetisHeader{*nodes, *edges,
                     (has(2) ? 1 : 0) + (has(1) ? std::max<uint64_t>(*weights, 1) : 0), has(0)};
}

absl::Status MetisHeader::ReadRow(
    std::string_view line,
    absl::FunctionRef<absl::Status(uint64_t, std::string_view)> visit) const {
  for (uint64_t i = 0; i < leading; ++i) {
    if (IsNumber(TakeWord(line))) continue;
    return InvalidArgument(
        "the header says that each line starts with %d sizes or weights; correct one or the other",
        leading);
  }
  for (std::string_view word; !(word = TakeWord(line)).empty();) {
    SG_ASSIGN_OR_RETURN(const uint64_t neighbor, ParseNodeNumber(word, nodes));
    const std::string_view weight = weighted ? TakeWord(line) : "";
    if (weighted && weight.empty())
      return InvalidArgument("the header says that each neighbour has a weight; the last has none");
    SG_RETURN_IF_ERROR(visit(neighbor, weight));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
