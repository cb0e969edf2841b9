#include "server/http/call_body.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/status.h"
#include "server/api/message_size.h"
#include "server/http/connect.h"

namespace snapgraph {
namespace {

using NextRequest = Async<absl::StatusOr<bool>>;

absl::Status CheckMessageSize(size_t bytes) {
  if (bytes <= kMaxRequestBytes) return absl::OkStatus();
  return Error(absl::StatusCode::kResourceExhausted,
               "a message may have %d MiB; send it in smaller parts", kMaxRequestBytes >> 20);
}

// Reads until `bytes` has `size`, or the body ends. With `is_timed` it must come at a steady pace.
Async<absl::Status> ReadUpTo(HttpConnection& connection, size_t size, std::string& bytes,
                             const HoldBytes& hold, bool is_timed) {
  const HttpConnection::Clock::time_point start = HttpConnection::Clock::now();
  absl::Status status;
  while (status.ok() && bytes.size() < size && !connection.is_body_read()) {
    if (is_timed) connection.SetDeadline(start + HttpConnection::TimeFor(bytes.size()));
    status = hold(bytes.size());
    if (status.ok()) status = co_await connection.ReadBody(bytes, size - bytes.size());
  }
  if (is_timed) connection.SetDeadline(HttpConnection::Clock::time_point::max());
  co_return status;
}

NextRequest ReadWholeBody(HttpConnection& connection, std::string& message, const HoldBytes& hold) {
  absl::Status status = CheckMessageSize(connection.declared_body_bytes());
  if (status.ok())
    status = co_await ReadUpTo(connection, kMaxRequestBytes + 1, message, hold, true);
  if (status.ok()) status = CheckMessageSize(message.size());
  if (!status.ok()) co_return status;
  co_return true;
}

NextRequest ReadEnvelope(bool is_stream, HttpConnection& connection, std::string& message,
                         const HoldBytes& hold) {
  std::string prefix;
  // A stream may pause between messages, and not within one.
  absl::Status status = co_await ReadUpTo(connection, 1, prefix, hold, !is_stream);
  if (status.ok()) status = co_await ReadUpTo(connection, Envelope::kBytes, prefix, hold, true);
  if (!status.ok()) co_return status;
  if (prefix.empty()) co_return false;
  if (prefix.size() < Envelope::kBytes || prefix[0] != 0)
    co_return InvalidArgument(
        "each message of this Content-Type follows a zero byte and its length, uncompressed");
  const size_t size = Envelope::Decode(prefix).size;
  status = CheckMessageSize(size);
  // For the only request, the byte more shows whether another follows.
  if (status.ok())
    status = co_await ReadUpTo(connection, is_stream ? size : size + 1, message, hold, true);
  if (!status.ok()) co_return status;
  if (message.size() < size) co_return InvalidArgument("the body ends within a message");
  if (message.size() > size) co_return InvalidArgument("this method takes one request");
  co_return true;
}

class FileRequests {
 public:
  explicit FileRequests(const google::protobuf::Message& header) : request_(header.New()) {
    request_->CopyFrom(header);
  }

  NextRequest Read(HttpConnection& connection, std::string& message) {
    if (std::exchange(has_begun_, true)) {
      constexpr size_t kPieceBytes = size_t{512} << 10;
      std::string piece;
      do {
        const absl::Status status = co_await connection.ReadBody(piece, kPieceBytes - piece.size());
        if (!status.ok()) co_return status;
      } while (piece.size() < kPieceBytes && !connection.is_body_read() && connection.has_input());
      const google::protobuf::Descriptor& type = *request_->GetDescriptor();
      const google::protobuf::Reflection& fields = *request_->GetReflection();
      if (piece.empty()) {
        fields.MutableMessage(request_.get(), type.FindFieldByName("commit"));
      } else {
        fields.SetString(request_.get(), type.FindFieldByName("data"), std::move(piece));
      }
    }
    message = request_->SerializeAsString();
    request_->Clear();
    co_return true;
  }

 private:
  const std::unique_ptr<google::protobuf::Message> request_;
  bool has_begun_ = false;
};

}  // namespace

RequestReader WholeBodyReader() { return ReadWholeBody; }

RequestReader EnvelopeReader(bool is_stream) { return std::bind_front(ReadEnvelope, is_stream); }

RequestReader FileReader(const google::protobuf::Message& header) {
  return [requests = std::make_shared<FileRequests>(header)](
             HttpConnection& connection, std::string& message, const HoldBytes&) {
    return requests->Read(connection, message);
  };
}

}  // namespace snapgraph
