#include "server/runtime/write_queue.h"

#include <latch>
#include <memory>
#include <vector>

#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

TEST(WriteQueue, ASmallBatchPassesAnotherConnectionsBacklogButNotItsOwn) {
  const TemporaryDirectory directory;
  const Cancellation never;
  const auto store = Must(Store::Open({.directory = directory.path()}));
  Must(Must(store->BeginImport({.name = "g"}))->Commit(never));
  std::vector<int> order;
  std::latch submitted(1);
  auto pool = std::make_unique<WorkerPool>(WorkerPool::Options{.threads = 1});
  WriteQueue queue(*store, *pool, /*limit=*/1024);
  pool->Continue([&] { submitted.wait(); });

  std::latch answered(6);
  const auto submit = [&](int number, Flow connection, size_t mutations) {
    const Batch batch{{mutations, {Mutation::Type::kAddToEdge, "x", "y"}}};
    Must(queue.Submit("g", connection, batch, never, [&, number](absl::StatusOr<Receipt> receipt) {
      Must(std::move(receipt));
      order.push_back(number);
      answered.count_down();
    }));
  };
  submit(1, /*connection=*/1, 10'000);
  submit(2, /*connection=*/1, 10'000);
  submit(3, /*connection=*/1, 1);
  submit(4, /*connection=*/2, 15'000);
  submit(5, /*connection=*/3, 2);
  submit(6, /*connection=*/3, 1);
  submitted.count_down();
  answered.wait();
  pool.reset();
  EXPECT_THAT(order, testing::ElementsAre(5, 6, 1, 4, 2, 3));
}

}  // namespace
}  // namespace snapgraph
