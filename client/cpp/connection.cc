#include "client/cpp/connection.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/metadata.h"
#include "base/random_id.h"
#include "base/reason.h"
#include "base/text.h"
#include "proto/service.h"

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

bool IsIdempotent(const google::protobuf::Descriptor& request) {
  const auto& service = SnapgraphService();
  for (int i = 0; i < service.method_count(); ++i) {
    if (service.method(i)->input_type() == &request)
      return service.method(i)->options().idempotency_level() ==
             google::protobuf::MethodOptions::IDEMPOTENT;
  }
  return false;
}

std::string NewRequestId() { return absl::StrFormat("%016x%016x", RandomId(), RandomId()); }

Client::Connection::Retries::Retries(Connection& connection, bool names_call)
    : connection_(connection), call_id_(names_call ? RandomId() : 0) {
  if (names_call) connection.AskIsCluster();
}

bool Client::Connection::Retries::ShouldRepeat(const absl::Status& status) {
  if (!(absl::IsUnavailable(status) ? connection_.AskIsCluster() : connection_.is_cluster()))
    return false;
  // A server that has restarted lacks the leases that the others hold.
  if (ReasonOf(status) == kNotPinned) return ++attempts_ < 30;
  if (!absl::IsUnavailable(status)) return false;
  const auto now = std::chrono::steady_clock::now();
  const ClientOptions& options = connection_.options_;
  if (!deadline_)
    deadline_ = now + std::min(options.patience, options.timeout.value_or(options.patience));
  if (now >= *deadline_) return false;
  // The first few go to other servers, which are likely well.
  const uint64_t longest_ms = uint64_t{1} << std::min(2 * attempts_++, 9);
  std::this_thread::sleep_for(std::chrono::milliseconds(RandomId() % longest_ms));
  return true;
}

Client::Connection::Connection(ClientOptions options)
    : options_(std::move(options)), opened_(OpenChannel(options_)) {
  if (opened_.ok()) stub_ = v1::Snapgraph::NewStub(channel());
}

absl::Status Client::Connection::Prepare(grpc::ClientContext& context, uint64_t call_id) const {
  SG_RETURN_IF_ERROR(opened_.status());
  if (options_.timeout) context.set_deadline(std::chrono::system_clock::now() + *options_.timeout);
  if (!opened_->authorization.empty()) context.AddMetadata("authorization", opened_->authorization);
  if (call_id != 0) context.AddMetadata(kCallIdKey, std::to_string(call_id));
  if (options_.max_lag) context.AddMetadata(kMaxLagKey, std::to_string(options_.max_lag->count()));
  if (options_.session || options_.position != 0 || options_.max_lag)
    context.AddMetadata(kPositionKey, std::to_string(position()));
  return absl::OkStatus();
}

void Client::Connection::NotePosition(uint64_t position) {
  for (uint64_t known = position_;
       known < position && !position_.compare_exchange_weak(known, position);) {
  }
}

bool Client::Connection::AskIsCluster() {
  if (servers_ == Servers::kUnknown) {
    grpc::ClientContext context;
    v1::Cluster ignored;
    if (!Prepare(context).ok()) return false;
    // If no server answers, the call that follows waits long enough.
    context.set_deadline(
        std::min(context.deadline(), std::chrono::system_clock::now() + std::chrono::seconds(2)));
    Convert(stub().GetCluster(&context, {}, &ignored), context).IgnoreError();
  }
  return is_cluster();
}

size_t Client::Connection::HashOf(const google::protobuf::Message& message) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);  // For maps.
    message.SerializeToCodedStream(&coded);
  }
  return std::hash<std::string>()(bytes);
}

std::optional<v1::Lease> Client::Connection::TryToPin(const std::string& graph) {
  if (graph.find('@') != std::string::npos) return std::nullopt;
  v1::PinGraphRequest request;
  request.set_graph(graph);
  request.mutable_idle()->set_seconds(60);
  grpc::ClientContext context;
  v1::Lease lease;
  if (Prepare(context).ok() && Convert(stub().PinGraph(&context, request, &lease), context).ok())
    return lease;
  return std::nullopt;
}

void Client::Connection::Unpin(const v1::Lease& lease) {
  v1::UnpinGraphRequest request;
  request.set_id(lease.id());
  grpc::ClientContext context;
  v1::UnpinGraphResponse ignored;
  if (Prepare(context).ok())
    stub().UnpinGraph(&context, request, &ignored);  // Or else it runs out.
}

absl::Status Client::Connection::Convert(const grpc::Status& status,
                                         const grpc::ClientContext& context) {
  const auto& trailers = context.GetServerTrailingMetadata();
  if (const auto found = trailers.find(kPositionKey); found != trailers.end()) {
    servers_ = Servers::kCluster;
    if (uint64_t position = 0;
        absl::SimpleAtoi({found->second.data(), found->second.size()}, &position))
      NotePosition(position);
  } else if (status.ok() || status.error_code() == grpc::UNIMPLEMENTED) {
    servers_ = Servers::kAlone;
  }
  if (status.ok()) return absl::OkStatus();
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  if (const auto reason = trailers.find(kReasonKey); reason != trailers.end())
    return WithReason({reason->second.data(), reason->second.size()},
                      {code, status.error_message()});
  if (code == absl::StatusCode::kUnavailable && channel()->GetState(false) != GRPC_CHANNEL_READY) {
    return Error(code,
                 "no server answers at %s; start snapgraphd, or check the address and TLS (%s)",
                 Quoted(options_.address), status.error_message());
  }
  // Short of memory for arriving messages, gRPC drops any connection's calls. It cancels those that
  // arrive as a server stops, and gives no cause.
  if ((code == absl::StatusCode::kResourceExhausted &&
       absl::StrContains(status.error_message(), "RST_STREAM")) ||
      (code == absl::StatusCode::kCancelled &&
       (servers_ != Servers::kAlone || status.error_message() == "CANCELLED")))
    return Error(absl::StatusCode::kUnavailable, "the server dropped the call (%s)",
                 status.error_message());
  if (code == absl::StatusCode::kDeadlineExceeded) {
    return Error(code, "the call did not finish within its timeout; allow more, or ask for less");
  }
  return {code, status.error_message()};
}

}  // namespace snapgraph
