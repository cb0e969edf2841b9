#ifndef SNAPGRAPH_ALGORITHMS_LEARNED_DMON_FEATURE_MATRIX_H_
#define SNAPGRAPH_ALGORITHMS_LEARNED_DMON_FEATURE_MATRIX_H_

#include <vector>

#include "algorithms/learned/dmon/dmon.h"
#include "algorithms/learned/matrices.h"

namespace snapgraph {

// A column for each index that tells nodes apart, free of its unit, its offset and its outliers.
//
// One that most nodes have is measured from its median, and is 0 for nodes without any feature.
// Each is then divided by the size that nine in ten of its entries stay within, zeroes aside, and
// cut off at 3. So sparse ones of 0 and 1 stay as they are.
Sparse FeatureMatrix(size_t nodes, std::vector<Feature> features);

}  // namespace snapgraph

#endif  // SNAPGRAPH_ALGORITHMS_LEARNED_DMON_FEATURE_MATRIX_H_
