// The method table: who may call each of the service's methods, where it runs, whether it is safe
// to retry, and its handler. The transport and the metrics know the methods only through it.

#ifndef SNAPGRAPH_SERVER_API_METHODS_H_
#define SNAPGRAPH_SERVER_API_METHODS_H_

#include <google/protobuf/message.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "server/api/tokens.h"
#include "server/api/work.h"
#include "server/runtime/engine.h"

namespace snapgraph {

struct Access {
  Role role = Role::kAdmin;    // The lowest role that may call.
  bool changes_store = false;  // Then a read-only replica refuses.
  bool awaits_log = true;      // In a cluster, whether it first waits for earlier writes.
};

struct Method {
  using Message = google::protobuf::Message;

  // The shapes of a handler. Each message is of the method's own type. Work that is null stands for
  // a reply that is filled in already.
  using Unary =
      std::function<absl::StatusOr<Work>(Engine&, const Caller&, const Message&, Message&)>;
  using ReplyStream = std::function<absl::StatusOr<Producer<Message>>(Engine&, const Message&)>;
  using RequestStream = std::function<Consumer<Message>(Engine&, Message& reply)>;
  // For a unary call, or a stream that answers each request.
  using Queued = std::function<Starter<Message, Message>(Engine&, const Caller&)>;

  std::string_view name;
  Access access;
  WorkerPool& (Engine::*pool)() = nullptr;
  std::variant<Unary, ReplyStream, RequestStream, Queued> handler;

  // The rest is read from the .proto files, where the clients find it too.
  std::string path;  // As in "/snapgraph.v1.Snapgraph/Embed".
  const google::protobuf::MethodDescriptor* descriptor = nullptr;
  bool is_idempotent = false;  // Then clients retry it, and the server may cut it short.
  const Message* empty_request = nullptr;
  const Message* empty_reply = nullptr;
  const google::protobuf::FieldDescriptor* graph_field = nullptr;    // Of the request, or null.
  const google::protobuf::FieldDescriptor* options_field = nullptr;  // Likewise.
};

std::span<const Method> Methods();

// Null for an unknown path.
const Method* FindMethod(std::string_view path);

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_API_METHODS_H_
