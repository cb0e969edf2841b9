#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_DMON_DMON_NETWORK_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_DMON_DMON_NETWORK_H_

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "algorithms/learned/dmon/dmon.h"
#include "algorithms/learned/layers.h"

namespace snapgraph {

// H = selu(N X W + X W diag(s) + b) and C = softmax(H U + c), for the features X and the normalized
// adjacency N. The loss is collapse * (sqrt(k) / n * |sizes| - 1) less C's modularity. As in the
// authors' code, the skip connection shares W; weights of its own gave lower modularity.
class DmonNetwork {
 public:
  static constexpr Eigen::Index kPanel = 32;

  // Some of the hidden units. Panels meet only in the logits, so each is one thread's work, on
  // matrices narrow enough for its cache.
  struct Panel {
    Parameter input_weights;   // W
    Parameter skip_weights;    // s
    Parameter bias;            // b
    Parameter output_weights;  // U
    Dense projected;           // X W
    Dense hidden;              // H
    Eigen::Array<uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>
        dropout_mask;  // 1 for a unit that is kept.
    Dense logits;
  };

  // The graph and the features must outlive it.
  DmonNetwork(const CsrGraph& graph, const Sparse& features, const DmonOptions& options,
              Random& random);

  // C. With a seed, entries of H drop out. It leaves H, whole, in the panels.
  absl::StatusOr<Dense> Assign(std::optional<uint64_t> seed, const WorkContext& context);

  // Sets each parameter's gradient, and then hands it to `use`, which may change it and is called
  // from several threads. Returns the loss.
  absl::StatusOr<double> Backpropagate(uint64_t seed, const WorkContext& context,
                                       absl::FunctionRef<void(Parameter&)> use);

  std::vector<Panel> panels;
  Parameter output_bias;  // c

 private:
  void DrawDropoutMask(size_t index, uint64_t seed);
  Dense WithDropout(const Panel& panel, const Dense& values) const;
  double Loss(const Dense& assignments, Dense& gradient) const;

  const CsrGraph& graph_;
  const DmonOptions options_;
  const Sparse& features_;
  const Sparse features_transposed_;
  Sparse normalized_;
  Sparse adjacency_shares_;  // The adjacency and the degrees, over their sum.
  Eigen::RowVectorXd degree_shares_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_DMON_DMON_NETWORK_H_
