#include "server/imports/parser_thread.h"

#include <random>

#include "tests/support/status.h"

namespace snapgraph {
namespace {

constexpr size_t kPathEdges = 150'000;  // More than is read ahead to work out the format.

std::string PathFile() {
  std::string text;
  for (size_t i = 0; i < kPathEdges; ++i) absl::StrAppendFormat(&text, "%d %d\n", i, i + 1);
  return text;
}

// Each piece is freed as soon as it has been fed, as a gRPC message is.
absl::Status FeedInPieces(std::string_view text, ParserThread& parser,
                          ParserThread::Consumer consume) {
  for (std::mt19937 random(1); !text.empty();) {
    const std::string piece(text.substr(0, 1 + random() % 100'000));
    text.remove_prefix(piece.size());
    SG_RETURN_IF_ERROR(parser.Feed(piece, consume));
  }
  return absl::OkStatus();
}

TEST(ParserThread, PassesOnEveryEdgeInOrderWhereverTheBytesAreCut) {
  const Cancellation never;
  ParserThread parser("f", {}, nullptr, never);
  size_t in_order = 0;
  const auto count = [&](const ParserThread::Batch& batch) {
    for (const KeyedEdge& edge : batch.edges)
      in_order += edge.source == std::to_string(in_order) ? 1 : 0;
    return absl::OkStatus();
  };
  Must(FeedInPieces(PathFile(), parser, count));
  Must(parser.Feed({}, count));
  EXPECT_EQ(in_order, kPathEdges);
  EXPECT_EQ(parser.report().format, "edges");
}

TEST(ParserThread, EndsAtAFailureOrACancellationOrWhenItIsDropped) {
  const std::string text = PathFile();
  Cancellation cancellation;
  ParserThread failing("f", {}, nullptr, cancellation);
  EXPECT_THAT(FeedInPieces(text, failing, [](const auto&) { return absl::DataLossError(""); }),
              Fails(absl::StatusCode::kDataLoss));
  ParserThread dropped("f", {}, nullptr, cancellation);
  Must(FeedInPieces(text, dropped, [](const auto&) { return absl::OkStatus(); }));
  ParserThread cancelled("f", {}, nullptr, cancellation);
  const auto cancel = [&](const ParserThread::Batch&) {
    cancellation.Cancel();
    return absl::OkStatus();
  };
  EXPECT_THAT(FeedInPieces(text, cancelled, cancel), Fails(absl::StatusCode::kCancelled));
}

}  // namespace
}  // namespace snapgraph
