#include "server/similar/model_index.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "storage/kv/bytes.h"
#include "storage/rows/reader.h"

namespace snapgraph {

absl::StatusOr<std::shared_ptr<const ModelIndex>> ModelIndex::Of(Engine& engine,
                                                                 const ModelView& model,
                                                                 const Cancellation& cancellation) {
  const auto load = [&]() -> absl::StatusOr<IdleCache::Value> {
    const ModelInfo& info = model.info();
    MemoryReservation memory(&engine.memory());
    SG_RETURN_IF_ERROR(
        memory.GrowTo(HnswIndex::BytesFor(info.index_places, info.dim) +
                      (sizeof(Node) + 24) * std::max(info.index_places, model.graph().nodes)));
    std::shared_ptr<ModelIndex> index(new ModelIndex(std::move(memory), info));
    SG_RETURN_IF_ERROR(index->Load(model, cancellation));
    return index;
  };
  // A replace gives the nodes other ids.
  const GraphRecord& graph = model.graph();
  SG_ASSIGN_OR_RETURN(
      const IdleCache::Value index,
      engine.model_indexes().Get(model.column(), graph.import_revision, load, cancellation));
  return std::static_pointer_cast<const ModelIndex>(index);
}

absl::Status ModelIndex::Load(const ModelView& model, const Cancellation& cancellation) {
  // Looking each key up would read the store a second time.
  const NodeTable& table = model.snapshot()->nodes;
  absl::flat_hash_map<uint64_t, NodeId> ids;
  ids.reserve(model.graph().nodes);
  for (NodeId id = 0; id < table.size(); ++id) {
    if (!table.vacant(id)) ids.emplace(table.info(id).key_hash, id);
  }
  return model.ScanWithIndex(
      [&](std::string_view key, std::span<const float> row, std::span<const uint32_t> rest) {
        const auto found = ids.find(HashKey(key));
        if (found == ids.end() || rest.size() == 1)
          return cancellation.Check();  // A stray, or a zero vector.
        if (!index_.Add(rest[0], row.first(model.info().dim), rest.subspan(1)))
          return Damaged("a model's index does not decode");
        nodes_[rest[0]] = {found->second, true, found->first};
        return cancellation.Check();
      });
}

absl::StatusOr<std::vector<NearestNodes>> ModelIndex::Find(const ModelView& model,
                                                           const NearestQuery& query,
                                                           WorkerPool& pool) const {
  std::vector<NearestNodes> answers;
  SG_ASSIGN_OR_RETURN(const NodeVectors vectors, LookUpQueries(model, query, answers));
  const NodeTable& table = model.snapshot()->nodes;
  std::vector<std::vector<ScoredNode>> found(answers.size());
  SG_RETURN_IF_ERROR(
      query.memory.GrowBy(answers.size() * (2 * query.top + 8) * sizeof(ScoredNode)));
  SG_RETURN_IF_ERROR(pool.ParallelFor(answers.size(), [&](size_t i) -> absl::Status {
    if (!answers[i].found || IsZero(vectors[i])) return absl::OkStatus();
    const auto use = [&, own = HashKey(query.keys[i])](uint32_t place) {
      const auto& [id, is_present, key_hash] = nodes_[place];
      if (!is_present || id >= table.size() || table.vacant(id) ||
          table.info(id).key_hash != key_hash)
        return HnswIndex::Use::kNone;
      return key_hash == own || table.hidden(id) || !query.filter.Matches(id)
                 ? HnswIndex::Use::kPassThrough
                 : HnswIndex::Use::kResult;
    };
    SG_ASSIGN_OR_RETURN(std::vector<ScoredNode> best,
                        index_.Search(vectors[i], query.candidates + 8, use, query.cancellation));
    for (ScoredNode& node : best) node.node = nodes_[node.node].id;
    KeepBestByHash(best, 2 * query.top + 8, [&](NodeId id) { return table.info(id).key_hash; });
    found[i].assign(best.begin(), best.end());
    return absl::OkStatus();
  }));

  Reader reader(*model.snapshot());
  for (size_t i = 0; i < answers.size(); ++i) {
    SG_ASSIGN_OR_RETURN(std::vector<NamedNode> named,
                        NameBest(found[i], std::max<size_t>(found[i].size(), 1), reader,
                                 query.memory, query.cancellation));
    // A node that was erased and added again has its key and perhaps its id, but no vector.
    bool met_stale = false;
    for (NamedNode& node : named) {
      if (answers[i].best.size() == query.top) break;
      bool has_vector = false;
      SG_RETURN_IF_ERROR(model.Get(std::array{std::string_view(node.key)},
                                   [&](size_t, auto) { has_vector = true; }));
      if (has_vector) answers[i].best.push_back(std::move(node));
      met_stale |= !has_vector;
    }
    if (!met_stale || answers[i].best.size() == query.top) continue;
    NearestQuery alone = query;
    alone.keys = query.keys.subspan(i, 1);
    SG_ASSIGN_OR_RETURN(std::vector<NearestNodes> scanned, ScanForNearest(model, alone));
    answers[i] = std::move(scanned[0]);
  }
  return answers;
}

}  // namespace snapgraph
