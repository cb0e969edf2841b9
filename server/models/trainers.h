// Each method's part in a training. These check the options, and pin what else the method reads.

#ifndef SNAPGRAPH_SERVER_MODELS_TRAINERS_H_
#define SNAPGRAPH_SERVER_MODELS_TRAINERS_H_

#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "algorithms/communities/leiden.h"
#include "algorithms/learned/dmon/dmon.h"
#include "algorithms/learned/frede/frede.h"
#include "algorithms/learned/verse/verse.h"
#include "server/models/training.h"

namespace snapgraph {

absl::StatusOr<Training::Method> PlanVerse(const Training& training, const VerseOptions& options);
absl::StatusOr<Training::Method> PlanDmon(const Training& training, const DmonOptions& options);

absl::StatusOr<Training::Method> PlanLeiden(const Training& training, const LeidenOptions& options);

// Publishes the training's model again as it is, so that it gets an index.
absl::StatusOr<Training::Method> PlanIndex(const Training& training);

struct FredeRequest {
  FredeOptions options;  // To resume or merge, the models' own count instead.
  FredeGoal goal;
  std::optional<double> checkpoint_seconds;  // How often to publish on the way.
  bool resume = false;
  std::vector<std::string> merge;
};

absl::StatusOr<Training::Method> PlanFrede(const Training& training, FredeRequest request);

// The shortest text that reads back as the same number.
template <class Number>
std::string ParameterText(Number number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_MODELS_TRAINERS_H_
