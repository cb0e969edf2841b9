#include "algorithms/recommend/tag_taste.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace snapgraph {
namespace {

// For x of at least 1, with bits that depend on no math library. With x = m * 2^e,
// ln x = e ln 2 + 2 atanh((m - 1) / (m + 1)).
double NaturalLog(double x) {
  int exponent = 0;
  const double mantissa = 2 * std::frexp(x, &exponent);
  const double s = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (const double coefficient :
       {2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2.0})
    series = series * s * s + coefficient;
  return (exponent - 1) * std::numbers::ln2 + s * series;
}

}  // namespace

TagTaste::TagTaste(const TagIndex& index, std::span<const HistoryItem> history) : index_(index) {
  constexpr size_t kMostLiked = 1000;
  known_.reserve(256);
  for (const auto& [item, weight] : history) {
    ReadVector(item);
    for (size_t i = 0; i < tags_.size(); ++i) {
      if (vector_[i].place == kNotLiked) {
        vector_[i].place = known_[tags_[i].id].place = liked_.size();
        liked_.push_back({tags_[i]});
      }
      Liked& liked = liked_[vector_[i].place];
      const double added = weight * vector_[i].weight;
      liked.weight += added;
      if (added > liked.source_weight) liked = {liked.tag, liked.weight, item, added};
    }
  }
  std::ranges::stable_sort(liked_, std::greater(), &Liked::weight);
  for (size_t i = 0; i < liked_.size(); ++i) {
    known_[liked_[i].tag.id].place = i < kMostLiked ? i : kNotLiked;
    best_match_ += liked_[i].weight * liked_[i].weight;
  }
  best_match_ = std::sqrt(best_match_) * (1 + 1e-9);  // With room for rounding.
  liked_.resize(std::min(liked_.size(), kMostLiked));
}

void TagTaste::ReadVector(NodeId item) {
  constexpr double kLeastRarity = 1e-9;  // That of a tag which every item has.
  index_.TagsOf(item, tags_);
  vector_.clear();
  double squares = 0;
  for (const auto& [id, items] : tags_) {
    const auto [entry, is_new] = known_.try_emplace(id);
    if (is_new)
      entry->second.weight =
          NaturalLog(std::max(static_cast<double>(index_.item_count()) / items, 1.0)) +
          kLeastRarity;
    vector_.push_back(entry->second);
    squares += entry->second.weight * entry->second.weight;
  }
  const double length = std::sqrt(squares);
  for (Entry& entry : vector_) entry.weight /= length;
}

}  // namespace snapgraph
