#include "formats/io/line_reader.h"

#include <zlib.h>

#include <fstream>

#include "tests/support/status.h"
#include "tests/support/temporary_directory.h"

namespace snapgraph {
namespace {

using testing::ElementsAre;

class LineReaderTest : public testing::Test {
 protected:
  absl::StatusOr<std::vector<std::string>> Read(std::string_view bytes,
                                                const std::string& encoding = "UTF-8") {
    SG_ASSIGN_OR_RETURN(LineReader reader,
                        LineReader::Open(directory_.Write("f", bytes), encoding));
    std::vector<std::string> lines;
    while (true) {
      SG_ASSIGN_OR_RETURN(const std::optional<std::string_view> line, reader.Next());
      if (!line) return lines;
      lines.emplace_back(*line);
    }
  }

  std::string Gzip(const std::string& text) {
    const std::string path = directory_.path() / "packed";
    gzFile file = gzopen(path.c_str(), "wb");
    gzputs(file, text.c_str());
    gzclose(file);
    std::ifstream packed(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(packed), {}};
  }

  const TemporaryDirectory directory_;
};

TEST_F(LineReaderTest, TakesEveryLineEnding) {
  EXPECT_THAT(Must(Read("a\nb\r\nc\r\rd")), ElementsAre("a", "b", "c", "", "d"));
  EXPECT_THAT(Must(Read("")), ElementsAre());
}

TEST_F(LineReaderTest, LinesAndCharactersSurviveEveryBufferBoundary) {
  std::string text;
  for (int i = 0; i < 100000; ++i) text += "東ë\r\n";  // Seven bytes, so every offset occurs.
  EXPECT_EQ(Must(Read(text)), std::vector<std::string>(100000, "東ë"));
}

TEST_F(LineReaderTest, DecodesByMarkOrByName) {
  using std::string_view_literals::operator""sv;
  EXPECT_THAT(Must(Read("\xEF\xBB\xBFë\n", "windows-1252")), ElementsAre("ë"));
  EXPECT_THAT(Must(Read("\xFF\xFE\xEB\0\n\0z\0"sv)), ElementsAre("ë", "z"));
  EXPECT_THAT(Must(Read("\xFE\xFF\0\xEB"sv)), ElementsAre("ë"));
  EXPECT_THAT(Must(Read("\xEB\x80", "windows-1252")), ElementsAre("ë€"));
  EXPECT_THAT(Read("a\nb\nZo\xEB x\n").status(), IsInvalid("line 3: this is not UTF-8"));
  EXPECT_THAT(Read("a\xC3").status(), IsInvalid("--encoding"));
  EXPECT_THAT(Read("a", "klingon").status(), IsInvalid("unknown encoding"));
}

TEST_F(LineReaderTest, ReadsGzipAndRefusesAnyTruncationOrDamage) {
  const std::string packed = Gzip("a b\nc d\n");
  EXPECT_THAT(Must(Read(packed + packed)), ElementsAre("a b", "c d", "a b", "c d"));
  for (size_t size = 2; size < packed.size(); ++size) {
    EXPECT_THAT(Read(packed.substr(0, size)).status(), IsInvalid("truncated or damaged")) << size;
  }
  for (const std::string& second : {packed.substr(0, 1), '\0' + packed.substr(1)}) {
    EXPECT_THAT(Read(packed + second).status(), IsInvalid("truncated or damaged"));
  }
  std::string damaged = packed;
  damaged[damaged.size() - 6] ^= 1;  // In the checksum.
  EXPECT_THAT(Read(damaged).status(), IsInvalid("truncated or damaged"));
}

TEST_F(LineReaderTest, RefusesAnOverlongLineAndWhatIsNoFile) {
  EXPECT_EQ(Must(Read(std::string(kMaxLineBytes, 'x'))).size(), 1);
  EXPECT_THAT(Read("a\n" + std::string(kMaxLineBytes + 1, 'x')).status(),
              IsInvalid("line 2: the line is longer"));
  EXPECT_THAT(LineReader::Open(directory_.path() / "absent", "UTF-8").status(),
              IsInvalid("No such file"));
  EXPECT_THAT(Must(LineReader::Open(directory_.path(), "UTF-8")).Next().status(),
              IsInvalid("directory"));
}

}  // namespace
}  // namespace snapgraph
