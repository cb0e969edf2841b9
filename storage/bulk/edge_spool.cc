#include "storage/bulk/edge_spool.h"

namespace snapgraph {

absl::Status EdgeSpool::CloseBlock() {
  SG_RETURN_IF_ERROR(file_.Append(std::as_bytes(std::span(open_.ends))));
  SG_RETURN_IF_ERROR(file_.Append(std::as_bytes(std::span(open_.values))));
  has_values_.push_back(!open_.values.empty());
  open_.ends.clear();
  open_.values.clear();
  return absl::OkStatus();
}

absl::Status EdgeSpool::Replay(absl::FunctionRef<absl::Status(Block&)> visit) const {
  Block block;
  uint64_t offset = 0;
  for (const bool has_values : has_values_) {
    block.ends.resize(kBlockEdges);
    block.values.resize(has_values ? kBlockEdges : 0);
    for (const auto part : {std::as_writable_bytes(std::span(block.ends)),
                            std::as_writable_bytes(std::span(block.values))}) {
      SG_RETURN_IF_ERROR(file_.Read(offset, part));
      offset += part.size();
    }
    SG_RETURN_IF_ERROR(visit(block));
  }
  block = open_;
  return visit(block);
}

void EdgeSpool::Clear() {
  file_.Clear();
  has_values_.clear();
  open_ = {};
}

}  // namespace snapgraph
