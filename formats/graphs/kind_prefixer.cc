#include "formats/graphs/kind_prefixer.h"

#include "base/node_kind.h"

namespace snapgraph {

std::string_view KindPrefixer::Prefix(std::span<const std::string> kinds, size_t side,
                                      std::string_view key) {
  if (kinds.empty() || key.empty() || KindOfKey(kinds, key) != nullptr) return key;
  return buffers_[side].assign(side == 0 ? kinds.front() : kinds.back()).append(":").append(key);
}

absl::StatusOr<KindPrefixer::Pair> KindPrefixer::PrefixPair(std::span<const std::string> kinds,
                                                            std::string_view source,
                                                            std::string_view target) {
  if (kinds.empty()) return Pair(source, target);
  SG_RETURN_IF_ERROR(CheckKeyHasId(kinds, source));
  SG_RETURN_IF_ERROR(CheckKeyHasId(kinds, target));
  const bool reversed =
      KindOfKey(kinds, source) == &kinds.back() || KindOfKey(kinds, target) == &kinds.front();
  return Pair(Prefix(kinds, reversed ? 1 : 0, source), Prefix(kinds, reversed ? 0 : 1, target));
}

}  // namespace snapgraph
