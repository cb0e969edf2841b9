#ifndef SNAPGRAPH_SERVER_RECOMMEND_CONFIGURE_H_
#define SNAPGRAPH_SERVER_RECOMMEND_CONFIGURE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/events.h"
#include "server/recommend/settings.h"
#include "storage/store.h"

namespace snapgraph {

// ConfigureGraphRequest in graphs.proto documents each field.
struct Configuration {
  std::optional<double> scale;
  std::optional<int64_t> half_life;
  std::optional<int64_t> keep_for;
  std::vector<EventType> event_types;
  std::optional<std::vector<std::string>> seen_events;
  NamedSettings settings;
  bool reset_settings = false;
  std::vector<std::string> add_kinds;
  std::vector<std::string> drop_fields;
  std::optional<std::vector<std::string>> scored_fields;
};

// Checks the ranges, and changes the graph's settings. Returns the graph with them.
absl::StatusOr<GraphRecord> Configure(Store& store, std::string_view graph,
                                      const Configuration& wanted);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RECOMMEND_CONFIGURE_H_
