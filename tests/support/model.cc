#include "tests/support/model.h"

#include <algorithm>
#include <array>
#include <ostream>
#include <stdexcept>
#include <vector>

#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

using Type = Mutation::Type;
constexpr size_t kKeys = 5000;

void Require(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(what);
}

}  // namespace

Model Model::Of(const Snapshot& snapshot) {
  const NodeTable& nodes = snapshot.nodes;
  Reader reader(snapshot);
  std::vector<std::string> keys(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) keys[id] = Must(reader.Key(id));

  Model model{.directed = snapshot.record.directed};
  Model by_incoming = model;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    Require(keys[id].empty() == nodes.vacant(id), "only a vacant id lacks a key");
    if (nodes.vacant(id)) continue;
    Require(Must(reader.Find(keys[id])) == id, "the index finds each key");
    Require(nodes.kind(id) == snapshot.record.KindOfKey(keys[id]), "the kind follows the key");
    if (nodes.hidden(id)) model.hidden.insert(keys[id]);
    Row row;
    Must(reader.ReadRows({&id, 1}, {&row, 1}));
    auto& named = model.rows[keys[id]];
    for (size_t i = 0; i < row.neighbors.size(); ++i) named[keys[row.neighbors[i]]] = row.weight(i);

    by_incoming.rows[keys[id]];
    const RowId incoming{model.directed ? Direction::kIn : Direction::kOut, id};
    const DecodedRow edges = Must(ReadEdges(snapshot, incoming, 0, nodes.size() + 1));
    Require(edges.neighbors.size() == nodes.degree(id, Direction::kIn), "the in-degree is right");
    for (size_t i = 0; i < edges.neighbors.size(); ++i)
      by_incoming.rows[keys[edges.neighbors[i]]][keys[id]] = edges.value(i).weight;
  }
  Require(model.rows == by_incoming.rows, "both ends hold each edge");
  return model;
}

void Model::Apply(const Batch& batch) {
  for (const Mutation& mutation : batch.mutations) {
    const std::string node(mutation.node);
    const std::string target(mutation.target);
    const auto set = [&](float weight) {
      for (const auto& [from, to] : {std::pair(node, target), directed ? std::pair(node, target)
                                                                       : std::pair(target, node)}) {
        rows[to];
        rows[from][to] = weight;
        if (weight <= 0) rows[from].erase(to);
      }
    };
    const bool present = rows.contains(node) && rows[node].contains(target);
    switch (mutation.type) {
      case Type::kSetEdge:
        set(mutation.weight);
        break;
      case Type::kAddToEdge:
        if (present || mutation.weight > 0)
          set((present ? rows[node][target] : 0) + mutation.weight);
        break;
      case Type::kRemoveEdge:
        if (present) set(0);
        break;
      case Type::kHideNode:
        hidden.insert(node);
        [[fallthrough]];
      case Type::kAddNode:
        rows[node];
        break;
      case Type::kRemoveNode:
        rows.erase(node);
        for (auto& [key, row] : rows) row.erase(node);
        [[fallthrough]];
      case Type::kUnhideNode:
        hidden.erase(node);
        break;
      default:  // It has no times and no attributes.
        break;
    }
  }
}

void Model::Hide(const std::set<std::string>& keys) {
  for (const std::string& key : keys) Apply({{{Type::kHideNode, key}}});
}

absl::StatusOr<std::unique_ptr<GraphImport>> Model::Load(Store& store,
                                                         const std::string& name) const {
  SG_ASSIGN_OR_RETURN(auto import, store.BeginImport({.name = name,
                                                      .directed = directed,
                                                      .kinds = {"a", "b"},
                                                      .if_exists = IfExists::kForce}));
  for (const auto& [source, row] : rows) {
    SG_RETURN_IF_ERROR(import->AddNodes(std::array{KeyedNode{source, hidden.contains(source)}}));
    std::vector<KeyedEdge> edges;
    for (const auto& [target, weight] : row) edges.push_back({source, target, weight});
    SG_RETURN_IF_ERROR(import->Add(edges));
  }
  return import;
}

absl::StatusOr<ImportResult> Model::Import(Store& store, const std::string& name) const {
  SG_ASSIGN_OR_RETURN(const auto import, Load(store, name));
  return import->Commit(Cancellation());
}

void PrintTo(const Model& model, std::ostream* out) {
  size_t arcs = 0;
  for (const auto& [key, row] : model.rows) arcs += row.size();
  *out << model.rows.size() << " nodes, " << arcs << " arcs, " << model.hidden.size() << " hidden";
}

std::string_view ModelKey(size_t number) {
  static const std::vector<std::string> keys = [] {
    std::vector<std::string> all(kKeys);
    for (size_t i = 0; i < kKeys; ++i)
      all[i] = std::array{"a:", "b:", ""}[i % 3] + std::to_string(i);
    return all;
  }();
  return keys.at(number);
}

Batch RandomBatch(std::mt19937& random, size_t keys, bool hubs) {
  constexpr std::array kTypes = {
      Type::kSetEdge,    Type::kSetEdge,   Type::kSetEdge,   Type::kSetEdge,    Type::kSetEdge,
      Type::kAddToEdge,  Type::kAddToEdge, Type::kAddToEdge, Type::kRemoveEdge, Type::kAddNode,
      Type::kRemoveNode, Type::kHideNode,  Type::kUnhideNode};
  constexpr std::array kWeights = {1.0F, 1.0F, 1.0F, 0.0F, 0.3F, 2.0F};
  Batch batch;
  for (size_t i = 1 + random() % 12; i > 0; --i) {
    Mutation mutation{kTypes[random() % kTypes.size()], ModelKey(random() % keys)};
    if (mutation.is_edge()) {
      mutation.target = ModelKey(random() % keys);
      mutation.weight = kWeights[random() % kWeights.size()];
      if (mutation.type == Type::kAddToEdge && random() % 3 == 0) mutation.weight *= -1;
    }
    batch.mutations.push_back(mutation);
  }
  if (!hubs || random() % 4 != 0) return batch;

  const Type type = random() % 2 == 0 ? Type::kSetEdge : Type::kRemoveEdge;
  const std::string_view hub = ModelKey(random() % 2);
  const bool incoming = random() % 2 == 0;
  const float weight = kWeights[random() % kWeights.size()];
  for (size_t i = random() % (kKeys / 2), end = kKeys - random() % (kKeys / 4); i < end; ++i) {
    batch.mutations.push_back({type, incoming ? ModelKey(i) : hub, incoming ? hub : ModelKey(i),
                               i % 900 == 0 ? weight : 1});
  }
  std::ranges::shuffle(batch.mutations, random);
  return batch;
}

absl::StatusOr<Receipt> WriteOne(Store& store, std::string_view graph, const Batch& batch) {
  return store.Write(graph, std::array{&batch})[0];
}

}  // namespace snapgraph
