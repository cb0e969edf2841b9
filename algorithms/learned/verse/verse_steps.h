// One step down each of VERSE's two losses. In the first order, `contexts` is `vectors` itself.

#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_VERSE_STEPS_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_VERSE_STEPS_H_

#include <span>

#include "algorithms/learned/matrices.h"

namespace snapgraph {

inline constexpr int64_t kMaxNegatives = 64;

// Noise-contrastive estimation. Each sample is a node u, a similar node v and `negatives` random
// ones w. It takes one step down -ln s(u.v - ln n) - sum of ln s(ln(n / negatives) - u.w), where s
// is the logistic function. Calls may overlap, and then lose a few updates (Hogwild).
void DescendNce(NodeVectors& vectors, NodeVectors& contexts, std::span<const NodeId> samples,
                size_t negatives, float rate);

// Adds the gradients of the cross-entropy between `targets`, a distribution for each of these
// vectors, and their softmax over all contexts.
absl::Status AddSoftmaxGradients(const DenseIn& vectors, const DenseIn& contexts,
                                 const Dense& targets, DenseOut vector_gradient,
                                 DenseOut context_gradient, const WorkContext& context);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_VERSE_VERSE_STEPS_H_
