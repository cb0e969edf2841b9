// embed_bench EDGES STORE_DIRECTORY
//
// Times one thread over the same random seeds, three ways: SnapEmbed on the warm store, SnapEmbed
// on a flat CSR, and NetworKit's push for the same PageRank. A bare scatter of as many additions
// shows what the memory allows. Prints one JSON object.

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "algorithms/embedding/snap_embed.h"
#include "bench/networkit_peer.h"
#include "bench/plain_graph.h"
#include "bench/timing.h"
#include "storage/rows/reader.h"
#include "storage/rows/stored_rows.h"
#include "storage/store.h"

namespace snapgraph {
namespace {

constexpr size_t kSeeds = 1000;
constexpr size_t kRounds = 5;
constexpr double kLazyAlpha = 0.15;
constexpr PushOptions kPush{.alpha = 2 * kLazyAlpha / (1 + kLazyAlpha), .epsilon = 1e-5};

// Both pushes settle at most the true PageRank, and at most epsilon a neighbour less.
absl::Status CheckSamePageRank(const CsrGraph& graph, const PeerPush& peer, NodeId node) {
  PushScratch scratch;
  const Seed seed{node};
  SG_ASSIGN_OR_RETURN(const PushResult push,
                      ForwardPush(graph, {&seed, 1}, kPush, Cancellation(), scratch));
  std::vector<double> difference(graph.node_count());
  for (size_t i = 0; i < push.nodes.size(); ++i) {
    difference[push.nodes[i]] = ToProbability(push.settled[i]);
  }
  for (const auto& [id, score] : peer(node)) difference[id] -= score;
  for (NodeId id = 0; id < graph.node_count(); ++id) {
    if (std::abs(difference[id]) > kPush.epsilon * graph.node(id).degree) {
      return absl::InternalError("NetworKit computes another PageRank");
    }
  }
  return absl::OkStatus();
}

absl::Status TimeAllSeeds(absl::FunctionRef<absl::Status(size_t)> run, std::vector<double>& times) {
  return Time(
      [&] {
        for (size_t i = 0; i < kSeeds; ++i) SG_RETURN_IF_ERROR(run(i));
        return absl::OkStatus();
      },
      times);
}

// Adds to random words of as much memory as a push ranges over: 24 bytes a node in the node table,
// and 4 in its index. Appends the time that `count` of those take.
absl::Status TimeScatter(size_t nodes, uint64_t count, std::vector<double>& times) {
  const size_t words = nodes * 28 / sizeof(Mass);
  const auto memory = MakeZeroedArray<Mass>(words);
  std::fill_n(memory.get(), words, 1);
  std::mt19937_64 random(1);
  std::vector<uint32_t> targets(count);
  for (uint32_t& target : targets) target = static_cast<uint32_t>(random() % words);
  return Time(
      [&] {
        for (const uint32_t target : targets) ++memory[target];
        return memory[targets[0]] > 1 ? absl::OkStatus() : absl::InternalError("nothing was added");
      },
      times);
}

absl::Status Run(const std::string& path, const std::string& directory) {
  SG_ASSIGN_OR_RETURN(const auto store, Store::Open({.directory = directory}));
  SG_RETURN_IF_ERROR(ImportWithoutLoops(path, *store));
  SG_ASSIGN_OR_RETURN(const auto snapshot, store->Pin("bench"));
  const Cancellation never;
  WorkerPool pool({});
  SG_ASSIGN_OR_RETURN(const CsrGraph flat, ReadWhole(StoredRows(*snapshot), {pool, never}));
  const PeerPush peer = NetworKitPush(flat, kLazyAlpha, kPush.epsilon);
  const EmbedOptions options{.push = kPush, .scale = DefaultScale(flat.node_count())};

  PushScratch scratch;
  const auto embed = [&](auto& graph, NodeId id) {
    const Seed seed{id};
    return SnapEmbed(graph, {&seed, 1}, options, never, scratch);
  };
  std::mt19937_64 random(1);
  std::vector<NodeId> seeds;
  std::vector<std::string> keys;
  uint64_t edge_visits = 0;
  uint64_t reached = 0;
  for (size_t i = 0; i < kSeeds; ++i) {
    Reader reader(*snapshot);
    seeds.push_back(static_cast<NodeId>(random() % flat.node_count()));
    SG_ASSIGN_OR_RETURN(keys.emplace_back(), reader.Key(seeds[i]));
    SG_RETURN_IF_ERROR(reader.Find(keys[i]).status());
    SG_ASSIGN_OR_RETURN(const Embedding stored, embed(reader, seeds[i]));
    SG_ASSIGN_OR_RETURN(const Embedding in_memory, embed(flat, seeds[i]));
    if (stored.vector != in_memory.vector) return absl::InternalError("the two vectors differ");
    if (i < 20) SG_RETURN_IF_ERROR(CheckSamePageRank(flat, peer, seeds[i]));
    edge_visits += stored.edge_visits;
    const Seed seed{seeds[i]};
    SG_ASSIGN_OR_RETURN(const PushResult push,
                        ForwardPush(flat, {&seed, 1}, kPush, never, scratch));
    reached += push.nodes.size();
  }

  // The store does all that a request does: pin a revision, look the key up, push and project.
  const auto on_store = [&](size_t i) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const auto pinned, store->Pin("bench"));
    Reader reader(*pinned);
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(keys[i]));
    return id ? embed(reader, *id).status() : absl::NotFoundError(keys[i]);
  };
  const auto on_csr = [&](size_t i) { return embed(flat, seeds[i]).status(); };
  const auto on_peer = [&](size_t i) {
    return peer(seeds[i]).empty() ? absl::InternalError("NetworKit gave nothing")
                                  : absl::OkStatus();
  };
  const uint64_t reads = store->database_reads();
  std::vector<double> store_times;
  std::vector<double> csr_times;
  std::vector<double> peer_times;
  std::vector<double> scatter_times;
  for (size_t round = 0; round < kRounds; ++round) {
    SG_RETURN_IF_ERROR(TimeAllSeeds(on_store, store_times));
    SG_RETURN_IF_ERROR(TimeAllSeeds(on_csr, csr_times));
    SG_RETURN_IF_ERROR(TimeAllSeeds(on_peer, peer_times));
    SG_RETURN_IF_ERROR(TimeScatter(flat.node_count(), edge_visits, scatter_times));
  }
  if (store->database_reads() != reads) return absl::InternalError("the store was not warm");
  absl::PrintF(R"({"alpha": %.17g, "epsilon": %g, "edge_visits": %d, "reached": %d, )"
               R"("store_us": %f, "csr_us": %f, "networkit_us": %f, "scatter_us": %f})"
               "\n",
               kPush.alpha, kPush.epsilon, edge_visits / kSeeds, reached / kSeeds,
               Median(store_times) / kSeeds, Median(csr_times) / kSeeds,
               Median(peer_times) / kSeeds, Median(scatter_times) / kSeeds);
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
