#include "storage/rows/row_codec.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/status.h"

namespace snapgraph {
namespace {

constexpr size_t kNodes = 4'000'000'000;

// Gaps of every varint length; weights that are absent, all 1 or arbitrary.
DecodedRow RandomRow(std::mt19937_64& random) {
  DecodedRow row;
  const uint64_t style = random() % 3;
  const uint64_t span = uint64_t{1} << random() % 32;
  const size_t length = 1 + random() % 60;
  for (uint64_t id = random() % span; id < kNodes && row.neighbors.size() < length;
       id += 1 + random() % span) {
    row.neighbors.push_back(static_cast<NodeId>(id));
    const float any = std::ldexp(1.1F, static_cast<int>(random() % 270) - 145);
    if (style > 0) row.weights.push_back(style == 1 || random() % 4 > 0 ? 1 : any);
  }
  return row;
}

std::vector<float> AllWeights(DecodedRow row) {
  if (row.weights.empty()) row.weights.resize(row.neighbors.size(), 1);
  return row.weights;
}

TEST(RowCodec, AnyRowInAnyChunksRoundTrips) {
  std::mt19937_64 random(1);
  std::string chunk;
  for (int round = 0; round < 3000; ++round) {
    const DecodedRow row = RandomRow(random);
    const auto node = static_cast<NodeId>(random() % kNodes);
    DecodedRow decoded;
    for (size_t begin = 0, count = 0; begin < row.neighbors.size(); begin += count) {
      count = 1 + random() % (row.neighbors.size() - begin);
      EncodeChunk(node, row.view().Slice(begin, count), chunk);
      Must(DecodeChunk(node, kNodes, chunk, decoded));
    }
    ASSERT_EQ(decoded.neighbors, row.neighbors);
    ASSERT_EQ(AllWeights(decoded), AllWeights(row));
  }
}

TEST(RowCodec, ATruncatedOrExtendedChunkIsDataLoss) {
  std::mt19937_64 random(2);
  std::string chunk;
  for (int round = 0; round < 1000; ++round) {
    const DecodedRow row = RandomRow(random);
    EncodeChunk(9, row.view(), chunk);
    for (const std::string& bad : {chunk.substr(0, random() % chunk.size()), chunk + '\0'}) {
      DecodedRow decoded;
      ASSERT_THAT(DecodeChunk(9, kNodes, bad, decoded), Fails(absl::StatusCode::kDataLoss));
    }
  }
}

TEST(RowCodec, AnyBytesGiveDataLossOrAValidRow) {
  std::mt19937_64 random(3);
  std::string chunk;
  int accepted = 0;
  for (int round = 0; round < 20000; ++round) {
    const DecodedRow row = RandomRow(random);
    const size_t nodes = size_t{row.neighbors.back()} + 1;
    EncodeChunk(0, row.view(), chunk);
    chunk[random() % chunk.size()] = static_cast<char>(random());
    DecodedRow decoded;
    if (!DecodeChunk(0, nodes, chunk, decoded).ok()) continue;
    ++accepted;
    ASSERT_LT(decoded.neighbors.back(), nodes);
    ASSERT_EQ(std::ranges::adjacent_find(decoded.neighbors, std::greater_equal()),
              decoded.neighbors.end());
    for (const float weight : decoded.weights) ASSERT_TRUE(std::isfinite(weight) && weight > 0);
  }
  EXPECT_THAT(accepted, testing::AllOf(testing::Gt(1000), testing::Lt(19000)));
}

TEST(RowCodec, ChunksOutOfOrderAreDataLoss) {
  std::string chunk;
  EncodeChunk(0, DecodedRow{{3, 4}}.view(), chunk);
  DecodedRow row{{1, 3}};
  EXPECT_THAT(DecodeChunk(0, 10, chunk, row), Fails(absl::StatusCode::kDataLoss));
}

TEST(RowCodec, KeepsItsFormat) {
  std::string chunk;
  EncodeChunk(5, DecodedRow{{3, 4, 205}, {1, 1, 1}}.view(), chunk);
  EXPECT_EQ(chunk, std::string("\x06\x03\x00\xc8\x01", 5));
  EncodeChunk(5, DecodedRow{{6}, {2}}.view(), chunk);
  EXPECT_EQ(chunk, std::string("\x03\x02\x00\x00\x00\x40", 6));
  EncodeChunk(5, DecodedRow{{6, 7}, {}, {{5000, 0}, {2000, 3}}}.view(), chunk);
  EXPECT_EQ(chunk, std::string("\x01\x04\x02\x00\xe8\x07\x04\x03\x00\x00\x03", 11));
}

}  // namespace
}  // namespace snapgraph
