// Scores and vectors for a pair of nodes, from the nodes' vectors, which have one length. The
// operators are those of node2vec (Grover and Leskovec, 2016) and VERSE (Tsitsulin et al., 2018).

#ifndef SNAPGRAPH_ALGORITHMS_EMBEDDING_LINKS_H_
#define SNAPGRAPH_ALGORITHMS_EMBEDDING_LINKS_H_

#include <span>
#include <vector>

namespace snapgraph {

// Entry by entry, except kConcatenate.
enum class EdgeOperator {
  kAverage,      // (a + b) / 2
  kConcatenate,  // a, then b
  kHadamard,     // a * b
  kL1,           // |a - b|
  kL2,           // (a - b)^2
};

// Summed in order, in double.
double Dot(std::span<const float> a, std::span<const float> b);

struct LinkScores {
  static LinkScores Of(double dot, double a_squared_length, double b_squared_length);

  double dot = 0;
  double cosine = 0;  // 0 if either vector is zero.
};

std::vector<float> EdgeVector(std::span<const float> a, std::span<const float> b, EdgeOperator op);

// Scales to length 1. A zero vector stays zero.
void Normalize(std::span<float> vector);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_EMBEDDING_LINKS_H_
