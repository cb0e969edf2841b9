#ifndef SNAPGRAPH_FORMATS_GRAPHS_KIND_PREFIXER_H_
#define SNAPGRAPH_FORMATS_GRAPHS_KIND_PREFIXER_H_

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"

namespace snapgraph {

// Puts "kind:" before keys, as --kinds asks. `kinds` is the source's kind and the target's, or is
// empty to leave keys alone. A key that already has one of the kinds stays as it is. A result is
// valid while its argument is, and until the next call. One thread at a time.
class KindPrefixer {
 public:
  using Pair = std::pair<std::string_view, std::string_view>;

  // For a key whose side the file states: 0 is the source's, and 1 the target's. A call for one
  // side leaves the other side's result valid.
  std::string_view Prefix(std::span<const std::string> kinds, size_t side, std::string_view key);

  // For an edge's two ends. If only one has a kind, the other takes the remaining kind, whichever
  // comes first. INVALID_ARGUMENT for a key that is only a kind.
  absl::StatusOr<Pair> PrefixPair(std::span<const std::string> kinds, std::string_view source,
                                  std::string_view target);

 private:
  std::array<std::string, 2> buffers_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_FORMATS_GRAPHS_KIND_PREFIXER_H_
