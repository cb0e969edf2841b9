#include "algorithms/learned/sgr/sgr_training.h"

#include <algorithm>
#include <cmath>

#include "algorithms/learned/sgr/sgr.h"
#include "algorithms/learned/sgr/sgr_graphs.h"
#include "algorithms/spectral/signature.h"

namespace snapgraph {
namespace {

constexpr Eigen::Index kSgrLabels = 1 + std::tuple_size_v<RingClustering>;

// Sizes and degrees span those of molecules, proteins and ego networks.
BlockModel DrawModel(bool has_communities, Random& random) {
  const auto log_uniform = [&](double low, double high) {
    return low * std::pow(high / low, random.Uniform());
  };
  const double nodes = std::floor(log_uniform(12, 300));
  BlockModel model{static_cast<size_t>(nodes), log_uniform(2, std::min(12.0, nodes / 2))};
  if (!has_communities) return model;
  model.snr = random.Between(0.5, 1.5);
  // A community must have room for the edges that stay in it.
  const double most = nodes / (2 + std::sqrt(model.snr * model.mean_degree));
  model.communities = static_cast<size_t>(log_uniform(2, std::clamp(most, 2.0, 100.0) + 1));
  return model;
}

}  // namespace

absl::StatusOr<SgrExamples> GenerateSgrExamples(size_t count, uint64_t seed,
                                                const WorkContext& context) {
  SG_ASSIGN_OR_RETURN(const SignatureOptions options,
                      SignatureOptions{Descriptor::kSpectrum}.Resolve());
  SgrExamples examples{Dense(count, kSpectrumPoints), Dense(count, kSgrLabels)};
  SG_RETURN_IF_ERROR(context.pool.ParallelFor(count, [&](size_t index) -> absl::Status {
    const auto row = static_cast<Eigen::Index>(index);
    Random random(seed, index);
    const CsrGraph graph = Generate(DrawModel(index % 2 == 1, random), random);
    SG_ASSIGN_OR_RETURN(const Signature spectrum, ComputeSignature(graph, options, context));
    for (Eigen::Index point = 0; point < examples.inputs.cols(); ++point)
      examples.inputs(row, point) = static_cast<float>(SgrInput(point, spectrum.values[point]));
    examples.labels(row, 0) = static_cast<float>(index % 2);
    for (Eigen::Index p = 1; const double share : MeasureRings(graph))
      examples.labels(row, p++) = static_cast<float>(share);
    return absl::OkStatus();
  }));
  return examples;
}

SgrNetwork::SgrNetwork(Eigen::Index inputs, Eigen::Index outputs, Random& random)
    : weights(inputs, outputs, 1 / std::sqrt(inputs), random),
      bias(1, outputs, 0, random),
      head(outputs, kSgrLabels, 1 / std::sqrt(outputs), random),
      head_bias(1, kSgrLabels, 0, random) {}

double SgrNetwork::Backpropagate(const DenseIn& inputs, const DenseIn& labels, Descriptor variant) {
  const Eigen::Index count = inputs.rows();
  Dense hidden = bias.value.replicate(count, 1);
  AddProduct(hidden, inputs, weights.value);
  ApplySelu(hidden);
  const Dense outputs = hidden * head.value + head_bias.value.replicate(count, 1);

  Dense by_output = Dense::Zero(count, kSgrLabels);
  double loss = 0;
  if (variant != Descriptor::kSgrLocal) {
    const Eigen::ArrayXf logits = outputs.col(0);
    loss += (logits.max(0) + (-logits.abs()).exp().log1p() - labels.col(0).array() * logits).sum();
    by_output.col(0) = (1 + (-logits).exp()).inverse() - labels.col(0).array();
  }
  if (variant != Descriptor::kSgrGlobal) {
    constexpr Eigen::Index kRings = kSgrLabels - 1;
    const Dense misses = (outputs - labels).rightCols(kRings);
    loss += misses.squaredNorm() / 2 / kRings;
    by_output.rightCols(kRings) = misses / kRings;
  }
  by_output /= static_cast<float>(count);

  head.gradient = hidden.transpose() * by_output;
  head_bias.gradient = by_output.colwise().sum();
  Dense by_input = by_output * head.value.transpose();
  BackThroughSelu(hidden, by_input);
  AddProduct(weights.gradient.setZero(), inputs, by_input, Left::kTransposed);
  bias.gradient = by_input.colwise().sum();
  return loss / static_cast<double>(count);
}

SgrLayer TrainSgr(SgrExamples examples, Descriptor variant, int epochs, uint64_t seed) {
  constexpr Eigen::Index kBatch = 64;
  auto& [inputs, labels] = examples;
  // Inputs and ring labels are standardized. The inputs share one scale, since the first never
  // varies.
  const Eigen::RowVectorXf mean = inputs.colwise().mean();
  inputs.rowwise() -= mean;
  const float scale = 1 / std::sqrt(inputs.array().square().mean());
  inputs *= scale;
  for (Eigen::Index p = 1; p < labels.cols(); ++p) {
    labels.col(p).array() -= labels.col(p).mean();
    labels.col(p) /= std::sqrt(labels.col(p).array().square().mean());
  }

  Random random(seed);
  SgrNetwork network(inputs.cols(), kSgrOutputs, random);
  const Eigen::Index held_out = inputs.rows() / 10;
  const auto test = [&] {
    return network.Backpropagate(examples.inputs.bottomRows(held_out),
                                 examples.labels.bottomRows(held_out), variant);
  };
  SgrLayer layer{Dense(kSgrOutputs, inputs.cols() + 1), test()};
  const Eigen::Index starts = inputs.rows() - held_out - kBatch;
  const Eigen::Index steps = epochs * starts / kBatch;
  for (Eigen::Index step = 0; step < steps; ++step) {
    const Eigen::Index first = random.Below(starts);
    network.Backpropagate(inputs.middleRows(first, kBatch), labels.middleRows(first, kBatch),
                          variant);
    for (Parameter* parameter :
         {&network.weights, &network.bias, &network.head, &network.head_bias})
      parameter->Descend(1e-3 * static_cast<double>(steps - step) / static_cast<double>(steps));
  }
  layer.last_loss = test();
  layer.weights.leftCols(inputs.cols()) = scale * network.weights.value.transpose();
  layer.weights.rightCols(1) =
      (network.bias.value - scale * mean * network.weights.value).transpose();
  return layer;
}

}  // namespace snapgraph
