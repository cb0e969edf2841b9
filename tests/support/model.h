#ifndef SNAPGRAPH_TESTS_SUPPORT_MODEL_H_
#define SNAPGRAPH_TESTS_SUPPORT_MODEL_H_

#include <cstddef>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "storage/store.h"

namespace snapgraph {

// What a graph should hold, in the plainest form. Its kinds are "a" and "b".
struct Model {
  bool operator==(const Model&) const = default;

  // Reads a snapshot by every path: keys, cached rows and stored chunks, in both directions. It
  // throws if they disagree.
  static Model Of(const Snapshot& snapshot);

  void Apply(const Batch& batch);

  // As a replace does with the old graph's hidden keys.
  void Hide(const std::set<std::string>& keys);

  // An import of the model's nodes and edges, which is not yet committed.
  absl::StatusOr<std::unique_ptr<GraphImport>> Load(Store& store, const std::string& name) const;

  // Replaces the graph `name` with the model's nodes and edges, in one revision.
  absl::StatusOr<ImportResult> Import(Store& store, const std::string& name) const;

  bool directed = false;
  std::map<std::string, std::map<std::string, float>> rows;
  std::set<std::string> hidden;
};

void PrintTo(const Model& model, std::ostream* out);

// One of 5,000 keys, of either kind or none, whose text lives forever.
std::string_view ModelKey(size_t number);

// Every kind of mutation, among the first `keys` keys. With `hubs`, it also grows and shrinks rows
// past the size of a chunk.
Batch RandomBatch(std::mt19937& random, size_t keys, bool hubs = false);

absl::StatusOr<Receipt> WriteOne(Store& store, std::string_view graph, const Batch& batch);

}  // namespace snapgraph

#endif  // SNAPGRAPH_TESTS_SUPPORT_MODEL_H_
