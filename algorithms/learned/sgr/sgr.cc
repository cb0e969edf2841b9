#include "algorithms/learned/sgr/sgr.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstring>

#include "algorithms/learned/layers.h"

namespace snapgraph {
namespace {

constexpr char kSgrBytes[] =
#include "sgr_weights.inc"
    ;

const Eigen::MatrixXd& SgrLayers() {
  static const Eigen::MatrixXd layers = [] {
    constexpr size_t kRows = kSgrVariants.size() * kSgrOutputs;
    Eigen::Matrix<Eigen::half, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> halves(
        kRows, kSpectrumPoints + 1);
    static_assert(sizeof kSgrBytes - 1 == kRows * (kSpectrumPoints + 1) * sizeof(Eigen::half));
    std::memcpy(static_cast<void*>(halves.data()), kSgrBytes, sizeof kSgrBytes - 1);
    return Eigen::MatrixXd(halves.cast<float>().cast<double>());
  }();
  return layers;
}

double Selu(double x) { return x > 0 ? kSeluScale * x : kSeluDepth * std::expm1(x); }

}  // namespace

std::vector<Estimate> ApplySgr(Descriptor variant, std::span<const Estimate> spectrum) {
  const Eigen::Index place = std::ranges::find(kSgrVariants, variant) - kSgrVariants.begin();
  const auto layer = SgrLayers().middleRows(place * kSgrOutputs, kSgrOutputs);
  Eigen::VectorXd inputs = Eigen::VectorXd::Ones(layer.cols());
  Eigen::VectorXd errors = Eigen::VectorXd::Zero(layer.cols());
  for (Eigen::Index i = 0; i < std::ssize(spectrum); ++i) {
    inputs[i] = SgrInput(i, spectrum[i].value);
    errors[i] = spectrum[i].error();
  }
  const Eigen::VectorXd sums = layer * inputs;
  // The points' errors may be independent, or all of one sign.
  Eigen::VectorXd doubts = Eigen::VectorXd::Zero(sums.size());
  if (!errors.isZero(0))
    doubts = (layer * errors.asDiagonal()).rowwise().norm() + (layer * errors).cwiseAbs();
  std::vector<Estimate> outputs(kSgrOutputs);
  for (Eigen::Index i = 0; i < sums.size(); ++i) {
    const double value = outputs[i].value = Selu(sums[i]);
    outputs[i].bias =
        std::max(Selu(sums[i] + 2 * doubts[i]) - value, value - Selu(sums[i] - 2 * doubts[i])) / 2;
  }
  return outputs;
}

}  // namespace snapgraph
