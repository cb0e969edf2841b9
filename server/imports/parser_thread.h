#ifndef SNAPGRAPH_SERVER_IMPORTS_PARSER_THREAD_H_
#define SNAPGRAPH_SERVER_IMPORTS_PARSER_THREAD_H_

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/cancellation.h"
#include "base/memory_budget.h"
#include "formats/graphs/graph_file.h"
#include "storage/bulk/graph_builder.h"

namespace snapgraph {

// Parses a file whose bytes arrive in pieces. The parsers pull their input, so they get a thread;
// it works only while a caller waits in Feed(), and one batch ahead of it. One caller at a time.
class ParserThread {
 public:
  struct Batch {
    std::optional<GraphTraits> traits;  // In the first batch.
    std::vector<KeyedNode> nodes;
    std::vector<KeyedEdge> edges;
    std::vector<NodeAttributes> attributes;
    std::vector<char> text;  // What the keys refer to.
  };
  using Consumer = absl::FunctionRef<absl::Status(const Batch&)>;

  // The budget, which may be null, and the cancellation must outlive it.
  ParserThread(std::string name, GraphFileOptions options, MemoryBudget* memory,
               const Cancellation& cancellation);
  ~ParserThread();

  // Returns when the bytes are used up, with the batches so far consumed. No bytes mean the file's
  // end, after which there is a report. No calls after one has failed.
  absl::Status Feed(std::string_view bytes, Consumer consume);

  const GraphFileReport& report() const { return **outcome_; }

  // Call it only after Feed() has returned.
  uint64_t memory_asked() const { return memory_.most_asked(); }

 private:
  class Source;
  class Sink;

  void Parse();
  absl::StatusOr<std::string_view> AwaitBytes();
  absl::Status Hand(Batch batch);
  void Stop();

  const std::string name_;
  const GraphFileOptions options_;
  const Cancellation& cancellation_;
  MemoryReservation memory_;  // The parser's thread alone uses these two.
  absl::Status refusal_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<std::string_view> bytes_;  // Offered, and not yet taken.
  bool wants_bytes_ = false;               // The parser is done with the last ones.
  std::optional<Batch> batch_;
  std::optional<absl::StatusOr<GraphFileReport>> outcome_;
  std::atomic<bool> stopped_ = false;
  std::thread thread_;  // Started by the first Feed(), so that a silent upload reserves no memory.
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_IMPORTS_PARSER_THREAD_H_
