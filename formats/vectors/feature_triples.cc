#include "formats/vectors/feature_triples.h"

#include <algorithm>

#include "base/text.h"

namespace snapgraph {

void FeatureTriples::Add(std::string_view key, std::string_view feature, double value) {
  const auto next = static_cast<uint32_t>(feature_ids_.size());
  const uint32_t arrival =
      feature_ids_.try_emplace({feature.size(), std::string(feature)}, next).first->second;
  rows_[std::string(key)].emplace_back(arrival, value);
}

absl::Status FeatureTriples::ForEachNode(
    absl::FunctionRef<absl::Status(std::string_view key, Values)> visit) {
  std::vector<uint32_t> index_of(feature_ids_.size());
  std::vector<std::string_view> names;
  for (const auto& [name, arrival] : feature_ids_) {
    index_of[arrival] = static_cast<uint32_t>(names.size());
    names.emplace_back(name.second);
  }
  for (auto& [key, values] : rows_) {
    for (auto& entry : values) entry.first = index_of[entry.first];
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    const auto twice = std::ranges::adjacent_find(values, {}, &std::pair<uint32_t, double>::first);
    if (twice != values.end()) {
      return InvalidArgument("%s has two values for the feature %s; keep one", Quoted(key),
                             Quoted(names[twice->first]));
    }
    SG_RETURN_IF_ERROR(visit(key, values));
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
