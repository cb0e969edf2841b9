#ifndef SNAPGRAPH_SERVER_CALLS_METHOD_CALL_H_
#define SNAPGRAPH_SERVER_CALLS_METHOD_CALL_H_

#include <functional>
#include <memory>
#include <variant>

#include "server/calls/call.h"

namespace snapgraph {

// Runs a method's handler, in whichever shape it has, as an exchange of messages with a transport.
// It asks for one thing at a time, from any thread, and Finish() is the last. So a client that is
// slow holds no worker, and one that is fast is held back.
class MethodCall : public Call {
 protected:
  using Call::Call;

  virtual void Read() = 0;   // The next request. Ends in OnRead().
  virtual void Write() = 0;  // The reply that was set. Ends in OnWritten().
  virtual void Finish(CallEnd end, bool has_reply) = 0;

  // For the transport. After each of the first three, the call may be finished.
  void Begin();
  void OnRead(const absl::StatusOr<bool>& has_request);
  void OnWritten(bool is_sent);
  void Cancel() { cancellation().Cancel(); }  // Thread-safe.

 private:
  using Produce = Producer<Method::Message>;

  bool is_upload() const { return std::holds_alternative<Method::RequestStream>(method().handler); }
  bool is_exchange() const { return method().descriptor->client_streaming() && !is_upload(); }

  absl::Status Handle();
  absl::Status StartQueued(std::function<absl::Status()> next);
  void ProduceNext();
  void ReadUploadPart();
  void Consume(const absl::StatusOr<bool>& has_request);
  absl::Status Send(std::shared_ptr<void> state);
  absl::Status FinishWithReply();
  void Fail(const absl::Status& status) override;

  std::shared_ptr<Produce> producer_;  // The ticket has it while a message is being sent.
  Consumer<Method::Message> consumer_;
  Progress progress_ = Progress::kMore;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_CALLS_METHOD_CALL_H_
