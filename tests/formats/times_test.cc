#include "formats/tables/times.h"

#include <array>
#include <string_view>

#include "base/events.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

constexpr int64_t kAfternoon = 1'617'460'200 * kSecond;  // 2021-04-03T14:30:00Z

TEST(TimesTest, OneMomentInEveryFormThatLogsHave) {
  for (const char* text : {"1617460200",
                           "1617460200.0",
                           "1617460200000",
                           "1617460200000000",
                           "1617460200000000000",
                           "1.6174602e9",
                           "2021-04-03T14:30:00Z",
                           "2021-04-03 14:30:00",
                           "2021-04-03 14:30",
                           "2021-04-03T16:30:00+02:00",
                           "2021-04-03 09:30:00-05",
                           "2021-04-03T16:30:00+0200",
                           "2021-04-03 14:30:00.000 UTC",
                           "2021/04/03 14:30:00",
                           "3.4.2021 14:30",
                           "3 Apr 2021 14:30",
                           "03-Apr-21 14:30",
                           "April 3, 2021, 2:30 PM",
                           "202104031430",
                           "20210403143000"})
    EXPECT_EQ(ParseOneTime(text).value_or(0), kAfternoon) << text;
  EXPECT_EQ(ParseOneTime("4/3/21 2:30 PM", "mdy").value_or(0), kAfternoon);
  EXPECT_EQ(ParseOneTime("03/04/2021 14:30", "dmy").value_or(0), kAfternoon);
  EXPECT_EQ(ParseOneTime("2021-04-03T14:30:00.25Z").value_or(0), kAfternoon + 250);
}

TEST(TimesTest, AColumnSettlesWhetherTheDayComesFirst) {
  EXPECT_TRUE(IsDateOrderInDoubt(ParseTime("03/04/2021").status()));
  EXPECT_EQ(GuessTimeFormat(std::array<std::string_view, 2>{"03/04/2021", "13/04/2021"}).dates,
            "dmy");
  EXPECT_EQ(GuessTimeFormat(std::array<std::string_view, 2>{"03/04/2021", "03/14/2021"}).dates,
            "mdy");
}

TEST(TimesTest, WhatIsNoTimeIsRefused) {
  for (const char* text :
       {"", "soon", "2021-02-30", "2021-04-03 25:00", "2021-04", "14:30", "nan", "inf", "1e30"})
    EXPECT_FALSE(ParseTime(text).ok()) << text;
}

TEST(TimesTest, ADurationReadsBack) {
  for (const char* text : {"90d", "36h", "5min", "1s"})
    EXPECT_EQ(FormatDuration(Must(ParseDuration(text))), text);
  EXPECT_EQ(Must(ParseDuration("2w")), 14 * kDay);
  for (const char* text : {"90", "3m", "d", "-1d", "0d", "1e30y"})
    EXPECT_FALSE(ParseDuration(text).ok()) << text;
}

}  // namespace
}  // namespace snapgraph
