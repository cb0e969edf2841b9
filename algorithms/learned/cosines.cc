#include "algorithms/learned/cosines.h"

#include <algorithm>

#include "algorithms/learned/matrices.h"

namespace snapgraph {

Cosines::Cosines(const NodeVectors& queries) : queries_(queries.dim(), queries.nodes()) {
  AsDense(queries_) = AsDense(queries).transpose();
  auto columns = AsDense(queries_);
  for (auto query : columns.colwise()) query.normalize();
}

std::vector<float> Cosines::Of(NodeVectors& vectors, size_t count) const {
  auto all = AsDense(vectors);
  auto used = all.topRows(count);
  for (auto vector : used.rowwise()) vector.normalize();
  std::vector<float> cosines(count * queries_.dim());
  AddProduct(Eigen::Map<Dense>(cosines.data(), count, queries_.dim()), used, AsDense(queries_));
  for (float& cosine : cosines) cosine = std::clamp(cosine, -1.0F, 1.0F);
  return cosines;
}

}  // namespace snapgraph
