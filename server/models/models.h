// Trained models, as they lie in their graph's columns. A node's row is its vector, and for DMoN
// then its soft assignment, as float32; or for Leiden its community, as a uint32. With an index,
// the node's place in it and its HnswLinks follow.

#ifndef SNAPGRAPH_SERVER_MODELS_MODELS_H_
#define SNAPGRAPH_SERVER_MODELS_MODELS_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/learned/node_vectors.h"
#include "storage/store.h"

namespace snapgraph {

struct ModelInfo {
  std::string Encode() const;  // All but the last four, which the column has.
  static absl::StatusOr<ModelInfo> Of(const NodeColumn& column);

  bool is_partition() const { return method == "leiden"; }
  size_t row_floats() const { return is_partition() ? 1 : dim + clusters; }

  std::string method;
  uint64_t revision = 0;  // The graph's structure_revision when it was trained.
  uint64_t dim = 0;
  uint64_t clusters = 0;
  std::map<std::string, std::string> parameters;
  std::map<std::string, double> metrics;
  std::vector<double> state;  // What the method needs to go on.
  uint64_t index_places = 0;  // 0 without an index.
  uint64_t vectors_id = 0;    // Adding an index keeps it. 0 in a new model draws a new one.
  int64_t time = 0;
  std::string name;
  uint64_t nodes = 0;
  uint64_t id = 0;
};

// One model, with one revision of its graph. Thread-safe.
class ModelView {
 public:
  // It does not block.
  static absl::StatusOr<ModelView> Pin(const Store& store, std::string_view graph,
                                       std::string_view name);

  const GraphRecord& graph() const { return snapshot()->record; }
  const ModelInfo& info() const { return info_; }
  const std::shared_ptr<const Snapshot>& snapshot() const { return view_.snapshot; }

  const std::shared_ptr<const NodeColumn>& column() const { return view_.column; }

  // As ColumnView's. A row is valid during the call.
  absl::Status Get(std::span<const std::string_view> keys,
                   absl::FunctionRef<void(size_t, std::span<const float>)> visit) const;
  absl::Status Scan(
      absl::FunctionRef<absl::Status(std::string_view, std::span<const float>)> visit) const;

  // The same, with what follows each row.
  using IndexVisitor = absl::FunctionRef<absl::Status(std::string_view, std::span<const float>,
                                                      std::span<const uint32_t>)>;
  absl::Status ScanWithIndex(IndexVisitor visit) const;

  // INVALID_ARGUMENT for a partition.
  absl::Status CheckHasVectors() const;

  // Reads a whole column, as a model unless it holds the features. It is a Backups::ColumnCheck.
  static absl::Status CheckColumn(const ColumnView& view);

  // NOT_FOUND, for a node of the graph that the model lacks.
  absl::Status NewerThanModel(std::string_view key) const;

 private:
  ModelView(ColumnView view, ModelInfo info) : view_(std::move(view)), info_(std::move(info)) {}

  absl::Status Decode(std::string_view bytes, std::vector<float>& row) const;

  ColumnView view_;
  ModelInfo info_;
};

absl::StatusOr<std::vector<ModelInfo>> ListModels(const Store& store, std::string_view graph);

// Returns the model as it was.
absl::StatusOr<ModelInfo> DropModel(Store& store, std::string_view graph, std::string_view name);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_MODELS_MODELS_H_
