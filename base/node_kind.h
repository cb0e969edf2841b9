#ifndef SNAPGRAPH_BASE_NODE_KIND_H_
#define SNAPGRAPH_BASE_NODE_KIND_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "base/text.h"

namespace snapgraph {

// The kind that `key` starts with, followed by a colon; null if it is none of `kinds`.
inline const std::string* KindOfKey(std::span<const std::string> kinds, std::string_view key) {
  const size_t colon = key.find(':');
  if (colon == std::string_view::npos) return nullptr;
  const auto found = std::ranges::find(kinds, key.substr(0, colon));
  return found == kinds.end() ? nullptr : &*found;
}

// Refuses a key such as "user:", which is what a script makes of a missing id.
inline absl::Status CheckKeyHasId(std::span<const std::string> kinds, std::string_view key) {
  const std::string* kind = key.ends_with(':') ? KindOfKey(kinds, key) : nullptr;
  if (kind == nullptr || key.size() > kind->size() + 1) return absl::OkStatus();
  return InvalidArgument(
      "the key %s has a kind and no id; put the id after the colon, or take keys as they are with "
      "--kinds none",
      Quoted(key));
}

// Where every node has a kind, a key without one is a slip: adding it makes a stray node, and
// removing it does nothing. The server enforces this on each batch. The command line also uses it
// to check an input of many batches before it sends the first.
class KindCheck {
 public:
  // `nodes` is the graph's node count. Add each of its kinds next.
  explicit KindCheck(uint64_t nodes) : nodes_without_kind_(nodes) {}

  void AddKind(std::string_view name, uint64_t nodes) {
    kinds_.emplace_back(name);
    nodes_without_kind_ -= nodes;
  }

  bool Declares(std::string_view kind) const {
    return std::ranges::find(kinds_, kind) != kinds_.end();
  }

  bool HasKind(std::string_view key) const { return KindOfKey(kinds_, key) != nullptr; }

  absl::Status operator()(std::string_view key) const {
    SG_RETURN_IF_ERROR(CheckKeyHasId(kinds_, key));
    if (kinds_.empty() || nodes_without_kind_ > 0 || HasKind(key)) return absl::OkStatus();
    return InvalidArgument(
        "the key %s has none of the graph's kinds; put one first, as in %s, or take keys as they "
        "are with --kinds none (kinds=() in Python, allow_keys_without_kind in gRPC)",
        Quoted(key), Quoted(kinds_[0] + ":" + std::string(key)));
  }

 private:
  uint64_t nodes_without_kind_;
  std::vector<std::string> kinds_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_NODE_KIND_H_
