#include "server/replication/repeat_filter.h"

#include <gtest/gtest.h>

#include <memory>
#include <random>

namespace snapgraph {
namespace {

records::LogRecord Sent(uint64_t sender, uint64_t sequence) {
  records::LogRecord record;
  record.set_sender(sender);
  record.set_sequence(sequence);
  return record;
}

TEST(RepeatFilterTest, DropsARepeatAndARecordThatWasOvertaken) {
  RepeatFilter filter;
  EXPECT_TRUE(filter.Admit(Sent(7, 1), 1));
  EXPECT_FALSE(filter.Admit(Sent(7, 1), 2));
  EXPECT_TRUE(filter.Admit(Sent(7, 3), 3));
  EXPECT_FALSE(filter.Admit(Sent(7, 2), 4));
  EXPECT_TRUE(filter.Admit(Sent(8, 2), 5));
}

// There are more senders and calls here than a filter keeps, so both must forget alike too.
TEST(RepeatFilterTest, AServerThatRestartsGivesTheVerdictsOfOneThatDoesNot) {
  std::mt19937_64 random(1);
  RepeatFilter steady;
  auto restarted = std::make_unique<RepeatFilter>();
  int dropped = 0;
  for (uint64_t position = 1; position <= 6000; ++position) {
    const records::LogRecord record = Sent(1 + random() % 700, 1 + random() % 20);
    const bool is_new = steady.Admit(record, position);
    dropped += is_new ? 0 : 1;
    ASSERT_EQ(restarted->Admit(record, position), is_new) << position;
    steady.AddCall(position);
    restarted->AddCall(position);
    const uint64_t call = 1 + random() % position;
    ASSERT_EQ(steady.HasCall(call), position - call < 4096) << position;
    ASSERT_EQ(restarted->HasCall(call), steady.HasCall(call)) << position;
    if (position % 500 != 0) continue;
    records::Membership checkpoint;
    restarted->Save(checkpoint);
    restarted = std::make_unique<RepeatFilter>();
    restarted->Load(checkpoint);
  }
  EXPECT_GT(dropped, 1000);
}

}  // namespace
}  // namespace snapgraph
