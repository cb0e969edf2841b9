#include "formats/graphs/weight_attribute.h"

#include <utility>

#include "absl/strings/match.h"
#include "base/text.h"
#include "formats/io/column_names.h"

namespace snapgraph {

std::optional<size_t> WeightAttribute::RankOf(std::string_view name) {
  if (const auto known = ranks_.find(name); known != ranks_.end()) return known->second;
  const std::string& wanted = feed_.options().weight_from;
  std::optional<size_t> rank;
  if (wanted.empty()) {
    rank = WeightRank(name);
  } else if (absl::EqualsIgnoreCase(std::string(name), wanted)) {
    rank = name == wanted ? 0 : 1;
  }
  if (ranks_.size() < 256 && name.size() < 256) ranks_.emplace(name, rank);
  return rank;
}

void WeightAttribute::Offer(std::string_view name, std::string_view value) {
  if (feed_.options().unweighted) return;
  const std::optional<size_t> rank = RankOf(name);
  if (!rank) {
    if (used_.empty() && unused_.empty() && IsNumber(value) && !IsNeverWeight(name)) unused_ = name;
  } else if (!rank_ || *rank < *rank_ || name == name_) {
    rank_ = rank;
    name_ = name;
    value_ = value;
  }
}

absl::StatusOr<float> WeightAttribute::Take() {
  if (!std::exchange(rank_, std::nullopt)) return 1.0F;
  if (used_.empty()) used_ = name_;
  if (used_ == name_) return feed_.Weight(value_);
  return InvalidArgument(
      "some edges have %s and others %s; name the weight with --weight-from, or pass --unweighted",
      Quoted(used_), Quoted(name_));
}

absl::StatusOr<std::string> WeightAttribute::Finish() {
  const GraphFileOptions& options = feed_.options();
  if (!used_.empty()) return "weights from " + Quoted(used_);
  if (!options.weight_from.empty() && !options.unweighted) {
    return InvalidArgument("no edge has the attribute %s; name another with --weight-from",
                           Quoted(options.weight_from));
  }
  if (!unused_.empty()) {
    feed_.report().notes.push_back(absl::StrFormat(
        "edges have the number %s; --weight-from makes it their weight", Quoted(unused_)));
  }
  return "no weights";
}

}  // namespace snapgraph
