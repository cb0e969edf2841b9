// A timed graph beside a plain model of it, through writes, imports, restarts and new settings.

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "storage/records.pb.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"
#include "storage/rows/timeline_reader.h"
#include "storage/store.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using Type = Mutation::Type;

constexpr int64_t kStart = 1'600'000'000 * kSecond;
constexpr size_t kEachKind = 1600;  // ModelKey(3 * i) is a visitor, and the next key an item.

// The graph's event types are in this order.
const std::vector<EventType>& Types() {
  static const std::vector<EventType> types = {{"view", 1}, {"buy", 4}, {"no", -1}};
  return types;
}

struct TimedModel {
  struct Pair {
    bool operator==(const Pair&) const = default;

    EdgeValue value;
    bool is_dismissal = false;
  };
  using Ends = std::pair<std::string, std::string>;  // The visitor, and then the item.

  void Apply(const Mutation& mutation) {
    if (mutation.type == Type::kRemoveNode) {
      std::erase_if(pairs, [&](const auto& each) {
        return each.first.first == mutation.node || each.first.second == mutation.node;
      });
      return;
    }
    const Ends ends(mutation.node, mutation.target);
    if (mutation.type == Type::kRemoveEdge) {
      pairs.erase(ends);
      return;
    }
    const auto type = std::ranges::find(Types(), mutation.event, &EventType::name);
    const bool has_event = type != Types().end();
    const EdgeStamp stamp(mutation.time.value_or(0),
                          static_cast<EventSet>(has_event ? 1 << (type - Types().begin()) : 0));
    const float amount = mutation.weight * (has_event ? type->weight : 1);
    Pair& pair = pairs[ends];
    pair.value.stamp = pair.value.stamp.MergedWith(stamp);
    pair.is_dismissal |= amount < 0;
    if (pair.is_dismissal) {
      pair.value.weight = 1;
    } else if (mutation.type == Type::kAddToEdge) {
      pair.value.weight += amount;
    } else {
      pair.value.weight = has_event ? std::max(pair.value.weight, amount) : amount;
    }
  }

  std::map<Ends, Pair> pairs;
};

class TimedTest : public testing::TestWithParam<int> {
 protected:
  void Reopen() {
    store_.reset();
    store_ = Must(Store::Open(
        {.directory = directory_.path(), .cache_bytes = 8 << 20, .buffer_bytes = 1 << 18}));
  }

  void Import() {
    ImportOptions options{
        .name = "g", .directed = directed_, .kinds = {"a", "b"}, .if_exists = IfExists::kForce};
    options.timed = true;
    const auto import = Must(store_->BeginImport(options));
    import->SetEventTypes({{Types().begin(), Types().end() - (directed_ ? 1 : 0)}, true});
    std::vector<KeyedEdge> edges;
    edges.reserve(model_.pairs.size());
    for (const auto& [ends, pair] : model_.pairs)
      edges.push_back({ends.first, ends.second, pair.value.weight, pair.value.stamp});
    std::ranges::shuffle(edges, random_);
    Must(import->Add(edges));
    Must(import->Commit(Cancellation()));
  }

  Mutation Event(size_t visitor, size_t item) {
    Mutation mutation{random_() % 2 == 0 ? Type::kSetEdge : Type::kAddToEdge, ModelKey(3 * visitor),
                      ModelKey(3 * item + 1), static_cast<float>(1 + random_() % 2)};
    mutation.time =
        now_ - static_cast<int64_t>(random_() % 300) * (random_() % 2 == 0 ? 3600 * kSecond : 7);
    const size_t type = random_() % 50;
    if (type < 30) mutation.event = Types()[type == 0 && !directed_ ? 2 : type % 2].name;
    return mutation;
  }

  // Now and then it grows or shrinks a row past a chunk and past the size that has a time index.
  Batch Draw() {
    now_ += static_cast<int64_t>(random_() % 40 == 0 ? 200 : random_() % 3) * kDay;
    Batch batch;
    for (size_t i = random_() % 20; i > 0; --i) {
      Mutation mutation = Event(random_() % 12, random_() % 12);
      if (random_() % 6 == 0) mutation = {Type::kRemoveEdge, mutation.node, mutation.target};
      if (random_() % 150 == 0)
        mutation = {Type::kRemoveNode, random_() % 2 == 0 ? mutation.node : mutation.target};
      batch.mutations.push_back(mutation);
    }
    if (random_() % 4 != 0) return batch;
    const bool of_item = random_() % 2 == 0;
    const bool removes = random_() % 3 == 0;
    for (size_t i = random_() % (kEachKind / 3), end = kEachKind - random_() % (kEachKind / 2);
         i < end; ++i) {
      const Mutation event = of_item ? Event(i, 0) : Event(0, i);
      batch.mutations.push_back(removes ? Mutation{Type::kRemoveEdge, event.node, event.target}
                                        : event);
    }
    return batch;
  }

  void ExpectTheModel() const {
    const auto snapshot = Must(store_->Pin("g"));
    const GraphRecord& graph = snapshot->record;
    Reader reader(*snapshot);
    std::map<TimedModel::Ends, TimedModel::Pair> from_visitors;
    std::map<TimedModel::Ends, TimedModel::Pair> from_items;
    for (NodeId id = 0; id < graph.ids; ++id) {
      if (snapshot->nodes.vacant(id)) continue;
      const std::string key = Must(reader.Key(id));
      const bool is_visitor = key[0] == 'a';
      const RowId own = TimelineReader(*snapshot).RowOf(id);
      for (const RowId row : {own, RowId{Direction::kDismissed, id}}) {
        const DecodedRow edges = Must(ReadEdges(*snapshot, row, 0, graph.ids));
        const bool is_dismissal = row.direction == Direction::kDismissed;
        for (size_t i = 0; i < edges.neighbors.size(); ++i) {
          const std::string other = Must(reader.Key(edges.neighbors[i]));
          (is_visitor ? from_visitors[{key, other}] : from_items[{other, key}]) = {edges.value(i),
                                                                                   is_dismissal};
        }
        if (!is_dismissal) ExpectTimelineAndHeat(*snapshot, id, edges);
      }
    }
    EXPECT_TRUE(from_visitors == model_.pairs);
    EXPECT_TRUE(from_items == model_.pairs);
    EXPECT_EQ(graph.dismissals, std::ranges::count_if(model_.pairs, [](const auto& each) {
                return each.second.is_dismissal;
              }));
    EXPECT_EQ(graph.edges + graph.dismissals, model_.pairs.size());
    ExpectTheHottestFirst(*snapshot);
  }

  static void ExpectTimelineAndHeat(const Snapshot& snapshot, NodeId id, const DecodedRow& edges) {
    std::vector<TimelineEntry> expected;
    double heat = 0;
    for (size_t i = 0; i < edges.neighbors.size(); ++i) {
      const EdgeStamp stamp = edges.value(i).stamp;
      expected.push_back(
          {stamp, snapshot.nodes.info(edges.neighbors[i]).key_hash, edges.neighbors[i]});
      heat += std::exp2(static_cast<double>(stamp.time() - snapshot.record.latest_time) /
                        static_cast<double>(snapshot.record.settings.half_life));
    }
    std::sort(expected.begin(), expected.end());
    TimelineReader reader(snapshot);
    Timeline timeline;
    Must(reader.ReadTimelines({&id, 1}, {&timeline, 1}));
    ASSERT_EQ(timeline.size, std::min(expected.size(), kTimelineEdges));
    for (size_t i = 0; i < timeline.size; ++i)
      ASSERT_TRUE(timeline.neighbors[i] == expected[i].neighbor &&
                  timeline.stamps[i] == expected[i].stamp)
          << "at " << i;
    EXPECT_EQ(timeline.has_ties, HasTies({timeline.stamps, timeline.size}));
    EXPECT_NEAR(reader.heat(id), heat, 2e-5 * static_cast<double>(expected.size()));
  }

  static void ExpectTheHottestFirst(const Snapshot& snapshot) {
    const NodeTable& nodes = snapshot.nodes;
    const KindId items = snapshot.record.item_kind();
    double hottest = 0;
    for (NodeId id = 0; id < nodes.size(); ++id) {
      if (nodes.kind(id) == items) hottest = std::max(hottest, nodes.heat(id).units());
    }
    double found = 0;
    nodes.VisitHot(items,
                   [&](NodeId id) { return found = std::max(found, nodes.heat(id).units()); });
    EXPECT_EQ(found, hottest);
  }

  const bool directed_ = GetParam() % 3 == 2;
  std::mt19937 random_ = std::mt19937(GetParam());
  int64_t now_ = kStart;
  TimedModel model_;
  const TemporaryDirectory directory_;
  std::unique_ptr<Store> store_;
};

TEST_P(TimedTest, EveryPathReadsWhatWasWritten) {
  Reopen();
  Import();
  for (int step = 0; step < 70 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    const size_t kind = random_() % 20;
    if (kind == 0) Reopen();
    if (kind == 1) Import();
    if (kind == 2) {
      records::LogEntry::Configure change;
      change.set_half_life(static_cast<int64_t>(1 + random_() % 9) * kDay);
      Must(store_->Configure("g", change));
    }
    const Batch batch = Draw();
    for (const Mutation& mutation : batch.mutations) model_.Apply(mutation);
    if (!batch.mutations.empty()) Must(WriteOne(*store_, "g", batch));
    if (random_() % 2 == 0) ExpectTheModel();
  }
  Reopen();
  ExpectTheModel();
}

// The cached timeline is cut short, so removals must bring older edges back into it.
TEST_P(TimedTest, ATimelineOfALongRowHasItsLatestEdges) {
  std::vector<std::string> keys(3 * kTimelineEdges);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = "a:long" + std::to_string(i);
  const auto visit = [&](size_t i) {
    Mutation mutation = Event(0, 0);
    mutation.node = keys[i];
    return mutation;
  };
  for (size_t i = 0; i < keys.size(); i += 2) model_.Apply(visit(i));
  Reopen();
  Import();
  for (int step = 0; step < 12 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    now_ += kDay;
    Batch batch;
    for (size_t left = random_() % 2 == 0 ? 5 : 1500; left > 0; --left) {
      const Mutation event = visit(random_() % keys.size());
      batch.mutations.push_back(
          step % 3 == 1 ? Mutation{Type::kRemoveEdge, event.node, event.target} : event);
      model_.Apply(batch.mutations.back());
    }
    Must(WriteOne(*store_, "g", batch));
    if (step % 5 == 4) Reopen();
    ExpectTheModel();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, TimedTest, testing::Range(0, 6));

}  // namespace
}  // namespace snapgraph
