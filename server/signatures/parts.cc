#include "server/signatures/parts.h"

#include <algorithm>
#include <deque>

#include "absl/container/flat_hash_map.h"
#include "server/graphs/node_lookup.h"
#include "server/signatures/inline_data.h"

namespace snapgraph {
namespace {

constexpr size_t kMaxPartNodes = 1'000'000;

// One part, cut out of its graph. Its nodes are numbered by key hash, so that ids do not matter.
class Subgraph {
 public:
  Subgraph(const Snapshot& snapshot, MemoryReservation& memory, const Cancellation& cancellation)
      : snapshot_(snapshot), memory_(memory), cancellation_(cancellation) {}

  absl::Status CutOut(std::span<const std::string_view> keys, uint32_t hops) {
    Reader reader(snapshot_, WalkDirection::kBoth);
    SG_RETURN_IF_ERROR(CheckRange("the number of a part's nodes", keys.size(), 1, kMaxPartNodes));
    SG_ASSIGN_OR_RETURN(const auto ids, FindKeys(keys, reader, cancellation_));
    for (size_t i = 0; i < ids.size(); ++i) {
      if (!ids[i]) return NoSuchNode(snapshot_.record, keys[i]);
      SG_RETURN_IF_ERROR(Add(*ids[i]));
    }
    for (size_t next = 0; hops > 0; --hops) {
      for (const size_t end = nodes_.size(); next < end; ++next) {
        SG_ASSIGN_OR_RETURN(const Row row, RowOf(nodes_[next], reader));
        for (const NodeId neighbor : row.neighbors) SG_RETURN_IF_ERROR(Add(neighbor));
      }
    }
    std::ranges::sort(nodes_, {}, [&](NodeId id) { return reader.node(id).key_hash; });
    for (NodeId number = 0; number < nodes_.size(); ++number) numbers_[nodes_[number]] = number;
    for (NodeId number = 0; number < nodes_.size(); ++number) {
      SG_ASSIGN_OR_RETURN(const Row row, RowOf(nodes_[number], reader));
      SG_RETURN_IF_ERROR(AddEdges(number, row));
    }
    return absl::OkStatus();
  }

  InlineGraph view() const { return {nodes_.size(), sources_, targets_, weights_}; }

 private:
  absl::StatusOr<Row> RowOf(NodeId id, Reader& reader) const {
    SG_RETURN_IF_ERROR(cancellation_.Check());
    Row row;
    SG_RETURN_IF_ERROR(reader.ReadRows({&id, 1}, {&row, 1}));
    return row;
  }

  absl::Status Add(NodeId id) {
    if (!numbers_.try_emplace(id).second) return absl::OkStatus();
    nodes_.push_back(id);
    if (nodes_.size() <= kMaxPartNodes) return memory_.GrowBy(32);
    return Error(absl::StatusCode::kResourceExhausted,
                 "a part has over %d nodes; take fewer hops, or describe the whole graph",
                 kMaxPartNodes);
  }

  absl::Status AddEdges(NodeId source, const Row& row) {
    const size_t before = sources_.size();
    const auto add = [&](NodeId target, float weight) {
      if (target < source || weight == 0) return;
      sources_.push_back(source);
      targets_.push_back(target);
      weights_.push_back(weight);
    };
    if (row.neighbors.size() > 8 * nodes_.size()) {  // A hub in a small part.
      for (NodeId target = source; target < nodes_.size(); ++target)
        add(target, row.Find(nodes_[target]).weight);
    } else {
      for (size_t i = 0; i < row.neighbors.size(); ++i) {
        if (const auto found = numbers_.find(row.neighbors[i]); found != numbers_.end())
          add(found->second, row.weight(i));
      }
    }
    return memory_.GrowBy(24 * (sources_.size() - before));
  }

  const Snapshot& snapshot_;
  MemoryReservation& memory_;
  const Cancellation& cancellation_;
  std::vector<NodeId> nodes_;
  absl::flat_hash_map<NodeId, NodeId> numbers_;
  std::vector<NodeId> sources_;
  std::vector<NodeId> targets_;
  std::vector<float> weights_;
};

}  // namespace

absl::StatusOr<GraphParts> GraphParts::Prepare(Engine& engine, std::string_view graph,
                                               uint32_t hops) {
  SG_RETURN_IF_ERROR(CheckRange("hops", hops, 0, 10));
  SG_ASSIGN_OR_RETURN(std::shared_ptr<const Snapshot> snapshot, engine.store().Pin(graph));
  return GraphParts(engine, std::move(snapshot), hops);
}

absl::StatusOr<std::vector<Signature>> GraphParts::Describe(
    std::span<const std::vector<std::string_view>> parts, size_t first_number,
    const SignatureOptions& options, const Cancellation& cancellation) const {
  constexpr uint64_t kRunBytes = uint64_t{16} << 20;
  MemoryReservation memory(&engine_->work_memory());
  std::deque<Subgraph> subgraphs;
  std::vector<InlineGraph> views;
  while (views.size() < parts.size() && memory.bytes() < kRunBytes) {
    Subgraph& subgraph = subgraphs.emplace_back(*snapshot_, memory, cancellation);
    SG_RETURN_IF_ERROR(subgraph.CutOut(parts[views.size()], hops_));
    views.push_back(subgraph.view());
  }
  return DescribeInline(*engine_, views, first_number, options, cancellation);
}

}  // namespace snapgraph
