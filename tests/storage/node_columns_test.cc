#include "storage/columns/node_columns.h"

#include "storage/store.h"
#include "tests/support/model.h"
#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

class ColumnsTest : public testing::Test {
 protected:
  using Rows = std::map<std::string, std::string>;

  void SetUp() override {
    Reopen();
    Import({"x", "y", "z"});
  }

  void Reopen() {
    store_.reset();
    store_ = Must(Store::Open({.directory = directory_.path(), .cache_bytes = 8 << 20}));
  }

  void Import(const std::vector<std::string>& keys) {
    Model model;
    for (const std::string& key : keys) model.rows[key];
    Must(model.Import(*store_, "g"));
  }

  void Write(Mutation::Type type, std::string_view key) {
    Must(WriteOne(*store_, "g", {{{type, key}}}));
  }

  std::unique_ptr<NodeColumns::Writer> Begin() { return Must(store_->columns().Begin("g")).writer; }

  // Each of the first three keys gets the same row.
  static absl::Status Publish(NodeColumns::Writer& writer, const std::string& row,
                              const std::string& name = "s") {
    const auto encode = [&](size_t, std::string& out) { out += row; };
    return writer
        .Publish(name, "about", std::vector<std::string>{"x", "y", "z"}, encode, Cancellation())
        .status();
  }

  Rows Read() {
    const ColumnView view = Must(store_->columns().Pin("g", "s"));
    Rows scanned;
    Rows found;
    if (!view.column) return {};
    Must(view.Scan([&](std::string_view key, std::string_view row) {
      scanned.emplace(key, row);
      return absl::OkStatus();
    }));
    const std::vector<std::string_view> keys = {"w", "x", "y", "z"};
    Must(view.Get(keys, [&](size_t i, std::string_view row) {
      found.emplace(keys[i], row);
      return absl::OkStatus();
    }));
    EXPECT_EQ(found, scanned);
    return found;
  }

  const TemporaryDirectory directory_;
  std::unique_ptr<Store> store_;
};

TEST_F(ColumnsTest, AReaderKeepsItsColumnWhileAnotherTakesItsNameForGood) {
  Must(Publish(*Begin(), "old"));
  {
    const ColumnView view = Must(store_->columns().Pin("g", "s"));
    Must(Publish(*Begin(), "new"));
    std::string rows;
    Must(view.Scan([&](std::string_view, std::string_view row) {
      rows += row;
      return absl::OkStatus();
    }));
    EXPECT_EQ(rows, "oldoldold");
  }
  Reopen();
  EXPECT_EQ(Read(), (Rows{{"x", "new"}, {"y", "new"}, {"z", "new"}}));
  EXPECT_EQ(Must(store_->columns().Drop("g", "s"))->about, "about");
  Reopen();
  EXPECT_EQ(Read(), Rows());
}

TEST_F(ColumnsTest, ARemovedNodesRowDoesNotComeBackWithItsKey) {
  Must(Publish(*Begin(), "old"));
  auto writer = Begin();
  Write(Mutation::Type::kRemoveNode, "x");
  Write(Mutation::Type::kAddNode, "x");
  EXPECT_EQ(Read(), (Rows{{"y", "old"}, {"z", "old"}}));
  Must(Publish(*writer, "new"));
  writer.reset();
  Reopen();
  EXPECT_EQ(Read(), (Rows{{"y", "new"}, {"z", "new"}}));
}

TEST_F(ColumnsTest, ANodeThatIsRemovedWhileTheRowsAreWrittenHasNone) {
  bool removed = false;
  const auto encode = [&](size_t, std::string&) {
    if (!std::exchange(removed, true)) Write(Mutation::Type::kRemoveNode, "y");
  };
  Must(Begin()->Publish("s", "", std::vector<std::string>{"x", "y"}, encode, Cancellation()));
  EXPECT_EQ(Read(), (Rows{{"x", ""}}));
}

TEST_F(ColumnsTest, AColumnOutlivesAReplaceAndAPurgeTakesTheRowsOfNodesThatWent) {
  Must(Publish(*Begin(), "row"));
  Import({"w", "z"});
  EXPECT_EQ(Read().size(), 3);
  Must(store_->Purge("g", Cancellation()));
  EXPECT_EQ(Read(), (Rows{{"z", "row"}}));
}

TEST_F(ColumnsTest, ErasingANodeThatAReplaceTookAwayStillTakesItsRow) {
  Must(Publish(*Begin(), "row"));
  Import({"y", "z"});
  Write(Mutation::Type::kRemoveNode, "x");
  Write(Mutation::Type::kAddNode, "x");
  EXPECT_FALSE(Read().contains("x"));
}

TEST_F(ColumnsTest, NothingOfADroppedGraphReachesTheNextOfItsName) {
  Must(Publish(*Begin(), "old"));
  auto writer = Begin();
  Must(store_->Drop("g"));
  Import({"x", "y", "z"});
  EXPECT_THAT(Publish(*writer, "late"), Fails(absl::StatusCode::kAborted, "was dropped"));
  writer.reset();
  EXPECT_EQ(Read(), Rows());
  Reopen();
  EXPECT_EQ(Read(), Rows());
}

TEST_F(ColumnsTest, AtTheLimitAColumnCanBeReplacedButNotAdded) {
  const auto writer = Begin();
  for (size_t i = 0; i < kMaxColumns; ++i) Must(Publish(*writer, "", std::to_string(i)));
  EXPECT_THAT(Publish(*writer, ""), Fails(absl::StatusCode::kResourceExhausted, "drop one"));
  EXPECT_TRUE(Publish(*writer, "", "7").ok());
}

}  // namespace
}  // namespace snapgraph
