#include "formats/graphs/edge_lists/numbering_check.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "formats/graphs/numbered_nodes.h"

namespace snapgraph {
namespace {

// With a wide margin, since ids that were given in order of appearance are not quite independent.
bool FarAboveChance(double count, double expected) { return count > 4 * expected + 10; }

}  // namespace

std::optional<uint64_t> NumberingCheck::IdColumn::Add(std::string_view key) {
  const std::optional<uint64_t> id = ParseCount(key);
  if (!id) return id;
  least = std::min(least, *id);
  most = std::max(most, *id);
  if (*id < kLowIds && !has[*id]) {
    has[*id] = true;
    ++distinct;
  }
  return id;
}

[[gnu::flatten]] void NumberingCheck::AddEdge(std::string_view source, std::string_view target,
                                              float weight) {
  constexpr size_t kMaxPairs = 1 << 14;
  const std::optional<uint64_t> from = columns_[0].Add(source);
  const std::optional<uint64_t> to = columns_[1].Add(target);
  if (!from || !to || (weight == 0 && from == to)) return;  // That row only lists a node.
  rising_ += *from < *to ? 1 : 0;
  falling_ += *from > *to ? 1 : 0;
  loops_ += *from == *to ? 1 : 0;
  if (std::max(*from, *to) >= bound_) return;
  pairs_.emplace(static_cast<uint32_t>(*from), static_cast<uint32_t>(*to));
  while (pairs_.size() > kMaxPairs) {
    bound_ -= bound_ / 4;
    absl::erase_if(pairs_, [&](auto pair) { return std::max(pair.first, pair.second) >= bound_; });
  }
}

// Whether the columns' highest ids differ by more than two samples of one numbering would.
bool NumberingCheck::RangesEndApart() const {
  const auto& [shorter, longer] =
      std::ranges::minmax(columns_[0], columns_[1], {}, &IdColumn::most);
  const auto beyond = static_cast<double>(longer.most - shorter.most);
  const double share = beyond / static_cast<double>(longer.most + 1);
  const bool counts_up = shorter.least <= 1 && shorter.distinct > shorter.most - shorter.least;
  // By chance, k ids all miss that share of the range with a probability of exp(-k * share).
  return (share >= 0.02 && share * static_cast<double>(shorter.distinct) >= 7) ||
         (counts_up && share >= 0.25 && beyond >= 2);
}

// Whether some ids are in both columns, but no more than independent columns would share.
bool NumberingCheck::CollideByChance(uint64_t first, uint64_t last) const {
  double sources = 0;
  double targets = 0;
  double both = 0;
  for (uint64_t id = first; id <= last; ++id) {
    sources += columns_[0].has[id] ? 1 : 0;
    targets += columns_[1].has[id] ? 1 : 0;
    both += columns_[0].has[id] && columns_[1].has[id] ? 1 : 0;
  }
  return both > 0 &&
         !FarAboveChance(both, sources * targets / static_cast<double>(last - first + 1));
}

// Looks for what separate numberings cannot produce, among the ids that both columns span.
// "Chance" joins each source to each target in proportion to their degrees.
bool NumberingCheck::LooksLikeOneGraph(uint64_t first, uint64_t last) const {
  absl::flat_hash_map<uint32_t, double> out;
  absl::flat_hash_map<uint32_t, double> in;
  for (const auto& [from, to] : pairs_) {
    ++out[from];
    ++in[to];
  }
  const auto chance = [&](uint32_t from, uint32_t to) {
    return std::min(1.0, out[from] * in[to] / static_cast<double>(pairs_.size()));
  };
  double loops = 0;
  double rising = 0;
  double falling = 0;
  double mutual = 0;
  double expected_mutual = 0;
  for (const auto& [from, to] : pairs_) {
    if (std::min(from, to) < first || std::max(from, to) > last) continue;
    ++(from == to ? loops : from < to ? rising : falling);
    if (from == to) continue;
    mutual += pairs_.contains({to, from}) ? 1 : 0;
    expected_mutual += chance(to, from);
  }
  double expected_loops = 0;
  for (const auto& entry : out) expected_loops += chance(entry.first, entry.first);

  const bool shuns_loops = loops_ == 0 && expected_loops >= 7;
  // One graph often lists each edge from its lower id. But items that are numbered as they first
  // appear outrun their users too; the first user and the first item then make a self-loop.
  const auto lowest = static_cast<uint32_t>(first);
  const bool ordered =
      !pairs_.contains({lowest, lowest}) &&
      (rising_ == 0 || falling_ == 0 || rising + falling > 100 * (std::min(rising, falling) + 1));
  return shuns_loops || FarAboveChance(loops, expected_loops) ||
         FarAboveChance(mutual, expected_mutual) || ordered;
}

absl::Status NumberingCheck::Check() const {
  // A short list without a self-loop could be anything, and most are typed examples.
  constexpr uint64_t kFewRows = 100;
  if ((loops_ == 0 && rising_ + falling_ < kFewRows) || !RangesEndApart()) return absl::OkStatus();
  const uint64_t first = std::max(columns_[0].least, columns_[1].least);
  const uint64_t last = std::min({columns_[0].most, columns_[1].most, uint64_t{kLowIds - 1}});
  return CollideByChance(first, last) && !LooksLikeOneGraph(first, last) ? AskForKinds()
                                                                         : absl::OkStatus();
}

absl::Status AskForKinds() {
  return InvalidArgument(
      "the sources and the targets may be two kinds of node, such as users and items, and equal "
      "ids would merge them; keep them apart with --kinds user,item, or say that they share their "
      "ids with --kinds none");
}

}  // namespace snapgraph
