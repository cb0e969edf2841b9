#include "base/memory_budget.h"

#include <thread>

#include "tests/support/status.h"

namespace snapgraph {
namespace {

constexpr uint64_t kMiB = uint64_t{1} << 20;

TEST(MemoryBudget, RefusesFailsOrWaits) {
  using enum absl::StatusCode;
  MemoryBudget budget({.bytes = 10 * kMiB});
  const Cancellation never;
  EXPECT_THAT(budget.Take(11 * kMiB, IfBusy::kWait, never).status(),
              Fails(kResourceExhausted, "11 MiB"));
  MemoryBudget::Lease lease = Must(budget.Take(6 * kMiB, IfBusy::kFail, never));
  EXPECT_THAT(budget.Take(5 * kMiB, IfBusy::kFail, never).status(), Fails(kUnavailable));
  EXPECT_THAT(
      budget.Take(5 * kMiB, IfBusy::kWait, Cancellation(Cancellation::Clock::now())).status(),
      Fails(kDeadlineExceeded));
  const std::jthread waiter(
      [&] { EXPECT_TRUE(budget.Take(10 * kMiB, IfBusy::kWait, never).ok()); });
  lease.reset();
}

TEST(MemoryBudget, APartFitsItsParentAndLeavesRoomForSmallWork) {
  using enum absl::StatusCode;
  const std::atomic<uint64_t> resident = 20;
  MemoryBudget all({.bytes = 100, .kept_for_small = 10, .resident = &resident});
  MemoryBudget part({.bytes = 60, .parent = &all});
  MemoryReservation large(&all);
  MemoryReservation small(&part, /*small_bytes=*/10);
  EXPECT_THAT(large.GrowTo(71), Fails(kResourceExhausted));
  Must(large.GrowTo(70));
  EXPECT_THAT(small.GrowTo(11), Fails(kUnavailable));
  EXPECT_EQ(part.used(), 0);
  Must(small.GrowTo(10));
  EXPECT_EQ(all.used(), 100);
  large = MemoryReservation();
  EXPECT_THAT(small.GrowTo(61), Fails(kResourceExhausted));
  small.ShrinkTo(4);
  EXPECT_EQ(all.used(), 24);
}

}  // namespace
}  // namespace snapgraph
