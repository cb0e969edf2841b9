#include "algorithms/embedding/links.h"

#include <algorithm>
#include <cmath>

namespace snapgraph {

double Dot(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += double{a[i]} * b[i];
  return sum;
}

LinkScores LinkScores::Of(double dot, double a_squared_length, double b_squared_length) {
  const double lengths = std::sqrt(a_squared_length * b_squared_length);
  return {dot, lengths == 0 ? 0 : std::clamp(dot / lengths, -1.0, 1.0)};
}

std::vector<float> EdgeVector(std::span<const float> a, std::span<const float> b, EdgeOperator op) {
  std::vector<float> result(a.begin(), a.end());
  const auto combine = [&](auto function) {
    std::ranges::transform(a, b, result.begin(), function);
  };
  switch (op) {
    case EdgeOperator::kAverage:
      combine([](float x, float y) { return (x + y) / 2; });
      break;
    case EdgeOperator::kConcatenate:
      result.insert(result.end(), b.begin(), b.end());
      break;
    case EdgeOperator::kHadamard:
      combine([](float x, float y) { return x * y; });
      break;
    case EdgeOperator::kL1:
      combine([](float x, float y) { return std::abs(x - y); });
      break;
    case EdgeOperator::kL2:
      combine([](float x, float y) { return (x - y) * (x - y); });
      break;
  }
  return result;
}

void Normalize(std::span<float> vector) {
  const double length = std::sqrt(Dot(vector, vector));
  if (length == 0) return;
  for (float& entry : vector) entry = static_cast<float>(entry / length);
}

}  // namespace snapgraph
