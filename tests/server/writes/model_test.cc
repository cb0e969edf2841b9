// A graph that was built by writes must be indistinguishable from an import of how it ended up.

#include "tests/support/model.h"

#include "algorithms/spectral/signature.h"
#include "server/embed/embedder.h"
#include "server/recommend/page_rank.h"
#include "server/recommend/recommender.h"
#include "storage/rows/stored_rows.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

// Hexadecimal floats are exact.
template <class Nodes>
void Print(const Nodes& nodes, std::string& out) {
  for (const NamedNode& node : nodes) absl::StrAppendFormat(&out, "%s=%a ", node.key, node.score);
  out += "\n";
}

std::string Answers(const Store& store, const std::string& graph, const Model& model, size_t keys) {
  const Cancellation never;
  WorkerPool pool({});
  const Embedder embedder = Must(Embedder::Prepare(store, graph, {.dim = 16}, std::nullopt));
  const GraphRecord& record = embedder.graph();
  std::string out = absl::StrFormat("%d %d %d %d", record.nodes, record.hidden, record.edges,
                                    record.weighted_edges);
  for (const auto& [name, nodes] : record.kinds) absl::StrAppendFormat(&out, " %d", nodes);

  std::map<std::string, std::vector<float>> vectors;
  const Embedder rough =
      Must(Embedder::Prepare(store, graph, {.push{.epsilon = 1e-2}, .dim = 4}, std::nullopt));
  size_t first = 0;
  const std::vector<NodeId> ids = Must(
      Must(NodeFilter::For(rough.snapshot(), {})).NextMatches(first, keys < 100 ? 100 : 0, never));
  for (NodeEmbedding& node : Must(rough.EmbedNodes(ids, pool, never))) {
    vectors[node.key] = std::move(node.embedding->vector);
  }
  RecommendOptions of_one_kind;
  of_one_kind.list.filter.kinds = "b";
  of_one_kind.settings = {{"damping", 0.4}};
  of_one_kind.reasons = 3;
  of_one_kind.popular_fallback = true;
  RecommendOptions capped;
  capped.top = 30;
  capped.reasons = 1;
  capped.max_work = 150;
  for (size_t i = 0; i < keys; i += 1 + i / 4) {
    const SeedKeys seeds{{ModelKey(i), ModelKey(i / 2)}, {3, 1}};
    for (const RecommendOptions& options : {of_one_kind, capped}) {
      const Recommender recommender = Must(Recommender::Prepare(store, graph, options));
      const auto answers = Must(recommender.RecommendMany({{{seeds}}}, pool, never));
      const Recommendation& answer = answers[0];
      absl::StrAppendFormat(&out, "%a %a %d ", answer.epsilon, answer.error, answer.work);
      Print(answer.results, out);
      for (const ListedNode& result : answer.results) Print(result.reasons, out);
    }
    const std::string key(ModelKey(i));
    if (!model.rows.contains(key)) continue;
    vectors["with another: " + key] =
        Must(embedder.EmbedSeeds(seeds, never)).result.embedding->vector;
    Print(Must(Must(PageRankQuery::Prepare(store, {.graph = graph, .seeds = SeedKeys{{key}, {1}}}))
                   .Run(never))
              .entries,
          out);
  }
  for (const auto& [key, vector] : vectors) {
    out += key;
    for (const float entry : vector) absl::StrAppendFormat(&out, " %a", entry);
  }
  return out;
}

void ExpectLikeAnImport(Store& store, const Model& model, size_t keys) {
  ASSERT_EQ(Model::Of(*Must(store.Pin("live"))), model);
  store.Drop("fresh").status().IgnoreError();  // A replace would keep its hidden keys.
  Must(model.Import(store, "fresh"));
  EXPECT_EQ(Answers(store, "live", model, keys), Answers(store, "fresh", model, keys));

  if (model.rows.empty() || model.rows.size() > 100) return;
  WorkerPool pool({});
  const auto describe = [&](const char* graph) {
    const CsrGraph whole =
        Must(ReadWhole(StoredRows(*Must(store.Pin(graph))), {pool, Cancellation()}));
    return Must(ComputeSignature(whole, Must(SignatureOptions().Resolve()), {pool, Cancellation()}))
        .values;
  };
  EXPECT_THAT(describe("live"), testing::Pointwise(testing::DoubleNear(1e-9), describe("fresh")));
}

class ModelTest : public testing::TestWithParam<int> {};

TEST_P(ModelTest, WritesAnswerAsAnImportDoes) {
  std::mt19937 random(GetParam());
  const bool hubs = GetParam() % 4 >= 2;
  const size_t keys = hubs ? 300 : 70;
  const TemporaryDirectory directory;
  std::unique_ptr<Store> store = Must(Store::Open(
      {.directory = directory.path(), .cache_bytes = 8 << 20, .buffer_bytes = 1 << 17}));
  Model model{.directed = GetParam() % 2 == 1};
  for (int i = 0; i < GetParam() / 4 * 20; ++i) model.Apply(RandomBatch(random, keys, hubs));
  uint64_t revision = Must(model.Import(*store, "live")).record.revision;

  for (int epoch = 0; epoch < 5; ++epoch) {
    auto pinned = Must(store->Pin("live"));
    const Model before = model;
    for (int commit = 0; commit < (hubs ? 5 : 25); ++commit) {
      std::vector<Batch> batches(1 + random() % 4);
      std::vector<const Batch*> group;
      for (Batch& batch : batches) {
        model.Apply(batch = RandomBatch(random, keys, hubs));
        group.push_back(&batch);
      }
      for (const auto& outcome : store->Write("live", group))
        ASSERT_EQ(Must(outcome).revision, ++revision);
    }
    ASSERT_EQ(Model::Of(*pinned), before);
    pinned.reset();
    if (epoch % 2 == 1) {
      ASSERT_EQ(Model::Of(*Must(store->Pin("live"))), model);
      if (epoch == 3) Must(store->Purge("live", Cancellation()));
      store.reset();
      store = Must(Store::Open({directory.path(), epoch == 1 ? size_t{1} << 16 : size_t{8} << 20}));
    }
    ExpectLikeAnImport(*store, model, keys);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, ModelTest, testing::Range(0, 8));

}  // namespace
}  // namespace snapgraph
