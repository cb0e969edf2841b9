// The parts that the neural methods are made of.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_LAYERS_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_LAYERS_H_

#include <cstdint>

#include "algorithms/learned/matrices.h"
#include "algorithms/learned/random.h"

namespace snapgraph {

// Weights, with the loss's gradient and the moments of Adam (Kingma and Ba, 2015).
struct Parameter {
  // Uniformly random, with this standard deviation.
  Parameter(Eigen::Index rows, Eigen::Index columns, double deviation, Random& random);

  // One step of Adam down `gradient`.
  void Descend(double rate);

  Dense value;
  Dense gradient;
  Dense mean;
  Dense square;
  int64_t steps = 0;
};

// The scaled exponential linear unit (Klambauer, Unterthiner, Mayr and Hochreiter, 2017).
inline constexpr double kSeluScale = 1.0507009873554805;
inline constexpr double kSeluDepth = 1.7580993408473766;  // Its limit is the negative of this.
void ApplySelu(Dense& values);

// Takes a gradient back through the units that gave `outputs`.
void BackThroughSelu(const Dense& outputs, Dense& gradient);

// Replaces each row by its softmax.
void ApplySoftmax(DenseOut logits);

// The error for a training whose numbers have overflowed.
absl::Status Diverged();

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_LAYERS_H_
