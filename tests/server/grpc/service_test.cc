// The service, through the client library and raw gRPC, in one process.

#include <grpcpp/grpcpp.h>

#include <cmath>
#include <future>
#include <latch>

#include "client/cpp/client.h"
#include "server/server.h"
#include "snapgraph/v1/snapgraph.grpc.pb.h"
#include "tests/support/graphs.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using Code = absl::StatusCode;
using ImportRequest = v1::ImportGraphRequest;

ImportRequest::Header Header(const std::string& graph) {
  ImportRequest::Header header;
  header.set_graph(graph);
  header.set_replace(true);
  return header;
}

template <class Request>
Request For(const std::string& graph) {
  Request request;
  request.set_graph(graph);
  return request;
}

// Occupies a pool's only thread for as long as it lives.
class Blocker {
 public:
  explicit Blocker(WorkerPool& pool) {
    std::latch started(1);
    pool.Continue([&started, released = release_.get_future().share()] {
      started.count_down();
      released.wait();
    });
    started.wait();
  }

 private:
  std::promise<void> release_;  // Destroying it ends the wait.
};

class ServiceTest : public testing::Test {
 protected:
  void Put(const std::string& name, const TestGraph& graph) {
    const auto import = Must(client_.BeginImport(Header(name)));
    for (const auto& [source, target, weight] : graph.edges) {
      Must(import->Add(std::to_string(source), std::to_string(target), weight));
    }
    Must(import->Commit());
  }

  absl::Status SendRaw(const std::vector<ImportRequest>& messages) {
    grpc::ClientContext context;
    v1::ImportGraphResponse reply;
    const auto writer = stub_.ImportGraph(&context, &reply);
    for (const ImportRequest& message : messages) writer->Write(message);
    writer->WritesDone();
    const grpc::Status status = writer->Finish();
    return {static_cast<Code>(status.error_code()), status.error_message()};
  }

  // Minutes of work, on the graph that PutSlowGraph() stores.
  static v1::PageRankRequest SlowPageRank() {
    auto request = For<v1::PageRankRequest>("slow");
    request.add_seeds()->set_node("0");
    request.set_alpha(0.001);
    request.set_epsilon(1e-12);
    return request;
  }

  void PutSlowGraph() { Put("slow", RandomGraph({.nodes = 11000, .edges = 400000})); }

  const TemporaryDirectory directory_;
  const std::unique_ptr<Engine> engine_ =
      Must(Engine::Open({.store = {directory_.path()}, .threads = 1, .queue_limit = 32}));
  std::unique_ptr<Server> server_ =
      Must(Server::Start(*engine_, {"127.0.0.1:0", std::nullopt, std::chrono::milliseconds(50)}));
  const Client client_{{server_->addresses().grpc}};
  v1::Snapgraph::Stub stub_{
      grpc::CreateChannel(server_->addresses().grpc, grpc::InsecureChannelCredentials())};
};

TEST_F(ServiceTest, OneNodeABatchAndAllNodesAgree) {
  Put("g", Cycle(300));
  std::map<std::string, std::string> all;
  Must(client_.EmbedAll(For<v1::EmbedAllRequest>("g"), [&](const v1::Embeddings& part) {
    EXPECT_EQ(part.total(), 300);
    for (const auto& embedding : part.embeddings())
      all[embedding.node()] = embedding.SerializeAsString();
    return absl::OkStatus();
  }));
  EXPECT_EQ(all.size(), 300);

  auto one = For<v1::EmbedRequest>("g");
  one.set_node("17");
  const v1::EmbedResponse reply = Must(client_.Embed(one));
  EXPECT_EQ(reply.embedding().SerializeAsString(), all["17"]);
  EXPECT_EQ(reply.space().scale(), 600);
  EXPECT_EQ(reply.revision(), 1);
  one.set_node("absent");
  EXPECT_THAT(client_.Embed(one).status(), Fails(Code::kNotFound, "no node 'absent'"));
  one.set_node("\xff");
  EXPECT_THAT(client_.Embed(one).status(), IsInvalid("not UTF-8"));
}

v1::WriteRequest SetEdge(const std::string& source, const std::string& target) {
  auto request = For<v1::WriteRequest>("g");
  v1::Mutation::Edge& edge = *request.add_mutations()->mutable_set_edge();
  edge.set_source(source);
  edge.set_target(target);
  return request;
}

TEST_F(ServiceTest, AStreamAnswersEachBatchAndEndsAtTheFirstBadOne) {
  Must(client_.CreateGraph(For<v1::CreateGraphRequest>("g")));
  EXPECT_EQ(Must(client_.Write(SetEdge("a", "b"))).revision(), 2);
  const auto stream = client_.BeginWrites();
  EXPECT_EQ(Must(stream->Write(SetEdge("b", "c"))).revision(), 3);
  EXPECT_EQ(Must(client_.GetGraph("g")).edges(), 2);
  v1::WriteRequest bad = SetEdge("c", "d");
  bad.MergeFrom(SetEdge("d", ""));
  EXPECT_THAT(stream->Write(bad).status(), IsInvalid("mutation 2"));
  EXPECT_THAT(stream->Write(SetEdge("c", "d")).status(), IsInvalid("mutation 2"));

  // A batch that does not parse must not look like the stream's clean end.
  grpc::ClientContext context;
  const auto raw = stub_.StreamWrites(&context);
  raw->Write(SetEdge("c", "\xff"));
  raw->WritesDone();
  EXPECT_EQ(raw->Finish().error_code(), grpc::INVALID_ARGUMENT);

  bad = For<v1::WriteRequest>("g");
  EXPECT_THAT(client_.Write(bad).status(), IsInvalid("between 1 and 100000"));
  bad.add_mutations();
  EXPECT_THAT(client_.Write(bad).status(), IsInvalid("no change"));
  EXPECT_EQ(Must(client_.GetGraph("g")).revision(), 3);
}

TEST_F(ServiceTest, WritesDoNotWaitForImportsHeavyWorkOrPurges) {
  Put("g", Cycle(3));
  const std::array<Blocker, 4> blockers = {Blocker(engine_->imports()), Blocker(engine_->heavy()),
                                           Blocker(engine_->purges()), Blocker(engine_->queries())};
  EXPECT_EQ(Must(client_.Write(SetEdge("a", "b"))).edges_added(), 1);
}

TEST_F(ServiceTest, PagesListALastingEdgeOnceWhateverIsWrittenBetweenThem) {
  Put("g", Star(2500));
  auto request = For<v1::ListNeighborsRequest>("g");
  request.set_node("0");
  request.set_page_size(700);
  std::map<std::string, int> listed;
  for (int page = 1; page == 1 || !request.page_token().empty(); ++page) {
    const v1::ListNeighborsResponse reply = Must(client_.ListNeighbors(request));
    EXPECT_EQ(reply.total(), 2500);
    EXPECT_EQ(reply.neighbors_size(), page < 4 ? 700 : 400);
    for (const auto& neighbor : reply.neighbors()) ++listed[neighbor.node()];
    request.set_page_token(reply.next_page_token());
    auto write = For<v1::WriteRequest>("g");
    write.add_mutations()->set_remove_node(std::to_string(page));
    write.MergeFrom(SetEdge("0", "new" + std::to_string(page)));
    Must(client_.Write(write));
  }
  for (int leaf = 5; leaf <= 2500; ++leaf) EXPECT_EQ(listed[std::to_string(leaf)], 1) << leaf;

  request.set_page_token(Must(client_.ListNeighbors(request)).next_page_token());
  Put("g", Star(2500));
  EXPECT_THAT(client_.ListNeighbors(request).status(), Fails(Code::kAborted, "replaced"));
  request.set_page_token("x");
  EXPECT_THAT(client_.ListNeighbors(request).status(), IsInvalid("page token"));
}

TEST_F(ServiceTest, LongKeysNeverOutgrowADefaultClient) {
  Must(client_.CreateGraph(For<v1::CreateGraphRequest>("g")));
  v1::WriteRequest write = SetEdge("user", "hub");
  for (int i = 0; i < 1500; ++i)
    write.MergeFrom(SetEdge("hub", std::to_string(i) + std::string(4000, 'k')));
  Must(client_.Write(write));
  auto neighbors = For<v1::ListNeighborsRequest>("g");
  neighbors.set_node("hub");
  neighbors.set_page_size(10'000);
  EXPECT_FALSE(Must(client_.ListNeighbors(neighbors)).next_page_token().empty());

  auto batch = For<v1::BatchRecommendRequest>("g");
  for (int i = 0; i < 5; ++i) batch.add_queries()->add_seeds()->set_node("user");
  batch.mutable_options()->set_top(700);
  int results = 0;
  const auto count = [&](const v1::Recommendations& part) {
    for (const auto& answer : part.recommendations()) results += answer.results_size();
    return absl::OkStatus();
  };
  Must(client_.BatchRecommend(batch, count));
  EXPECT_EQ(results, 3500);
  batch.mutable_options()->set_top(1500);
  EXPECT_THAT(client_.BatchRecommend(batch, count), Fails(Code::kResourceExhausted, "3 MiB"));
}

TEST_F(ServiceTest, LargeRepliesReachADefaultGrpcClient) {
  Put("g", Star(10));
  for (const auto& [count, dim] : {std::pair(10000, 512), std::pair(40, 65536)}) {
    auto request = For<v1::BatchEmbedRequest>("g");
    request.mutable_options()->set_dim(dim);
    for (int i = 0; i < count; ++i) request.add_nodes(std::to_string(i % 11));
    grpc::ClientContext context;
    const auto reader = stub_.BatchEmbed(&context, request);
    int received = 0;
    for (v1::Embeddings part; reader->Read(&part);) {
      for (const v1::Embedding& embedding : part.embeddings()) {
        ASSERT_EQ(embedding.node(), request.nodes(received++));
        ASSERT_EQ(embedding.vector_size(), dim);
      }
    }
    EXPECT_TRUE(reader->Finish().ok());
    EXPECT_EQ(received, count);
  }
}

TEST_F(ServiceTest, ALongRankingArrivesWholeWithTiesInKeyOrder) {
  const auto import = Must(client_.BeginImport(Header("g")));
  const auto key = [](int i) { return absl::StrFormat("%04000d", i); };
  for (int i = 3000; i > 0; --i) Must(import->Add("hub", key(i), 1));
  Must(import->Commit());
  auto request = For<v1::PageRankRequest>("g");
  request.add_seeds()->set_node("hub");
  request.set_top(1400);
  const v1::PageRankResponse reply = Must(client_.PageRank(request));
  ASSERT_EQ(reply.results_size(), 1400);
  for (int i = 1; i < 1400; ++i) ASSERT_TRUE(reply.results(i).node() == key(i)) << i;
}

TEST_F(ServiceTest, ListsInPages) {
  for (const char* name : {"c", "a", "b"}) Put(name, {});
  v1::ListGraphsRequest request;
  request.set_page_size(2);
  std::vector<std::string> pages;
  do {
    grpc::ClientContext context;
    v1::ListGraphsResponse page;
    ASSERT_TRUE(stub_.ListGraphs(&context, request, &page).ok());
    pages.emplace_back();
    for (const v1::Graph& graph : page.graphs()) pages.back() += graph.name();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_THAT(pages, testing::ElementsAre("ab", "c"));
}

TEST_F(ServiceTest, AnEmptyGraphHasNoVectorsAndNoSignature) {
  Put("g", {});
  int messages = 0;
  Must(client_.EmbedAll(For<v1::EmbedAllRequest>("g"), [&](const v1::Embeddings& part) {
    EXPECT_EQ(part.embeddings_size(), 0);
    ++messages;
    return absl::OkStatus();
  }));
  EXPECT_EQ(messages, 1);
  EXPECT_THAT(client_.DescribeGraph(For<v1::DescribeGraphRequest>("g")).status(),
              Fails(Code::kFailedPrecondition, "without nodes"));
}

TEST_F(ServiceTest, ABadOrUnfinishedImportChangesNothing) {
  Put("g", Cycle(3));
  ImportRequest header;
  *header.mutable_header() = Header("g");
  ImportRequest commit;
  commit.mutable_commit();
  const auto edge = [](const std::string& target, float weight) {
    ImportRequest message;
    message.mutable_edges()->add_sources("a");
    message.mutable_edges()->add_targets(target);
    message.mutable_edges()->add_weights(weight);
    return message;
  };
  ImportRequest ragged = edge("b", 1);
  ragged.mutable_edges()->add_sources("c");
  EXPECT_THAT(SendRaw({header, edge("b", 1)}), IsInvalid("before its commit"));
  EXPECT_THAT(SendRaw({edge("b", 1), commit}), IsInvalid("one header"));
  EXPECT_THAT(SendRaw({header, header, commit}), IsInvalid("one header"));
  EXPECT_THAT(SendRaw({header, ragged, commit}), IsInvalid("2 sources, 1 targets"));
  EXPECT_THAT(SendRaw({header, edge("b", 1), edge("b", NAN), commit}),
              IsInvalid("edge 2: a weight"));
  EXPECT_THAT(SendRaw({header, edge("b", -1), commit}), IsInvalid("at least 0"));
  EXPECT_THAT(SendRaw({header, edge("", 1), commit}), IsInvalid("empty"));
  Must(Must(client_.BeginImport(Header("g")))->Add("a", "b", 1));  // Abandoned.
  header.mutable_header()->set_graph("../g");
  EXPECT_THAT(SendRaw({header, commit}), IsInvalid("cannot name a graph"));

  const std::vector<v1::Graph> graphs = Must(client_.ListGraphs());
  ASSERT_EQ(graphs.size(), 1);
  EXPECT_EQ(graphs[0].revision(), 1);
}

TEST_F(ServiceTest, AClientCarriesOnWhenOneOfItsServersEndsMidCall) {
  Put("g", Cycle(3));
  const TemporaryDirectory copy;
  std::filesystem::copy(directory_.path(), copy.path(), std::filesystem::copy_options::recursive);
  const auto other = Must(Engine::Open({.store = {.directory = copy.path(), .read_only = true}}));
  auto replica =
      Must(Server::Start(*other, {"127.0.0.1:0", std::nullopt, std::chrono::seconds(0)}));
  const Client both({"ipv4:" + server_->addresses().grpc + "," + replica->addresses().grpc});
  auto request = For<v1::EmbedRequest>("g");
  request.set_node("0");
  const std::string expected = Must(client_.Embed(request)).SerializeAsString();
  while (other->push_meter().pushes == 0) Must(both.Embed(request));
  std::future<void> ended;
  {
    const Blocker blocker(other->queries());
    ended = std::async(std::launch::async, [&] {
      while (other->queries().stats().queued == 0) std::this_thread::yield();
      replica.reset();
    });
    for (int i = 0; i < 10; ++i) EXPECT_EQ(Must(both.Embed(request)).SerializeAsString(), expected);
  }
  ended.get();
}

TEST_F(ServiceTest, AFullQueueShedsWhileBadRequestsAndOtherPoolsAreStillAnswered) {
  Put("g", Cycle(3));
  const Blocker blocker(engine_->queries());
  for (Flow flow = 0; engine_->queries().TrySubmit([] {}, WorkerPool::Seconds::max(), flow);)
    ++flow;
  auto request = For<v1::EmbedRequest>("g");
  request.set_node("0");
  EXPECT_THAT(client_.Embed(request).status(), Fails(Code::kUnavailable, "query queue is full"));
  request.mutable_options()->set_dim(0);
  EXPECT_THAT(client_.Embed(request).status(), IsInvalid("dim must be between 1 and 65536"));
  EXPECT_TRUE(client_.GetGraph("g").ok());
  EXPECT_TRUE(client_.DescribeGraph(For<v1::DescribeGraphRequest>("g")).ok());
}

// Each pool has one thread, so the second call is answered only if the first one's work stopped.
TEST_F(ServiceTest, ADeadlineStopsTheWork) {
  Put("g", Cycle(3));
  PutSlowGraph();
  const Client hasty({server_->addresses().grpc, std::chrono::milliseconds(300)});
  const Client patient({server_->addresses().grpc, std::chrono::seconds(15)});
  EXPECT_THAT(hasty.PageRank(SlowPageRank()).status(), Fails(Code::kDeadlineExceeded));
  auto quick = For<v1::EmbedRequest>("g");
  quick.set_node("0");
  EXPECT_TRUE(patient.Embed(quick).ok());
  for (const v1::Method method : {v1::METHOD_EXACT, v1::METHOD_SLAQ}) {
    auto request = For<v1::DescribeGraphRequest>("slow");
    request.mutable_options()->set_method(method);
    request.mutable_options()->set_probes(4096);
    request.mutable_options()->set_steps(128);
    EXPECT_THAT(hasty.DescribeGraph(request).status(), Fails(Code::kDeadlineExceeded));
    EXPECT_TRUE(patient.DescribeGraph(For<v1::DescribeGraphRequest>("g")).ok());
  }
}

TEST_F(ServiceTest, AStalledStreamHoldsNoWorkerAndKeepsItsRevision) {
  Put("g", Cycle(500));
  auto request = For<v1::EmbedAllRequest>("g");
  request.mutable_options()->set_dim(65536);  // Far more than flow control lets through.
  int received = 0;
  Must(client_.EmbedAll(request, [&](const v1::Embeddings& part) {
    if (received == 0) {
      Put("g", Cycle(3));
      EXPECT_EQ(Must(client_.DescribeGraph(For<v1::DescribeGraphRequest>("g"))).revision(), 2);
    }
    EXPECT_EQ(part.revision(), 1);
    received += part.embeddings_size();
    return absl::OkStatus();
  }));
  EXPECT_EQ(received, 500);
}

TEST_F(ServiceTest, ASinksErrorEndsItsStream) {
  Put("g", Cycle(5000));
  EXPECT_THAT(client_.EmbedAll(For<v1::EmbedAllRequest>("g"),
                               [](const v1::Embeddings&) { return absl::AbortedError("enough"); }),
              Fails(Code::kAborted, "enough"));
}

TEST_F(ServiceTest, StoppingCancelsWhatOutlastsTheGracePeriod) {
  PutSlowGraph();
  const auto import = Must(client_.BeginImport(Header("unfinished")));
  const uint64_t reads = engine_->store().database_reads();
  auto running = std::async(std::launch::async, [&] { return client_.PageRank(SlowPageRank()); });
  while (engine_->store().database_reads() < reads + 100) std::this_thread::yield();
  server_.reset();
  EXPECT_FALSE(running.get().ok());
  EXPECT_FALSE(import->Commit().ok());
  EXPECT_THAT(client_.ListGraphs().status(), Fails(Code::kUnavailable, "no server answers at"));
}

}  // namespace
}  // namespace snapgraph
