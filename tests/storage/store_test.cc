#include "storage/store.h"

#include <array>
#include <fstream>
#include <map>
#include <utility>

#include "storage/migration/formats.h"
#include "storage/rows/reader.h"
#include "storage/rows/stored_rows.h"
#include "tests/support/graphs.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

namespace fs = std::filesystem;
using Code = absl::StatusCode;
using Contents = std::map<std::string, std::map<std::string, float>>;

Contents Expected(const TestGraph& graph) {
  Contents contents;
  for (const auto& row : graph.Rows()) {
    auto& named = contents[std::to_string(contents.size())];
    for (const auto& [neighbor, weight] : row) named[std::to_string(neighbor)] = weight;
  }
  return contents;
}

absl::StatusOr<Contents> ReadAll(const Snapshot& snapshot) {
  Reader reader(snapshot);
  Reader names(snapshot);
  Contents contents;
  for (NodeId id = 0; id < reader.node_count(); ++id) {
    SG_ASSIGN_OR_RETURN(const std::string key, names.Key(id));
    SG_ASSIGN_OR_RETURN(const std::optional<NodeId> found, names.Find(key));
    EXPECT_EQ(found, id);
    Row row;
    SG_RETURN_IF_ERROR(reader.ReadRows({&id, 1}, {&row, 1}));
    auto& named = contents[key];
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      SG_ASSIGN_OR_RETURN(const std::string neighbor, names.Key(row.neighbors[i]));
      named[neighbor] = row.weight(i);
    }
  }
  return contents;
}

class StoreTest : public testing::Test {
 protected:
  void Reopen(size_t cache_bytes = 64 << 20) {
    store_.reset();
    store_ = Must(Store::Open({directory_.path(), cache_bytes, /*sort_bytes=*/1 << 16}));
  }

  void SetUp() override { Reopen(); }

  std::unique_ptr<Store::Import> Begin(const TestGraph& graph, IfExists if_exists,
                                       const std::string& name = "g") {
    auto import = Must(
        store_->BeginImport({.name = name, .directed = graph.directed, .if_exists = if_exists}));
    const auto add = [&](NodeId source, NodeId target, float weight) {
      Must(import->Add({{{std::to_string(source), std::to_string(target), weight}}}));
    };
    for (const auto& [source, target, weight] : graph.edges) add(source, target, weight);
    for (NodeId node = 0; node < graph.nodes; ++node) add(node, node, 0);
    return import;
  }

  GraphRecord Put(const TestGraph& graph, const std::string& name = "g") {
    return Must(Begin(graph, IfExists::kReplace, name)->Commit(never_)).record;
  }

  Contents Read(const std::string& name = "g") { return Must(ReadAll(*Must(store_->Pin(name)))); }

  // Largest first.
  std::vector<fs::path> TableFiles() const {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(directory_.path())) {
      if (entry.path().extension() == ".sst" && entry.file_size() > 4000) files.push_back(entry);
    }
    std::ranges::sort(files, std::greater(),
                      [](const fs::path& file) { return fs::file_size(file); });
    return files;
  }

  const TestGraph large_ = RandomGraph({.nodes = 9000, .edges = 20000, .weighted = true});
  const Cancellation never_;
  const TemporaryDirectory directory_;
  std::unique_ptr<Store> store_;
};

TEST_F(StoreTest, ReadsBackAnyGraphWithAnyCacheAndAfterAReopen) {
  TestGraph hub = Star(3 * kChunkNeighbors);
  hub.edges[kChunkNeighbors + 5].weight = 3;  // Only one of the hub's chunks has weights.
  for (const TestGraph& graph : {TestGraph{}, TestGraph{1}, hub, large_, RandomGraph({.nodes = 64}),
                                 RandomGraph({.nodes = 257, .weighted = true, .directed = true})}) {
    const GraphRecord record = Put(graph);
    EXPECT_EQ(Read(), Expected(graph));
    for (const size_t cache_bytes : {1 << 15, 64 << 20}) {
      Reopen(cache_bytes);
      EXPECT_EQ(Must(store_->Pin("g"))->record, record);
      EXPECT_EQ(Read(), Expected(graph));
    }
  }
}

TEST_F(StoreTest, WarmReadsNeverTouchTheDatabase) {
  Put(large_);
  const uint64_t cold = store_->database_reads();
  Read();
  const uint64_t warm = store_->database_reads();
  EXPECT_GT(warm, cold);
  Read();
  EXPECT_EQ(store_->database_reads(), warm);
}

TEST_F(StoreTest, CountsAndMergesWhatItIsGiven) {
  const std::vector<KeyedEdge> edges = {{"u:a", "i:b", 2}, {"i:b", "u:a", 3}, {"u:a", "u:a", 4},
                                        {"u:a", "x:c", 0}, {"u", "i:b", 1},   {"u:a", "u:a", 1}};
  const auto run = [&](bool directed, Duplicates duplicates) {
    const auto import = Must(store_->BeginImport(
        {"g", directed, {"u", "i"}, 64, false, duplicates, IfExists::kReplace}));
    Must(import->Add(edges));
    return Must(import->Commit(never_));
  };
  const ImportResult result = run(false, Duplicates::kMax);
  EXPECT_EQ(Read()["u:a"], (std::map<std::string, float>{{"i:b", 3}, {"u:a", 4}}));
  EXPECT_EQ(std::tuple(result.record.nodes, result.record.edges, result.counts.repeats,
                       result.counts.zero_weights, result.counts.self_loops),
            std::tuple(4, 3, 2, 1, 1));
  EXPECT_EQ(result.record.kinds, (std::vector<GraphRecord::Kind>{{"u", 1}, {"i", 1}}));

  run(false, Duplicates::kSum);
  EXPECT_EQ(Read()["u:a"], (std::map<std::string, float>{{"i:b", 5}, {"u:a", 5}}));
  const GraphRecord directed = run(true, Duplicates::kSum).record;
  EXPECT_EQ(directed.edges, 4);
  Reopen();
  EXPECT_EQ(Must(store_->Pin("g"))->record, directed);
  EXPECT_EQ(Must(store_->Pin("g"))->nodes.kind(1), 2);
}

TEST_F(StoreTest, RefusesASumThatOverflows) {
  const auto import = Must(store_->BeginImport({.name = "g", .duplicates = Duplicates::kSum}));
  Must(import->Add({{{"a", "b", 3e38F}, {"a", "b", 3e38F}}}));
  EXPECT_THAT(import->Commit(never_).status(), IsInvalid("float32"));
  EXPECT_THAT(store_->Pin("g").status(), Fails(Code::kNotFound));
}

TEST_F(StoreTest, ReadsADirectedGraphWholeAsUndirected) {
  TestGraph graph = RandomGraph({.edges = 900, .weighted = true, .directed = true});
  Put(graph);
  const auto snapshot = Must(store_->Pin("g"));
  WorkerPool pool({});
  const CsrGraph whole = Must(ReadWhole(StoredRows(*snapshot), {pool, never_}));
  Reader names(*snapshot);
  Contents contents;
  for (NodeId id = 0; id < whole.node_count(); ++id) {
    const Row row = whole.row(id);
    auto& named = contents[Must(names.Key(id))];
    for (size_t i = 0; i < row.neighbors.size(); ++i) {
      named[Must(names.Key(row.neighbors[i]))] = row.weight(i);
    }
  }
  graph.directed = false;
  EXPECT_EQ(contents, Expected(graph));
}

TEST_F(StoreTest, ASnapshotOutlivesAReplaceAndADropAndThenFreesItsFiles) {
  Put(large_);
  auto pinned = Must(store_->Pin("g"));
  EXPECT_EQ(Put(Cycle(3)).revision, 2);
  EXPECT_EQ(Read(), Expected(Cycle(3)));
  Must(store_->Drop("g"));
  EXPECT_EQ(Must(ReadAll(*pinned)), Expected(large_));
  EXPECT_FALSE(TableFiles().empty());
  pinned.reset();
  store_.reset();
  EXPECT_THAT(TableFiles(), testing::IsEmpty());

  Reopen();
  EXPECT_THAT(store_->Drop("g").status(), Fails(Code::kNotFound, "'g'"));
  EXPECT_GT(Put(Cycle(4)).revision, 2);
  EXPECT_EQ(Read(), Expected(Cycle(4)));
}

TEST_F(StoreTest, AnImportNeverDiscardsAChangeUnlessForced) {
  auto create = Begin(Cycle(3), IfExists::kFail);
  auto replace = Begin(Cycle(4), IfExists::kReplace);
  auto force = Begin(Cycle(5), IfExists::kForce);
  EXPECT_THAT(store_->Pin("g").status(), Fails(Code::kNotFound));
  Put(Cycle(6));
  EXPECT_THAT(store_->BeginImport({.name = "g"}).status(), Fails(Code::kAlreadyExists));
  EXPECT_THAT(create->Commit(never_).status(), Fails(Code::kAlreadyExists));
  EXPECT_THAT(replace->Commit(never_).status(), Fails(Code::kAborted));
  EXPECT_EQ(Read(), Expected(Cycle(6)));
  EXPECT_EQ(Must(force->Commit(never_)).record.revision, 2);
  EXPECT_EQ(Read(), Expected(Cycle(5)));
}

TEST_F(StoreTest, SweepsUpDataThatACrashLeftWithoutACatalogEntry) {
  Put(large_, "orphan");
  Put(Cycle(3));
  Put(large_, "last");
  store_.reset();
  Must(Must(Database::Open(directory_.path() / "rocksdb", kStoreFormat, {1 << 20}))
           ->Write({{{Family::kCatalog, "graph/orphan"}, {Family::kCatalog, "graph/last"}}}));
  EXPECT_FALSE(TableFiles().empty());
  Reopen();
  EXPECT_THAT(TableFiles(), testing::IsEmpty());
  Put(Cycle(5), "new");
  EXPECT_EQ(Read("new"), Expected(Cycle(5)));
  EXPECT_EQ(Read(), Expected(Cycle(3)));
}

TEST_F(StoreTest, ADamagedFileIsDataLossAndItsGraphCanBeReplaced) {
  Put(Cycle(3), "other");
  for (size_t file = 0; file < 3; ++file) {  // Rows, the index and the nodes.
    Put(large_);
    store_.reset();
    std::fstream(TableFiles().at(file), std::ios::in | std::ios::out).seekp(100) << "damage";
    Reopen();
    const auto snapshot = store_->Pin("g");
    EXPECT_THAT(snapshot.ok() ? ReadAll(**snapshot).status() : snapshot.status(),
                Fails(Code::kDataLoss));
    EXPECT_EQ(Read("other"), Expected(Cycle(3)));
  }
}

TEST_F(StoreTest, AReplaceDoesNotForgetHiddenKeysThatItCannotRead) {
  auto import = Begin(large_, IfExists::kFail);
  Must(import->AddNodes(std::array{KeyedNode{.key = "7", .hidden = true}}));
  Must(std::exchange(import, nullptr)->Commit(never_));
  store_.reset();
  for (const fs::path& file : TableFiles())
    std::fstream(file, std::ios::in | std::ios::out).seekp(100) << "damage";
  Reopen();
  EXPECT_THAT(Begin(Cycle(3), IfExists::kForce)->Commit(never_).status(),
              Fails(Code::kDataLoss, "drop the graph"));
  Must(store_->Drop("g"));
  EXPECT_EQ(Put(Cycle(3)).hidden, 0);
}

TEST_F(StoreTest, RefusesADirectoryInUseOrInAnotherFormat) {
  EXPECT_THAT(Store::Open({directory_.path()}).status(),
              Fails(Code::kFailedPrecondition, "no other server"));
  const TemporaryDirectory newer;
  Must(Database::Open(newer.path() / "rocksdb", {"3"}, {1 << 20}));
  const auto list = [&] {
    std::map<fs::path, fs::file_time_type> files;
    for (const auto& entry : fs::recursive_directory_iterator(newer.path())) {
      files[entry] = entry.last_write_time();
    }
    return files;
  };
  const auto before = list();
  EXPECT_THAT(Store::Open({newer.path()}).status(), Fails(Code::kFailedPrecondition, "format '3'"));
  EXPECT_EQ(list(), before);
}

}  // namespace
}  // namespace snapgraph
