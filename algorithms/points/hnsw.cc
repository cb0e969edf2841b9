#include "algorithms/points/hnsw.h"

#include <Eigen/Core>
#include <algorithm>
#include <functional>
#include <queue>

#include "absl/container/flat_hash_set.h"
#include "algorithms/embedding/links.h"

namespace snapgraph {

// The best results of one query so far, and the places whose links are still to follow.
class HnswIndex::Beam {
 public:
  Beam(const HnswIndex& index, std::span<const float> query, size_t count)
      : index_(index), query_(query), count_(count) {}

  bool is_full() const { return results_.size() == count_; }
  size_t visited() const { return visited_.size(); }

  void Offer(uint32_t place, UseOf use) {
    const auto size = static_cast<Eigen::Index>(query_.size());
    const float cosine =
        Eigen::Map<const Eigen::VectorXf>(query_.data(), size)
            .dot(Eigen::Map<const Eigen::VectorXf>(index_.vectors_[place].data(), size));
    const Entry entry(cosine, place);
    if (is_full() && entry < results_.top()) return;
    const Use allowed = use(place);
    if (allowed != Use::kNone) open_.push(entry);
    if (allowed == Use::kResult) results_.push(entry);
    if (results_.size() > count_) results_.pop();
  }

  void Begin(uint32_t place, UseOf use) {
    visited_.reserve(16 * count_);
    visited_.insert(place);
    Offer(place, use);
  }

  // Follows the best open place's links. False if none could improve the results.
  bool Step(size_t level, UseOf use) {
    if (open_.empty() || (is_full() && open_.top() < results_.top())) return false;
    const uint32_t from = open_.top().second;
    open_.pop();
    fresh_.clear();
    for (const uint32_t place : index_.LinksOf(from, level)) {
      if (!visited_.insert(place).second) continue;
      fresh_.push_back(place);
      __builtin_prefetch(index_.vectors_[place].data());
    }
    for (const uint32_t place : fresh_) Offer(place, use);
    return true;
  }

  std::vector<ScoredNode> Take() {
    std::vector<ScoredNode> best;
    for (; !results_.empty(); results_.pop())
      best.push_back({results_.top().second, std::clamp(results_.top().first, -1.0F, 1.0F)});
    return best;
  }

 private:
  using Entry = std::pair<float, uint32_t>;

  const HnswIndex& index_;
  const std::span<const float> query_;
  const size_t count_;
  std::priority_queue<Entry> open_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> results_;
  absl::flat_hash_set<uint32_t> visited_;
  std::vector<uint32_t> fresh_;
};

bool HnswIndex::Add(uint32_t place, std::span<const float> vector,
                    std::span<const uint32_t> links) {
  const auto is_outside = [&](uint32_t other) { return other >= vectors_.nodes(); };
  if (is_outside(place)) return false;
  int levels = 0;
  for (auto rest = links; !rest.empty(); rest = rest.subspan(rest[0] + 1), ++levels) {
    if (rest[0] >= std::min(kLowestRow, rest.size()) ||
        std::ranges::any_of(rest.subspan(1, rest[0]), is_outside))
      return false;
  }
  std::ranges::copy(vector, vectors_[place].begin());
  Normalize(vectors_[place]);
  if (levels > 0) std::copy_n(links.begin(), links[0] + 1, &lowest_[place * kLowestRow]);
  if (levels > 1) {
    upper_[place].assign(links.begin() + links[0] + 1, links.end());
    entries_.emplace(1 - levels, place);
  }
  return true;
}

std::span<const uint32_t> HnswIndex::LinksOf(uint32_t place, size_t level) const {
  if (level == 0) return {&lowest_[place * kLowestRow + 1], lowest_[place * kLowestRow]};
  const auto found = upper_.find(place);
  std::span<const uint32_t> rest;
  if (found != upper_.end()) rest = found->second;
  for (; level > 1 && !rest.empty(); --level) rest = rest.subspan(rest[0] + 1);
  return rest.empty() ? rest : rest.subspan(1, rest[0]);
}

// Below one in twenty, passing through the others costs more than comparing with all results.
bool HnswIndex::AreResultsRare(UseOf use) const {
  size_t results = 0;
  for (uint64_t i = 0; i < 200 && results < 10; ++i)
    results += use(static_cast<uint32_t>(SplitMix64(i) % vectors_.nodes())) == Use::kResult ? 1 : 0;
  return results < 10;
}

absl::StatusOr<std::vector<ScoredNode>> HnswIndex::Search(std::span<const float> query,
                                                          size_t count, UseOf use,
                                                          const Cancellation& cancellation) const {
  std::vector<float> unit(query.begin(), query.end());
  Normalize(unit);
  const auto any_use = [&](uint32_t place) {
    return use(place) == Use::kNone ? Use::kNone : Use::kResult;
  };
  const auto entry = std::ranges::find_if(
      entries_, [&](const auto& each) { return use(each.second) != Use::kNone; });
  if (entry != entries_.end() && !AreResultsRare(use)) {
    uint32_t start = entry->second;
    for (int level = -entry->first; level > 0; --level) {
      constexpr size_t kUpperWidth = 8;
      Beam descent(*this, unit, kUpperWidth);
      descent.Begin(start, any_use);
      while (descent.Step(level, any_use)) {
      }
      start = descent.Take().back().node;
    }
    Beam beam(*this, unit, count);
    beam.Begin(start, use);
    // The results may all lie far from the query.
    const size_t most_visits = std::max(vectors_.nodes() / 8, 64 * count);
    for (size_t steps = 0; beam.visited() < most_visits && beam.Step(0, use); ++steps) {
      if (steps % 1024 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    }
    if (beam.is_full() && beam.visited() < most_visits) return beam.Take();
  }
  Beam all(*this, unit, count);
  for (uint32_t place = 0; place < vectors_.nodes(); ++place) {
    if (place % 4096 == 0) SG_RETURN_IF_ERROR(cancellation.Check());
    if (use(place) == Use::kResult) all.Offer(place, use);
  }
  return all.Take();
}

}  // namespace snapgraph
