#include "client/cpp/connection.h"

#include "absl/strings/match.h"
#include "base/reason.h"
#include "base/text.h"

namespace snapgraph {

absl::Status ValidateText(const google::protobuf::Message& message) {
  using Field = google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const Field*> fields;
  reflection.ListFields(message, &fields);
  for (const Field* field : fields) {
    if (field->type() != Field::TYPE_STRING && field->type() != Field::TYPE_MESSAGE) continue;
    const bool many = field->is_repeated();
    for (int i = 0; i < (many ? reflection.FieldSize(message, field) : 1); ++i) {
      if (field->type() == Field::TYPE_STRING) {
        SG_RETURN_IF_ERROR(ValidateUtf8(many ? reflection.GetRepeatedString(message, field, i)
                                             : reflection.GetString(message, field)));
      } else {
        SG_RETURN_IF_ERROR(ValidateText(many ? reflection.GetRepeatedMessage(message, field, i)
                                             : reflection.GetMessage(message, field)));
      }
    }
  }
  return absl::OkStatus();
}

Client::Connection::Connection(ClientOptions options)
    : options_(std::move(options)), opened_(OpenChannel(options_)) {
  if (opened_.ok()) stub_ = v1::Snapgraph::NewStub(channel());
}

absl::Status Client::Connection::Prepare(grpc::ClientContext& context) const {
  SG_RETURN_IF_ERROR(opened_.status());
  if (options_.timeout) context.set_deadline(std::chrono::system_clock::now() + *options_.timeout);
  if (!opened_->authorization.empty()) context.AddMetadata("authorization", opened_->authorization);
  return absl::OkStatus();
}

absl::Status Client::Connection::Convert(const grpc::Status& status,
                                         const grpc::ClientContext& context) const {
  if (status.ok()) return absl::OkStatus();
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  const auto& trailers = context.GetServerTrailingMetadata();
  if (const auto reason = trailers.find(kReasonKey); reason != trailers.end())
    return WithReason({reason->second.data(), reason->second.size()},
                      {code, status.error_message()});
  if (code == absl::StatusCode::kUnavailable && channel()->GetState(false) != GRPC_CHANNEL_READY) {
    return Error(code,
                 "no server answers at %s; start snapgraphd, or check the address and TLS (%s)",
                 Quoted(options_.address), status.error_message());
  }
  // Short of memory for arriving messages, gRPC drops any connection's calls.
  if (code == absl::StatusCode::kResourceExhausted &&
      absl::StrContains(status.error_message(), "RST_STREAM"))
    return Error(absl::StatusCode::kUnavailable, "the server dropped the call (%s)",
                 status.error_message());
  if (code == absl::StatusCode::kDeadlineExceeded) {
    return Error(code, "the call did not finish within its timeout; allow more, or ask for less");
  }
  return {code, status.error_message()};
}

}  // namespace snapgraph
