#include "server/runtime/expirer.h"

#include <memory>
#include <thread>

#include "storage/records.pb.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using Type = Mutation::Type;

constexpr int64_t kStart = 1'600'000'000 * kSecond;

class ExpirerTest : public testing::Test {
 protected:
  ExpirerTest() {
    Must(Must(store_->BeginImport({.name = "g"}))->Commit(Cancellation()));
    records::LogEntry::Configure change;
    change.set_keep_for(30 * kDay);
    for (const auto& [name, weight] : {std::pair("view", 1.0F), std::pair("no", -1.0F)}) {
      records::EventType& type = *change.add_event_types();
      type.set_name(name);
      type.set_weight(weight);
    }
    Must(store_->Configure("g", change));
    Add("old", -40, "view");
    Add("good", -1, "view");
    Add("last", 0, "view");
  }

  void Add(std::string_view item, int64_t day, std::string_view event) {
    Must(WriteOne(*store_, "g", {{{Type::kSetEdge, "ann", item, 1, kStart + day * kDay, event}}}));
  }

  GraphRecord graph() const { return Must(store_->Pin("g"))->record; }

  const TemporaryDirectory directory_;
  const std::unique_ptr<Store> store_ = Must(Store::Open({.directory = directory_.path()}));
};

TEST_F(ExpirerTest, KeepsGoodEdgesIfACrashLeftTheLatestTimeBehindARemovedEdge) {
  Add("slip", 400, "view");
  records::LogEntry removal;  // Unlike Write(), Apply() makes no second commit.
  removal.set_graph("g");
  EncodeBatch({{{Type::kRemoveEdge, "ann", "slip"}}}, *removal.mutable_batch());
  Must(store_->committer().Follow({&removal, 1}, nullptr)[0]);
  ASSERT_EQ(graph().latest_time, kStart + 400 * kDay);

  const Expirer expirer(*store_);
  while (expirer.expired_edges() == 0) std::this_thread::yield();
  EXPECT_EQ(graph().latest_time, kStart);
  EXPECT_EQ(graph().edges, 2);
}

TEST_F(ExpirerTest, ALateDismissalCostsLaterRemovalsNoScan) {
  Add("dull", 400, "no");
  const Receipt receipt = Must(WriteOne(*store_, "g", {{{Type::kRemoveEdge, "ann", "good"}}}));
  EXPECT_EQ(graph().revision, receipt.revision);

  Must(WriteOne(*store_, "g", {{{Type::kRemoveEdge, "ann", "dull"}}}));
  EXPECT_EQ(graph().latest_time, kStart);
}

}  // namespace
}  // namespace snapgraph
