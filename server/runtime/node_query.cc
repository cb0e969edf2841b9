#include "server/runtime/node_query.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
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
  if (id != 0 || kind.empty()) return id;
  return InvalidArgument("graph %s has no kind %s; its info lists the kinds that it declares",
                         Quoted(graph.name), Quoted(kind));
}

absl::Status CheckKeyLengths(std::span<const std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (key.size() > kMaxKeyBytes) return ValidateKey(key);
  }
  return absl::OkStatus();
}

absl::Status ValidateName(std::string_view what, std::string_view name) {
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '.';
  };
  if (!name.empty() && name.size() <= 128 && absl::ascii_isalnum(name[0]) &&
      std::ranges::all_of(name, allowed)) {
    return absl::OkStatus();
  }
  return InvalidArgument(
      "%s cannot name a %s; use 1 to 128 ASCII letters, digits, '_', '-' and '.', starting with a "
      "letter or a digit",
      Quoted(name), what);
}

absl::Status ValidateWeight(float weight) {
  if (std::isfinite(weight) && weight >= 0) return absl::OkStatus();
  return InvalidArgument("a weight must be finite and at least 0, not %g", weight);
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
  SG_ASSIGN_OR_RETURN(const auto ids, FindKeys(seeds.keys, reader, cancellation));
  FoundSeeds found;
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

std::string ExplainEmptyWalk(const Snapshot& snapshot, const Reader& reader,
                             std::span<const Seed> seeds, std::string_view otherwise) {
  bool can_leave = false;
  bool can_arrive = false;
  for (const Seed& seed : seeds) {
    if (seed.weight == 0) continue;
    can_leave |= reader.degree_range(seed.node).most > 0;
    can_arrive |= reader.arrival_range(seed.node).most > 0;
  }
  if (!can_leave && !can_arrive) return "no seed has an edge";
  if (!snapshot.record.directed || reader.direction() == WalkDirection::kBoth)
    return std::string(otherwise);
  const std::string_view dead_end = reader.direction() == WalkDirection::kOut
                                        ? "no seed has an outgoing edge"
                                        : "no seed has an incoming edge";
  return absl::StrFormat(
      "%s; the graph is directed, and direction 'both' walks its edges either way",
      can_leave ? otherwise : dead_end);
}

absl::StatusOr<std::vector<NamedNode>> NameBest(std::vector<ScoredNode> nodes, size_t top,
                                                Reader& reader, MemoryReservation& memory,
                                                const Cancellation& cancellation) {
  std::vector<NamedNode> best;
  uint64_t bytes = memory.bytes();
  const auto cut = [&] {
    std::ranges::sort(best, [](const NamedNode& a, const NamedNode& b) {
      return std::tie(b.score, a.key) < std::tie(a.score, b.key);
    });
    for (; best.size() > top; best.pop_back()) bytes -= NamedNode::BytesFor(best.back().key);
  };
  std::ranges::sort(nodes, {}, &ScoredNode::node);  // Neighbouring ids share a block of keys.
  for (const auto& [node, score] : nodes) {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_ASSIGN_OR_RETURN(std::string key, reader.Key(node));
    SG_RETURN_IF_ERROR(memory.GrowTo(bytes += NamedNode::BytesFor(key)));
    best.push_back({std::move(key), score, node});
    if (best.size() == 2 * top) cut();  // Any number may tie.
  }
  cut();
  return best;
}

}  // namespace snapgraph
