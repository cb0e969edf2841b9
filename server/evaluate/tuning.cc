#include "server/evaluate/tuning.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "server/recommend/configure.h"

namespace snapgraph {
namespace {

constexpr std::string_view kHalfLife = "half_life";  // In days.

// A setting, and the values that are tried for it.
struct Axis {
  std::string_view name;
  std::vector<double> values;
};

std::vector<Axis> AxesFor(const GraphRecord& graph) {
  if (!graph.timed)
    return {{"damping", {0, 0.1, 0.2, 0.35, 0.5}}, {"alpha", {0.15, 0.3, 0.5, 0.7}}};
  std::vector<Axis> axes = {{"age_power", {0, 0.5, 1, 1.5, 2}},
                            {"prior", {0, 0.03, 0.1, 0.3, 1, 3}},
                            {kHalfLife, {1, 2, 3.5, 7, 14, 28, 90}},
                            {"window", {3, 5, 10, 20, 50}},
                            {"backward", {0.25, 0.5, 1}},
                            {"lag_power", {0, 0.5, 1}},
                            {"history", {10, 50, 200}},
                            {"damping", {0, 0.1, 0.25}}};
  if (std::ranges::count(graph.fields, FieldType::kTags, &Field::type) > 0) {
    axes.push_back({"tag_match", {0, 1, 3, 10}});
    axes.push_back({"tag_sellers", {0, 0.3, 1, 3}});
  }
  return axes;
}

absl::StatusOr<Candidate> Search(const Experiment& experiment, const std::vector<Axis>& axes,
                                 const WorkContext& context) {
  constexpr size_t kUsers = 20'000;
  constexpr int kRounds = 2;
  // A change must gain this share, so that the settings do not wander with the noise.
  constexpr double kLeastGain = 0.003;
  SG_ASSIGN_OR_RETURN(const std::unique_ptr<Trial> trial, experiment.EarlierTrial(kUsers));
  double steps = 1;
  for (const Axis& axis : axes) steps += kRounds * static_cast<double>(axis.values.size());

  std::map<std::vector<double>, double> tried;
  double step = 0;
  const auto merit = [&](const Candidate& candidate) -> absl::StatusOr<double> {
    std::vector<double> point;
    point.reserve(axes.size());
    for (const Axis& axis : axes)
      point.push_back(axis.name == kHalfLife ? static_cast<double>(candidate.half_life)
                                             : candidate.settings.Get(axis.name));
    const WorkContext stage = context.Stage(step / steps, (step + 1) / steps);
    ++step;
    if (const auto found = tried.find(point); found != tried.end()) return found->second;
    SG_ASSIGN_OR_RETURN(const Quality quality,
                        trial->Measure(experiment.default_method(), candidate, stage));
    return tried[point] = quality.recall.value + quality.ndcg.value;
  };

  Candidate best = experiment.current();
  SG_ASSIGN_OR_RETURN(double best_merit, merit(best));
  for (int round = 0; round < kRounds; ++round) {
    for (const Axis& axis : axes) {
      for (const double value : axis.values) {
        Candidate candidate = best;
        if (axis.name == kHalfLife) {
          candidate.half_life = static_cast<int64_t>(value * kDay);
        } else {
          SG_RETURN_IF_ERROR(candidate.settings.Apply({{std::string(axis.name), value}}));
        }
        SG_ASSIGN_OR_RETURN(const double own, merit(candidate));
        if (own <= best_merit * (1 + kLeastGain)) continue;
        best = candidate;
        best_merit = own;
      }
    }
  }
  return best;
}

}  // namespace

absl::StatusOr<Tuning> Tune(const Experiment& experiment, const WorkContext& context) {
  SG_RETURN_IF_ERROR(experiment.LaterTrial().status());  // Before the long part.
  const std::vector<Axis> axes = AxesFor(experiment.graph());
  SG_ASSIGN_OR_RETURN(const Candidate best, Search(experiment, axes, context.Stage(0, 0.9)));

  Tuning tuning{.settings = experiment.given_settings()};
  for (const Axis& axis : axes) {
    if (axis.name == kHalfLife) {
      tuning.half_life = best.half_life;
    } else {
      tuning.settings[std::string(axis.name)] = best.settings.Get(axis.name);
    }
  }
  SG_ASSIGN_OR_RETURN(const std::unique_ptr<Trial> later, experiment.LaterTrial());
  const std::string_view method = experiment.default_method();
  SG_ASSIGN_OR_RETURN(tuning.before,
                      later->Measure(method, experiment.current(), context.Stage(0.9, 0.95)));
  SG_ASSIGN_OR_RETURN(tuning.after, later->Measure(method, best, context.Stage(0.95, 1)));
  return tuning;
}

absl::Status SaveTuning(Store& store, const GraphRecord& graph, const Tuning& tuning) {
  const auto current = store.Pin(graph.name);
  if (!current.ok() || (*current)->record.import_revision != graph.import_revision)
    return Error(absl::StatusCode::kAborted,
                 "graph %s was dropped or replaced meanwhile, so nothing was saved",
                 Quoted(graph.name));
  return Configure(store, graph.name, {.half_life = tuning.half_life, .settings = tuning.settings})
      .status();
}

}  // namespace snapgraph
