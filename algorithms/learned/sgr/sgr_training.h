// Trains SGR's layer, under a linear head that is then thrown away. The global task tells barely
// detectable block models from random graphs; the local one predicts ring clustering.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_TRAINING_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_TRAINING_H_

#include <cstdint>

#include "algorithms/learned/layers.h"
#include "algorithms/spectral/signature_options.h"

namespace snapgraph {

// A row for each graph.
struct SgrExamples {
  Dense inputs;  // SgrInput() of each point.
  Dense labels;  // 1 for a block model and else 0; then the five ring clustering coefficients.
};

absl::StatusOr<SgrExamples> GenerateSgrExamples(size_t count, uint64_t seed,
                                                const WorkContext& context);

struct SgrNetwork {
  SgrNetwork(Eigen::Index inputs, Eigen::Index outputs, Random& random);

  // Sets the gradients, and returns the mean loss: the logistic loss of the first label for the
  // global task, half the mean squared error of the others for the local one, or their sum.
  double Backpropagate(const DenseIn& inputs, const DenseIn& labels, Descriptor variant);

  Parameter weights;
  Parameter bias;
  Parameter head;
  Parameter head_bias;
};

struct SgrLayer {
  Dense weights;          // A row for each output, with its bias last.
  double first_loss = 0;  // On the last tenth of the examples, which is held out.
  double last_loss = 0;
};

// For one of kSgrVariants, from at least 100 examples.
SgrLayer TrainSgr(SgrExamples examples, Descriptor variant, int epochs, uint64_t seed);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_SGR_SGR_TRAINING_H_
