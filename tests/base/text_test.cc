#include "base/text.h"

#include "base/log.h"
#include "base/node_key.h"
#include "tests/support/status.h"

namespace snapgraph {
namespace {

TEST(Text, EscapesControlsAndStrayBytesOnly) {
  EXPECT_EQ(Printable("Zoë <b> 東京"), "Zoë <b> 東京");
  EXPECT_EQ(Printable("\x1b[2J\n\xc2\x9b\xff"), R"(\x1b[2J\x0a\xc2\x9b\xff)");
}

TEST(Text, CutsLongTextBetweenCharacters) {
  const std::string start(119, 'a');
  EXPECT_EQ(Quoted(start + "ëë"), "'" + start + "ë...'");
}

TEST(Log, KeepsAValueInsideItsField) {
  testing::internal::CaptureStderr();
  Log(Severity::kInfo, "seen", {{"name", "a\" level=error\nb"}});
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::EndsWith(R"(level=info event=seen name="a\" level=error\\x0ab")"
                                "\n"));
}

TEST(NodeKey, AcceptsAnyLineOfTextUpToTheLimit) {
  EXPECT_TRUE(ValidateKey("Zoë\t\"x\", y").ok());
  EXPECT_TRUE(ValidateKey(std::string(kMaxKeyBytes, 'k')).ok());
  EXPECT_THAT(ValidateKey(std::string(kMaxKeyBytes + 1, 'k')), IsInvalid("at most 4096"));
  EXPECT_THAT(ValidateKey(""), IsInvalid("empty"));
  EXPECT_THAT(ValidateKey("a\nb"), IsInvalid("line break"));
  EXPECT_THAT(ValidateKey(std::string("a\0b", 3)), IsInvalid("NUL"));
  EXPECT_THAT(ValidateKey("Zo\xeb"), IsInvalid("UTF-8"));
}

}  // namespace
}  // namespace snapgraph
