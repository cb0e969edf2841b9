// push_bench EDGES DIRECTORY
//
// Imports EDGES, whose keys are whole numbers, unless the directory has them. It writes the files
// edges.txt and seeds.txt there for a peer. Then it embeds each seed for each alpha that it reads
// from its input, and answers with the mean microseconds and the mean mass that was settled.

#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "algorithms/embedding/snap_embed.h"
#include "bench/plain_graph.h"
#include "bench/timing.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

constexpr size_t kSeeds = 1000;

absl::Status WriteEdges(const Snapshot& snapshot, std::span<const std::string> keys,
                        const std::filesystem::path& path) {
  std::ofstream file(path);
  return ScanRows(snapshot, Direction::kOut, 0, static_cast<NodeId>(keys.size()),
                  [&](NodeId id, const DecodedRow& row) {
                    for (const NodeId other : row.neighbors) {
                      if (other > id) file << keys[id] << ' ' << keys[other] << '\n';
                    }
                    return absl::OkStatus();
                  });
}

absl::StatusOr<std::vector<std::string>> WritePeerInputs(const Snapshot& snapshot,
                                                         const std::filesystem::path& directory) {
  Reader reader(snapshot);
  std::vector<std::string> keys(reader.node_count());
  for (NodeId id = 0; id < keys.size(); ++id) {
    SG_ASSIGN_OR_RETURN(keys[id], reader.Key(id));
  }
  SG_RETURN_IF_ERROR(WriteEdges(snapshot, keys, directory / "edges.txt"));
  std::mt19937_64 random(1);
  std::vector<std::string> seeds(kSeeds);
  std::ofstream file(directory / "seeds.txt");
  for (std::string& seed : seeds) file << (seed = keys[random() % keys.size()]) << '\n';
  return seeds;
}

absl::Status Run(const std::string& path, const std::string& directory) {
  SG_ASSIGN_OR_RETURN(const auto store, Store::Open({.directory = directory}));
  if (!store->Pin("bench").ok()) SG_RETURN_IF_ERROR(ImportWithoutLoops(path, *store));
  SG_ASSIGN_OR_RETURN(const auto snapshot, store->Pin("bench"));
  SG_ASSIGN_OR_RETURN(const std::vector<std::string> seeds, WritePeerInputs(*snapshot, directory));

  PushScratch scratch;
  EmbedOptions options{.scale = DefaultScale(snapshot->record.nodes)};
  while (std::cin >> options.push.alpha) {
    double settled = 0;
    // All that a request does: pin a revision, look the key up, push and project.
    const auto embed_all = [&]() -> absl::Status {
      for (const std::string& key : seeds) {
        SG_ASSIGN_OR_RETURN(const auto pinned, store->Pin("bench"));
        Reader reader(*pinned);
        SG_ASSIGN_OR_RETURN(const std::optional<NodeId> id, reader.Find(key));
        const Seed seed{*id};
        SG_ASSIGN_OR_RETURN(const Embedding embedding,
                            SnapEmbed(reader, {&seed, 1}, options, Cancellation(), scratch));
        settled += 1 - embedding.residual;
      }
      return absl::OkStatus();
    };
    std::vector<double> times;
    SG_RETURN_IF_ERROR(Time(embed_all, times));
    std::cout << times[0] / kSeeds << ' ' << settled / kSeeds << '\n' << std::flush;
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
