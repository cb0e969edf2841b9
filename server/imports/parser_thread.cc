#include "server/imports/parser_thread.h"

#include <memory>
#include <utility>

#include "base/node_key.h"

namespace snapgraph {

class ParserThread::Source final : public ByteSource {
 public:
  explicit Source(ParserThread& parser) : parser_(parser) {}

  absl::StatusOr<std::string_view> Read() override { return parser_.AwaitBytes(); }

  absl::Status Check() const override {
    return parser_.stopped_ ? absl::CancelledError() : parser_.cancellation_.Check();
  }

  absl::Status Reserve(uint64_t bytes) override {
    parser_.refusal_.Update(parser_.memory_.GrowBy(bytes));
    return parser_.refusal_;
  }

 private:
  ParserThread& parser_;
};

class ParserThread::Sink final : public GraphSink {
 public:
  explicit Sink(ParserThread& parser) : parser_(parser) {}

  absl::Status Begin(const GraphTraits& traits) override {
    batch_.traits = traits;
    return absl::OkStatus();
  }

  absl::Status AddNode(std::string_view key, bool hidden) override {
    batch_.nodes.push_back({Keep(key), hidden});
    return batch_.text.size() < kBatchBytes ? absl::OkStatus() : Flush();
  }

  absl::Status AddAttributes(NodeAttributes node) override {
    constexpr size_t kBatchNodes = 64;
    batch_.attributes.push_back(std::move(node));
    return batch_.attributes.size() < kBatchNodes ? absl::OkStatus() : Flush();
  }

  absl::Status AddEdge(std::string_view source, std::string_view target, EdgeValue value) override {
    batch_.edges.push_back({Keep(source), Keep(target), value.weight, value.stamp});
    return batch_.text.size() < kBatchBytes ? absl::OkStatus() : Flush();
  }

  absl::Status Flush() { return parser_.Hand(std::exchange(batch_, {})); }

 private:
  static constexpr size_t kBatchBytes = size_t{64} << 10;

  std::string_view Keep(std::string_view key) {
    if (batch_.text.empty())
      batch_.text.reserve(kBatchBytes + 2 * kMaxKeyBytes);  // So that it never moves.
    return {&*batch_.text.insert(batch_.text.end(), key.begin(), key.end()), key.size()};
  }

  ParserThread& parser_;
  Batch batch_;
};

ParserThread::ParserThread(std::string name, GraphFileOptions options, MemoryBudget* memory,
                           const Cancellation& cancellation)
    : name_(std::move(name)),
      options_(std::move(options)),
      cancellation_(cancellation),
      memory_(memory) {}

void ParserThread::Parse() {
  Sink sink(*this);
  absl::StatusOr<GraphFileReport> outcome =
      ReadGraph({name_, std::make_unique<Source>(*this)}, options_, sink);
  if (!refusal_.ok()) outcome = refusal_;  // The parser would report it as a fault of the file.
  memory_.ShrinkTo(0);
  if (outcome.ok()) sink.Flush().IgnoreError();  // It fails only after Stop().
  const std::lock_guard lock(mutex_);
  outcome_ = std::move(outcome);
  changed_.notify_all();
}

ParserThread::~ParserThread() { Stop(); }

void ParserThread::Stop() {
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }
  if (thread_.joinable()) thread_.join();
}

absl::StatusOr<std::string_view> ParserThread::AwaitBytes() {
  std::unique_lock lock(mutex_);
  wants_bytes_ = !bytes_;
  changed_.notify_all();
  changed_.wait(lock, [&] { return bytes_ || stopped_; });
  if (stopped_) return absl::CancelledError();
  return *std::exchange(bytes_, std::nullopt);
}

absl::Status ParserThread::Hand(Batch batch) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !batch_ || stopped_; });
  if (stopped_) return absl::CancelledError();
  batch_ = std::move(batch);
  changed_.notify_all();
  return absl::OkStatus();
}

absl::Status ParserThread::Feed(std::string_view bytes, Consumer consume) {
  if (!thread_.joinable()) thread_ = std::thread([this] { Parse(); });
  std::unique_lock lock(mutex_);
  bytes_ = bytes;
  wants_bytes_ = false;
  changed_.notify_all();
  while (true) {
    changed_.wait(lock, [&] { return batch_ || wants_bytes_ || outcome_; });
    if (!batch_) break;
    const Batch batch = *std::exchange(batch_, std::nullopt);
    changed_.notify_all();
    lock.unlock();
    absl::Status status = cancellation_.Check();
    if (status.ok()) status = consume(batch);
    if (!status.ok()) {
      Stop();  // The parser still refers to the caller's bytes.
      return status;
    }
    lock.lock();
  }
  SG_RETURN_IF_ERROR(cancellation_.Check());  // The parser reports this as an unreadable file.
  return outcome_ ? outcome_->status() : absl::OkStatus();
}

}  // namespace snapgraph
