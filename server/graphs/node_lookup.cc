#include "server/graphs/node_lookup.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/strings/str_split.h"
#include "base/node_key.h"
#include "base/reason.h"
#include "base/text.h"

namespace snapgraph {

absl::Status NoSuchNode(const GraphRecord& graph, std::string_view key) {
  std::string remedy = "check its spelling, since keys must match exactly";
  if (!graph.kinds.empty() && graph.KindOfKey(key) == 0) {
    remedy = "put its kind first, as in " + Quoted(graph.kinds[0].name + ":" + std::string(key));
  }
  return WithReason(kNoSuchNode, Error(absl::StatusCode::kNotFound, "graph %s has no node %s; %s",
                                       Quoted(graph.name), Quoted(key), remedy));
}

absl::StatusOr<KindId> FindKind(const GraphRecord& graph, std::string_view kind) {
  const KindId id = graph.KindNamed(kind);
  if (id != 0) return id;
  return InvalidArgument("graph %s has no kind %s; its info lists the kinds that it declares",
                         Quoted(graph.name), Quoted(kind));
}

absl::StatusOr<KindSet> FindKinds(const GraphRecord& graph, std::string_view kinds) {
  KindSet found;
  if (kinds.empty()) return found;
  SG_RETURN_IF_ERROR(CheckRange("the length of kind", kinds.size(), 0, kMaxKeyBytes));
  for (const absl::string_view name :
       absl::StrSplit(absl::string_view(kinds.data(), kinds.size()), ',')) {
    SG_ASSIGN_OR_RETURN(const KindId kind, FindKind(graph, {name.data(), name.size()}));
    found.Add(kind);
  }
  return found;
}

absl::Status CheckKeyLengths(std::span<const std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (key.size() > kMaxKeyBytes) return ValidateKey(key);
  }
  return absl::OkStatus();
}

absl::Status SeedKeys::Validate() const {
  SG_RETURN_IF_ERROR(CheckRange("the number of seeds", keys.size(), 1, 100'000));
  SG_RETURN_IF_ERROR(CheckKeyLengths(keys));
  return ValidateSeedWeights(weights);
}

absl::StatusOr<std::vector<std::optional<NodeId>>> FindKeys(std::span<const std::string_view> keys,
                                                            const Reader& reader,
                                                            const Cancellation& cancellation) {
  constexpr size_t kRun = 256;
  std::vector<std::optional<NodeId>> ids;
  for (size_t first = 0; first < keys.size(); first += kRun) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(const auto run,
                        reader.FindAll(keys.subspan(first, std::min(kRun, keys.size() - first))));
    ids.insert(ids.end(), run.begin(), run.end());
  }
  return ids;
}

absl::StatusOr<FoundSeeds> FindSeeds(const SeedKeys& seeds, const Reader& reader,
                                     const Cancellation& cancellation) {
  FoundSeeds found;
  SG_ASSIGN_OR_RETURN(found.ids, FindKeys(seeds.keys, reader, cancellation));
  const auto& ids = found.ids;
  for (size_t i = 0; i < ids.size(); ++i) {
    if (ids[i]) {
      found.known.push_back({*ids[i], seeds.weights[i]});
    } else {
      found.unknown.push_back(seeds.keys[i]);
    }
  }
  if (std::ranges::all_of(found.known, [](const Seed& seed) { return seed.weight == 0; }))
    found.known.clear();
  return found;
}

}  // namespace snapgraph
