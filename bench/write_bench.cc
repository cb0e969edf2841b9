// write_bench EDGES STORE_DIRECTORY
//
// Times random new edges beside bare RocksDB, reads beside a steady writer, and reads after the
// writes beside those of a fresh import. Writes go through gRPC. Reads do not, since its fixed cost
// would flatter their ratios. Prints one JSON object.

#include <atomic>
#include <future>
#include <numeric>
#include <random>
#include <thread>

#include "bench/bare_rows.h"
#include "bench/timing.h"
#include "client/cpp/client.h"
#include "formats/graphs/edge_lists/edge_list.h"
#include "server/embed/embedder.h"
#include "server/grpc/server.h"

namespace snapgraph {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kLargeBatch = 1000;
constexpr size_t kLargeBatches = 1000;
constexpr size_t kSmallBatch = 100;
constexpr std::chrono::milliseconds kSmallInterval(20);  // 5,000 edges a second.
constexpr size_t kReads = 4000;

double Sum(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()); }

class WriteBench {
 public:
  WriteBench(std::string path, std::filesystem::path directory)
      : path_(std::move(path)), directory_(std::move(directory)) {}

  absl::Status Run() {
    SG_RETURN_IF_ERROR(Restart());
    SG_RETURN_IF_ERROR(Import(live_->store()));
    SG_RETURN_IF_ERROR(ReadKeys());
    SG_RETURN_IF_ERROR(Restart());
    absl::PrintF("{");
    SG_RETURN_IF_ERROR(MeasureWrites());

    SG_ASSIGN_OR_RETURN(auto fresh, Store::Open({directory_ / "fresh"}));
    SG_RETURN_IF_ERROR(Import(*fresh));
    SG_RETURN_IF_ERROR(CompareReads("first", *fresh));
    SG_RETURN_IF_ERROR(CompareReads("warm", *fresh));
    fresh.reset();
    SG_RETURN_IF_ERROR(Restart());
    SG_ASSIGN_OR_RETURN(fresh, Store::Open({directory_ / "fresh"}));
    SG_RETURN_IF_ERROR(CompareReads("cold", *fresh));
    return MeasureReadsBesideWrites();
  }

 private:
  absl::Status Restart() {
    stream_.reset();
    server_.reset();
    live_.reset();
    SG_ASSIGN_OR_RETURN(live_, Engine::Open({.store = {directory_ / "live"}, .threads = 2}));
    SG_ASSIGN_OR_RETURN(server_,
                        Server::Start(*live_, {.listen = "127.0.0.1:0", .metrics = std::nullopt}));
    stream_ = Client({server_->address()}).BeginWrites();
    return absl::OkStatus();
  }

  // The file's edges, and those written since.
  absl::Status Import(Store& store) const {
    SG_ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path_, "UTF-8"));
    SG_ASSIGN_OR_RETURN(EdgeListReader file, EdgeListReader::Open(lines, {.unweighted = true}));
    SG_ASSIGN_OR_RETURN(const auto import, store.BeginImport({.name = "bench"}));
    const auto add = [&](std::string_view source, std::string_view target, float) {
      return import->Add({{{source, target}}});
    };
    SG_RETURN_IF_ERROR(file.ReadAll(add));
    for (size_t i = 0; i < ends_.size(); i += 2)
      SG_RETURN_IF_ERROR(add(keys_[ends_[i]], keys_[ends_[i + 1]], 1));
    return import->Commit(Cancellation()).status();
  }

  absl::Status ReadKeys() {
    SG_ASSIGN_OR_RETURN(const auto snapshot, live_->store().Pin("bench"));
    Reader reader(*snapshot);
    for (NodeId id = 0; id < reader.node_count(); ++id) {
      SG_ASSIGN_OR_RETURN(keys_.emplace_back(), reader.Key(id));
    }
    for (size_t i = 0; i < kReads; ++i) seeds_.push_back(keys_[random_() % keys_.size()]);
    return absl::OkStatus();
  }

  v1::WriteRequest RandomBatch(size_t edges) {
    v1::WriteRequest request;
    request.set_graph("bench");
    request.set_request_id(std::to_string(ends_.size()));
    const auto pick = [&] { return keys_[ends_.emplace_back(random_() % keys_.size())]; };
    for (size_t i = 0; i < edges; ++i) {
      v1::Mutation::Edge& edge = *request.add_mutations()->mutable_set_edge();
      edge.set_source(pick());
      edge.set_target(pick());
    }
    return request;
  }

  // Both start cold, and take turns batch by batch.
  absl::Status MeasureWrites() {
    SG_ASSIGN_OR_RETURN(auto snapshot, live_->store().Pin("bench"));
    SG_ASSIGN_OR_RETURN(const auto bare, BareRows::CopyOf(*snapshot, directory_ / "bare",
                                                          StoreOptions().cache_bytes));
    snapshot.reset();
    std::vector<double> ours;
    std::vector<double> theirs;
    for (size_t i = 0; i < kLargeBatches; ++i) {
      const v1::WriteRequest request = RandomBatch(kLargeBatch);
      SG_RETURN_IF_ERROR(Time([&] { return stream_->Write(request).status(); }, ours));
      SG_RETURN_IF_ERROR(
          Time([&] { return bare->Rewrite(std::span(ends_).last(2 * kLargeBatch)); }, theirs));
    }
    const double edges = 1e6 * kLargeBatch * kLargeBatches;
    absl::PrintF(R"("edges_per_s": %f, "bare_edges_per_s": %f, )", edges / Sum(ours),
                 edges / Sum(theirs));
    return absl::OkStatus();
  }

  // All that a request does but gRPC: pin a revision, look the key up, push and project.
  static absl::StatusOr<std::vector<float>> TimeRead(const Store& store, std::string_view key,
                                                     std::vector<double>& times) {
    SeedsEmbedding result;
    SG_RETURN_IF_ERROR(Time(
        [&]() -> absl::Status {
          SG_ASSIGN_OR_RETURN(const Embedder embedder,
                              Embedder::Prepare(store, "bench", {}, std::nullopt));
          SG_ASSIGN_OR_RETURN(result, embedder.EmbedSeeds({{key}, {1}}, Cancellation()));
          return absl::OkStatus();
        },
        times));
    return std::move(result.result.embedding->vector);
  }

  absl::Status CompareReads(std::string_view label, const Store& fresh) {
    constexpr size_t kTurn = 200;
    const std::array<const Store*, 2> stores = {&live_->store(), &fresh};
    std::array<std::vector<double>, 2> times;
    std::array<std::vector<std::vector<float>>, 2> vectors;
    for (size_t first = 0; first < (label == "cold" ? kTurn : kReads); first += kTurn) {
      for (const size_t side : {0, 1}) {
        for (const std::string& key : std::span(seeds_).subspan(first, kTurn)) {
          SG_ASSIGN_OR_RETURN(vectors[side].emplace_back(),
                              TimeRead(*stores[side], key, times[side]));
        }
      }
    }
    if (vectors[0] != vectors[1]) return absl::InternalError("the two graphs' vectors differ");
    absl::PrintF(R"("%s_written_us": %f, "%s_fresh_us": %f, )", label, Median(times[0]), label,
                 Median(times[1]));
    return absl::OkStatus();
  }

  absl::Status MeasureReadsBesideWrites() {
    const auto read_all = [&](std::vector<double>& times) {
      for (const std::string& key : seeds_)
        SG_RETURN_IF_ERROR(TimeRead(live_->store(), key, times).status());
      return absl::OkStatus();
    };
    std::atomic<bool> stop = false;
    std::vector<double> writes;
    const auto write_steadily = [&] {
      for (auto next = Clock::now(); !stop; std::this_thread::sleep_until(next += kSmallInterval)) {
        SG_RETURN_IF_ERROR(
            Time([&] { return stream_->Write(RandomBatch(kSmallBatch)).status(); }, writes));
      }
      return absl::OkStatus();
    };
    std::vector<double> idle;
    std::vector<double> busy;
    SG_RETURN_IF_ERROR(read_all(idle));
    idle.clear();
    for (int round = 0; round < 5; ++round) {
      SG_RETURN_IF_ERROR(read_all(idle));
      stop = false;
      auto writer = std::async(std::launch::async, write_steadily);
      const absl::Status status = read_all(busy);
      stop = true;
      SG_RETURN_IF_ERROR(writer.get());
      SG_RETURN_IF_ERROR(status);
    }
    absl::PrintF(R"("idle_us": %f, "busy_us": %f, "steady_edges_per_s": %f, "steady_batch_us": %f})"
                 "\n",
                 Median(idle), Median(busy),
                 1e6 * static_cast<double>(kSmallBatch * writes.size()) / Sum(busy),
                 Median(writes));
    return absl::OkStatus();
  }

  const std::string path_;
  const std::filesystem::path directory_;
  std::mt19937_64 random_{1};
  std::vector<std::string> keys_;  // By id.
  std::vector<std::string> seeds_;
  std::vector<NodeId> ends_;  // Of the edges written, in pairs.
  std::unique_ptr<Engine> live_;
  std::unique_ptr<Server> server_;
  std::unique_ptr<Client::WriteStream> stream_;
};

absl::Status Run(const std::string& path, const std::string& directory) {
  return WriteBench(path, directory).Run();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
