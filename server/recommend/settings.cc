#include "server/recommend/settings.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "graph/timeline.h"

namespace snapgraph {
namespace {

struct Setting {
  const char* name;
  double RecommendSettings::* field;
  double least;
  double most;
  bool is_whole = false;
};

constexpr auto kSettings = std::to_array<Setting>({
    {"history", &RecommendSettings::history, 1, 1000, true},
    {"age_power", &RecommendSettings::age_power, 0, 4},
    {"visitors", &RecommendSettings::visitors, 1, kTimelineEdges, true},
    {"window", &RecommendSettings::window, 1, NextItemWeights::kMaxWindow, true},
    {"lag_power", &RecommendSettings::lag_power, 0, 4},
    {"backward", &RecommendSettings::backward, 0, 2},
    {"prior", &RecommendSettings::prior, 0, 10},
    {"repeat", &RecommendSettings::repeat, 0, 10},
    {"tag_sellers", &RecommendSettings::tag_sellers, 0, 10},
    {"tag_match", &RecommendSettings::tag_match, 0, 100},
    {"alpha", &RecommendSettings::alpha, 0.001, 1},
    {"damping", &RecommendSettings::damping, 0, 1},
    {"item_damping", &RecommendSettings::item_damping, 0, 1},
});

const Setting* FindSetting(std::string_view name) {
  return std::ranges::find_if(kSettings,
                              [&](const Setting& setting) { return setting.name == name; });
}

}  // namespace

double RecommendSettings::Get(std::string_view name) const {
  return this->*FindSetting(name)->field;
}

absl::Status RecommendSettings::Apply(const NamedSettings& named) {
  for (const auto& [name, value] : named) {
    const auto* const setting = FindSetting(name);
    if (setting == kSettings.end()) {
      return InvalidArgument(
          "there is no setting %s; they are %s", Quoted(name),
          absl::StrJoin(kSettings, ", ",
                        [](std::string* out, const Setting& each) { *out += each.name; }));
    }
    SG_RETURN_IF_ERROR(CheckRange(name, value, setting->least, setting->most));
    if (setting->is_whole && value != std::floor(value))
      return InvalidArgument("%s must be a whole number, not %g", name, value);
    this->*setting->field = value;
  }
  return absl::OkStatus();
}

}  // namespace snapgraph
