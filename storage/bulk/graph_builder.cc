#include "storage/bulk/graph_builder.h"

#include <algorithm>
#include <future>
#include <limits>
#include <numeric>
#include <string>
#include <utility>

#include "storage/bulk/row_loader.h"
#include "storage/commit/edge_change.h"
#include "storage/kv/bytes.h"
#include "storage/nodes/node_blocks.h"

namespace snapgraph {
namespace {

// Calls emit(source, target, value) once for each pair. A pair's weights arrive sorted, so their
// sum rounds alike for every order of the input.
template <class Emit>
absl::Status MergeRepeats(ArcSorter& sorter, Duplicates duplicates,
                          const Cancellation& cancellation, Emit emit) {
  Arc pair;
  std::optional<EdgeStamp> stamp;
  double weight = 0;    // 0 before the first pair.
  double mirrored = 0;  // The sum of the negative weights, without their sign.
  const auto flush = [&] {
    weight = std::max(weight, std::exchange(mirrored, 0));
    if (weight == 0) return absl::OkStatus();
    if (weight > std::numeric_limits<float>::max()) {
      return InvalidArgument(
          "a repeated edge's weights sum to %g, more than a float32 holds; scale "
          "the weights down",
          weight);
    }
    return emit(pair.source, pair.target,
                {static_cast<float>(std::exchange(weight, 0)),
                 std::exchange(stamp, {}).value_or(EdgeStamp())});
  };
  SG_RETURN_IF_ERROR(sorter.Drain([&](std::span<const Arc> arcs) {
    for (const Arc& arc : arcs) {
      if (arc.source != pair.source || arc.target != pair.target) SG_RETURN_IF_ERROR(flush());
      pair = arc;
      if (arc.is_stamp()) stamp = arc.stamp().MergedWith(stamp.value_or(arc.stamp()));
      const double own = arc.weight();
      if (own < 0) {
        mirrored -= own;
      } else {
        weight = duplicates == Duplicates::kMax ? std::max(weight, own) : weight + own;
      }
    }
    return cancellation.Check();
  }));
  return flush();
}

}  // namespace

GraphBuilder::GraphBuilder(Database& database, const GraphRecord& record, Duplicates duplicates,
                           size_t sort_bytes)
    : database_(database),
      duplicates_(duplicates),
      sort_bytes_(sort_bytes),
      result_{record, NodeTable(record.directed), {}},
      keys_(database.NewScratchPath()),
      edges_(database.NewScratchPath()),
      blocks_(database.NewLoader(Family::kNodes)),
      out_arcs_(result_.record.directed ? sort_bytes / 2 : sort_bytes, database.NewScratchPath()),
      in_arcs_(result_.record.directed ? sort_bytes / 2 : 0, database.NewScratchPath()) {}

uint64_t GraphBuilder::Memory(uint64_t new_edges, uint64_t new_nodes) const {
  constexpr uint64_t kBufferBytes = uint64_t{3} << 20;
  // While the nodes are ordered. A timed hub's row, which is sorted whole, may name every node.
  const bool timed = result_.record.timed;
  const uint64_t node_bytes = timed ? 170 : 96;
  const uint64_t arc_bytes = (timed ? 4 : 2) * sizeof(Arc) * (result_.counts.rows + new_edges);
  const uint64_t sorting = std::min<uint64_t>(sort_bytes_, ArcSorter::kGrowth * arc_bytes);
  return sorting + sorting / ArcSorter::kGrowth + kBufferBytes + node_bytes * (nodes() + new_nodes);
}

absl::Status GraphBuilder::Add(std::span<const KeyedEdge> edges) {
  // Lists are often sorted by source, and a key that comes again need not be looked up again.
  const auto repeats = [&](size_t i) { return i > 0 && edges[i].source == edges[i - 1].source; };
  digests_.resize(2 * edges.size());
  for (size_t i = 0; i < edges.size(); ++i) {
    digests_[2 * i] = repeats(i) ? digests_[2 * i - 2]
                                 : KeyDigest::Of(edges[i].source, result_.record.generation);
    digests_[2 * i + 1] = KeyDigest::Of(edges[i].target, result_.record.generation);
  }
  result_.counts.rows += edges.size();
  constexpr size_t kLookahead = 16;
  NodeId source = 0;
  for (size_t i = 0; i < edges.size(); ++i) {
    for (size_t k = 2 * i + kLookahead; k < std::min(2 * i + kLookahead + 2, digests_.size()); ++k)
      numbers_.Prefetch(digests_[k]);
    const KeyedEdge& edge = edges[i];
    if (i == 0 || digests_[2 * i] != digests_[2 * i - 2]) {
      SG_ASSIGN_OR_RETURN(source, Intern(edge.source, digests_[2 * i]));
    }
    SG_ASSIGN_OR_RETURN(const NodeId target, Intern(edge.target, digests_[2 * i + 1]));
    if (edge.weight == 0) {
      ++result_.counts.zero_weights;
      continue;
    }
    latest_time_ = std::max(latest_time_.value_or(edge.stamp.time()), edge.stamp.time());
    near_edges_ += CommunityOrder::AreNear(source, target) ? 1 : 0;
    SG_RETURN_IF_ERROR(edges_.Add({source, target}, {edge.weight, edge.stamp}));
  }
  return absl::OkStatus();
}

absl::Status GraphBuilder::AddNodes(std::span<const KeyedNode> nodes) {
  for (const auto& [key, hidden] : nodes) {
    SG_ASSIGN_OR_RETURN(const NodeId number,
                        Intern(key, KeyDigest::Of(key, result_.record.generation)));
    if (hidden) hidden_[number] = true;
  }
  return absl::OkStatus();
}

inline absl::StatusOr<NodeId> GraphBuilder::Intern(std::string_view key, const KeyDigest& digest) {
  GraphRecord& record = result_.record;
  const NodeId number = numbers_.NumberOf(digest);
  if (number < record.nodes) return number;
  SG_RETURN_IF_ERROR(CheckRoomForNode(record));
  record.ids = ++record.nodes;
  hidden_.push_back(false);
  if (!latest_time_) ++nodes_ahead_;
  SG_RETURN_IF_ERROR(keys_.Add(key));
  return number;
}

// The id for each number.
absl::StatusOr<std::vector<NodeId>> GraphBuilder::ChooseIds(
    const Cancellation& cancellation) const {
  constexpr uint64_t kLeastOrdered = 32768;  // A smaller graph fits in any cache.
  std::vector<NodeId> ids;
  // Who lists all nodes ahead of the edges, as a matrix does, may count on their order.
  if (nodes() >= kLeastOrdered && nodes() > nodes_ahead_ && near_edges_ < result_.counts.rows / 2) {
    CommunityOrder order(nodes());
    SG_RETURN_IF_ERROR(edges_.Replay([&](const EdgeSpool::Block& block) {
      order.Add(block.ends);
      return cancellation.Check();
    }));
    SG_ASSIGN_OR_RETURN(ids, order.Finish(cancellation));
  }
  if (!ids.empty()) return ids;
  ids.resize(nodes());
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

// The gaps within a community are random, so only weights and times would compress. A push reads
// few rows of a dense graph, which as it came would take much more room in LZ4.
Packing GraphBuilder::ChoosePacking(bool is_reordered) const {
  constexpr uint64_t kDenseEdges = 20;  // For each node.
  if (is_reordered) return edges_.has_values() ? Packing::kUsual : Packing::kNone;
  return result_.counts.rows > kDenseEdges * nodes() ? Packing::kTight : Packing::kUsual;
}

// Writes the index and the blocks of keys, and enters the nodes in the table.
absl::Status GraphBuilder::WriteKeys(std::span<const NodeId> ids, std::vector<IndexedKey> index,
                                     const Cancellation& cancellation) {
  GraphRecord& record = result_.record;
  for (IndexedKey& key : index) key.id = ids[key.id];
  SG_RETURN_IF_ERROR(WriteKeyIndex(database_, record, std::exchange(index, {}), cancellation));
  std::string block;
  SG_RETURN_IF_ERROR(keys_.Replay(ids, [&](NodeId id, std::string_view key) -> absl::Status {
    const KindId kind = record.KindOfKey(key);
    if (kind != 0) ++record.kinds[kind - 1].nodes;
    result_.nodes.Occupy(id, HashKey(key), kind);
    AppendText(key, block);
    if ((id + 1) % kBlockNodes != 0 && id + 1 < ids.size()) return absl::OkStatus();
    SG_RETURN_IF_ERROR(cancellation.Check());
    return blocks_->Add(BlockKey(record.generation, BlockKind::kKeys, id / kBlockNodes),
                        std::exchange(block, {}));
  }));
  for (size_t number = 0; number < ids.size(); ++number) {
    if (!hidden_[number]) continue;
    result_.nodes.SetHidden(ids[number], true);
    ++record.hidden;
  }
  return absl::OkStatus();
}

inline absl::Status GraphBuilder::AddArcs(ArcSorter& sorter, NodeId source, NodeId target,
                                          EdgeValue value) const {
  if (result_.record.timed) {
    SG_RETURN_IF_ERROR(sorter.Add(Arc::Of(source, target, value.stamp, value.weight == 1)));
    if (value.weight == 1) return absl::OkStatus();
  }
  return sorter.Add(Arc::Of(source, target, value.weight));
}

absl::Status GraphBuilder::SortEdges(std::span<const NodeId> ids,
                                     const Cancellation& cancellation) {
  SG_RETURN_IF_ERROR(edges_.Replay([&](EdgeSpool::Block& block) -> absl::Status {
    SG_RETURN_IF_ERROR(cancellation.Check());
    SG_RETURN_IF_ERROR(database_.CheckSpace());
    for (auto& ends : block.ends) ends = {ids[ends[0]], ids[ends[1]]};
    for (size_t i = 0; i < block.ends.size(); ++i) {
      const auto [source, target] = block.ends[i];
      EdgeValue value = block.value(i);
      SG_RETURN_IF_ERROR(AddArcs(out_arcs_, source, target, value));
      if (result_.record.directed) {
        SG_RETURN_IF_ERROR(AddArcs(in_arcs_, target, source, value));
      } else if (source != target) {
        // The sign tells MergeRepeats() that the pair was listed the other way.
        if (duplicates_ == Duplicates::kSumEachWay) value.weight = -value.weight;
        SG_RETURN_IF_ERROR(AddArcs(out_arcs_, target, source, value));
      }
    }
    return absl::OkStatus();
  }));
  edges_.Clear();
  return absl::OkStatus();
}

absl::Status GraphBuilder::WriteRows(Direction direction, Packing packing,
                                     const Cancellation& cancellation) {
  GraphRecord& record = result_.record;
  RowLoader edges(database_, record, result_.nodes, direction, packing);
  RowLoader dismissals(database_, record, result_.nodes, Direction::kDismissed, packing);
  const EventSet negative = record.event_types.negative();
  const auto emit = [&](NodeId source, NodeId target, EdgeValue value) {
    const bool is_counted = direction == Direction::kOut && (record.directed || source <= target);
    if ((value.stamp.events() & negative) != 0) {
      record.dismissals += is_counted ? 1 : 0;
      return dismissals.Add(source, target, {1, value.stamp});
    }
    if (is_counted) {
      record.weighted_edges += value.weight != 1 ? 1 : 0;
      ++record.edges;
      result_.counts.self_loops += source == target ? 1 : 0;
    }
    return edges.Add(source, target, value);
  };
  SG_RETURN_IF_ERROR(MergeRepeats(direction == Direction::kOut ? out_arcs_ : in_arcs_, duplicates_,
                                  cancellation, emit));
  SG_RETURN_IF_ERROR(edges.Finish());
  return dismissals.Finish();
}

absl::Status GraphBuilder::WriteBlocks(BlockKind kind,
                                       std::string (*encode)(const NodeTable&, uint32_t)) {
  for (uint32_t block = 0; block * kBlockNodes < result_.record.nodes; ++block)
    SG_RETURN_IF_ERROR(blocks_->Add(BlockKey(result_.record.generation, kind, block),
                                    encode(result_.nodes, block)));
  return absl::OkStatus();
}

absl::StatusOr<GraphBuilder::Result> GraphBuilder::Finish(const Cancellation& cancellation) {
  GraphRecord& record = result_.record;
  SG_RETURN_IF_ERROR(CheckEventTypes(record));
  if (record.timed) {
    record.latest_time = latest_time_.value_or(0);
    result_.nodes.SetHeatEpoch(record.heat_epoch());
  }
  record.index_buckets = IndexBucketsFor(record.nodes);
  std::vector<IndexedKey> index = numbers_.TakeSorted();
  SG_ASSIGN_OR_RETURN(const std::vector<NodeId> ids, ChooseIds(cancellation));
  const Packing packing = ChoosePacking(/*is_reordered=*/!std::ranges::is_sorted(ids));
  std::future<absl::Status> keys = std::async(
      std::launch::async, [&] { return WriteKeys(ids, std::move(index), cancellation); });
  SG_RETURN_IF_ERROR(SortEdges(ids, cancellation));
  SG_RETURN_IF_ERROR(keys.get());

  SG_RETURN_IF_ERROR(WriteRows(Direction::kOut, packing, cancellation));
  SG_RETURN_IF_ERROR(WriteRows(Direction::kIn, packing, cancellation));
  SG_RETURN_IF_ERROR(WriteBlocks(BlockKind::kDegrees, EncodeDegreeBlock));
  if (record.timed) SG_RETURN_IF_ERROR(WriteBlocks(BlockKind::kHeat, EncodeHeatBlock));
  SG_RETURN_IF_ERROR(blocks_->Finish());

  ImportCounts& counts = result_.counts;
  counts.repeats = counts.rows - counts.zero_weights - record.edges - record.dismissals;
  return std::move(result_);
}

}  // namespace snapgraph
