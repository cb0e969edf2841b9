#include "storage/commit/leases.h"

#include <memory>
#include <thread>

#include "base/reason.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

class LeasesTest : public testing::Test {
 protected:
  LeasesTest() { Must(Must(store_->BeginImport({.name = "g"}))->Commit(Cancellation())); }

  // Holds the current revision, and then moves the graph on by one edge.
  std::string Hold(uint64_t id, std::chrono::milliseconds idle) {
    const std::shared_ptr<const Snapshot> snapshot = Must(store_->Pin("g"));
    leases_.Hold(id, snapshot, idle);
    const std::string item = std::to_string(id);
    Must(WriteOne(*store_, "g", {{{Mutation::Type::kSetEdge, "ann", item, 1}}}));
    return PinnedName(snapshot->record);
  }

  void ExpireAfterAWhile() {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    leases_.Expire();
  }

  const TemporaryDirectory directory_;
  const std::unique_ptr<Store> store_ = Must(Store::Open({.directory = directory_.path()}));
  Leases& leases_ = store_->leases();
};

TEST_F(LeasesTest, ARevisionIsReadableUntilItsLeaseIsReleased) {
  const std::string empty = Hold(1, std::chrono::hours(1));
  const std::string later = Hold(2, std::chrono::hours(1));
  EXPECT_EQ(Must(store_->Pin(empty))->record.edges, 0);
  EXPECT_EQ(Must(store_->Pin(later))->record.edges, 1);
  leases_.Release(1);
  EXPECT_EQ(ReasonOf(store_->Pin(empty).status()), kNotPinned);
  EXPECT_EQ(Must(store_->Pin(later))->record.edges, 1);
}

TEST_F(LeasesTest, OnlyAnIdleLeaseExpires) {
  const std::string idle = Hold(1, std::chrono::milliseconds(1));
  const std::string patient = Hold(2, std::chrono::hours(1));
  ExpireAfterAWhile();
  EXPECT_EQ(leases_.Find(idle), nullptr);
  EXPECT_NE(leases_.Find(patient), nullptr);
}

TEST_F(LeasesTest, ALongCallRenewsItsLeaseAndTheOtherServersHearOfIt) {
  const std::string name = Hold(1, std::chrono::seconds(10));
  Hold(2, std::chrono::seconds(10));
  {
    const std::shared_ptr<const Snapshot> reading = Must(store_->Pin(name));
    EXPECT_THAT(leases_.TakeUsed(), testing::ElementsAre(1));
    leases_.Expire();
    EXPECT_THAT(leases_.TakeUsed(), testing::ElementsAre(1));
  }
  leases_.Expire();
  EXPECT_THAT(leases_.TakeUsed(), testing::IsEmpty());
}

TEST_F(LeasesTest, TheOldestGoesFirstWhenMemoryIsShort) {
  const std::string oldest = Hold(9, std::chrono::hours(1));
  const std::string newest = Hold(1, std::chrono::hours(1));
  EXPECT_TRUE(leases_.ReleaseOldest());
  EXPECT_EQ(leases_.Find(oldest), nullptr);
  EXPECT_NE(leases_.Find(newest), nullptr);
  EXPECT_TRUE(leases_.ReleaseOldest());
  EXPECT_FALSE(leases_.ReleaseOldest());
}

}  // namespace
}  // namespace snapgraph
