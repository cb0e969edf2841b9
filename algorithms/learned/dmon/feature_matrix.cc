#include "algorithms/learned/dmon/feature_matrix.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace snapgraph {
namespace {

struct FeatureColumn {
  std::vector<NodeId> nodes;
  std::vector<double> values;
};

double Quantile(std::vector<double> values, double share) {
  const auto place =
      values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

FeatureColumn FromMedian(const FeatureColumn& column, const std::vector<bool>& has_features) {
  FeatureColumn full;
  size_t next = 0;
  for (NodeId node = 0; node < has_features.size(); ++node) {
    if (!has_features[node]) continue;
    const bool listed = next < column.nodes.size() && column.nodes[next] == node;
    full.nodes.push_back(node);
    full.values.push_back(listed ? column.values[next++] : 0);
  }
  const double median = Quantile(full.values, 0.5);
  for (double& value : full.values) value -= median;
  return full;
}

}  // namespace

Sparse FeatureMatrix(size_t nodes, std::vector<Feature> features) {
  std::ranges::sort(features, {},
                    [](const Feature& feature) { return std::tie(feature.index, feature.node); });
  std::vector<bool> has_features(nodes);
  for (const Feature& feature : features) has_features[feature.node] = true;
  std::vector<Feature> scaled;
  scaled.reserve(features.size());
  uint32_t columns = 0;
  for (auto next = features.begin(); next != features.end();) {
    FeatureColumn column;
    for (const uint32_t index = next->index; next != features.end() && next->index == index;
         ++next) {
      column.nodes.push_back(next->node);
      column.values.push_back(next->value);
    }
    if (2 * column.nodes.size() > nodes) column = FromMedian(column, has_features);
    std::vector<double> sizes;
    for (const double value : column.values) {
      if (value != 0) sizes.push_back(std::abs(value));
    }
    if (sizes.empty()) continue;
    const double unit = Quantile(std::move(sizes), 0.9);
    for (size_t i = 0; i < column.nodes.size(); ++i) {
      if (column.values[i] != 0)
        scaled.push_back({column.nodes[i], columns,
                          static_cast<float>(std::clamp(column.values[i] / unit, -3.0, 3.0))});
    }
    ++columns;
  }
  features = std::vector<Feature>();
  Sparse transposed(columns, nodes);
  transposed.reserve(scaled.size());
  for (int64_t last = -1; const Feature& feature : scaled) {
    if (feature.index != last) transposed.startVec(++last);
    transposed.insertBack(feature.index, feature.node) = feature.value;
  }
  transposed.finalize();
  scaled = std::vector<Feature>();
  return transposed.transpose();
}

}  // namespace snapgraph
