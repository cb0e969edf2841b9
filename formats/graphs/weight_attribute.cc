#include "formats/graphs/weight_attribute.h"

#include <utility>

#include "absl/strings/match.h"
#include "base/text.h"
#include "formats/tables/column_names.h"

namespace snapgraph {

std::string_view UnwrapNumpy(std::string_view value) {
  if (!value.ends_with(')') || !(value.starts_with("np.") || value.starts_with("NP.")))
    return value;
  return value.substr(0, value.size() - 1).substr(value.find('(') + 1);
}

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
  } else if (!best_.rank || *rank < *best_.rank || name == best_.name) {
    best_.rank = rank;
    best_.name = name;
    best_.value = value;
  }
}

absl::StatusOr<float> WeightAttribute::Take() {
  if (!std::exchange(best_.rank, std::nullopt)) return 1.0F;
  if (used_.empty()) used_ = best_.name;
  if (used_ == best_.name) return feed_.Weight(best_.value);
  return InvalidArgument(
      "some edges have %s and others %s; name the weight with --weight-from, or pass --unweighted",
      Quoted(used_), Quoted(best_.name));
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
