#include "server/http/routes.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/metadata.h"
#include "base/reason.h"
#include "base/text.h"
#include "server/http/http_call.h"
#include "server/http/pages.h"
#include "server/http/uploads.h"

namespace snapgraph {
namespace {

constexpr std::string_view kUploadPrefix = "/graphs/";

std::string_view PathOf(const HttpConnection& connection) {
  const std::string_view target = connection.request().target();
  return target.substr(0, target.find('?'));
}

std::string_view QueryOf(const HttpConnection& connection) {
  const std::string_view target = connection.request().target();
  return target.substr(std::min(PathOf(connection).size() + 1, target.size()));
}

bool IsGet(const HttpConnection& connection) {
  return connection.request().method() == http::verb::get ||
         connection.request().method() == http::verb::head;
}

Async<> RefuseVerb(HttpConnection& connection, std::string_view allowed) {
  connection.reply_headers().set(http::field::allow, allowed);
  return connection.Refuse(InvalidArgument("this path takes %s", allowed), 405);
}

Async<> RefusePath(HttpConnection& connection, std::string_view hint) {
  return connection.Refuse(Error(absl::StatusCode::kUnimplemented, "there is nothing at %s; %s",
                                 Quoted(PathOf(connection)), hint),
                           404);
}

absl::StatusOr<CallFormat> FormatOf(const Method& method, std::string_view content_type) {
  const bool takes_stream = method.descriptor->client_streaming();
  const bool gives_stream = method.descriptor->server_streaming();
  const std::optional<Codec> codec = Codec::Of(content_type);
  if (codec && codec->has_envelopes && (takes_stream || gives_stream))
    return CallFormat{EnvelopeReader(takes_stream), codec->is_json, *codec};
  if (codec && !codec->has_envelopes && !takes_stream && (codec->is_json || !gives_stream))
    return CallFormat{WholeBodyReader(), codec->is_json, *codec};
  return InvalidArgument(
      "%s does not take the Content-Type %s; send %s", method.name, Quoted(content_type),
      takes_stream
          ? "application/connect+json or application/connect+proto, or PUT a file to /graphs/NAME"
      : gives_stream ? "application/json, as curl --json does, or application/connect+json or "
                       "application/connect+proto"
                     : "application/json, as curl --json does, or application/proto");
}

class Api {
 public:
  Api(CallEnvironment& environment, OriginPolicy policy, std::function<bool()> is_ready)
      : environment_(environment), policy_(std::move(policy)), is_ready_(std::move(is_ready)) {}

  Async<> operator()(HttpConnection& connection) const {
    const std::string_view path = PathOf(connection);
    // A load balancer's probe may name any host.
    if (path == "/health" && IsGet(connection))
      return is_ready_() ? connection.Reply(200, "text/plain", "ready\n")
                         : connection.Reply(503, "text/plain", "not ready\n");

    const Method* const method = FindMethod(path);
    const std::string_view origin = connection.header("origin");
    if (absl::Status foreign = policy_.Check(connection.header("host"), origin); !foreign.ok())
      return Refuse(connection, method, std::move(foreign));
    if (!origin.empty()) AllowOrigin(origin, connection.reply_headers());
    if (connection.request().method() == http::verb::options) return AnswerPreflight(connection);

    if (method != nullptr) return Call(*method, connection);
    if (path.starts_with(kUploadPrefix)) return Upload(connection);
    if (!IsPage(path)) return RefusePath(connection, "/openapi.json lists the methods");
    return IsGet(connection) ? ServePage(path, connection) : RefuseVerb(connection, "GET, HEAD");
  }

 private:
  static void AllowOrigin(std::string_view origin, http::fields& headers) {
    static const std::string exposed =
        absl::StrCat("trailer-", kPositionKey, ", trailer-", kReasonKey);
    headers.set(http::field::access_control_allow_origin, origin);
    headers.set(http::field::access_control_expose_headers, exposed);
    headers.set(http::field::vary, "Origin");
  }

  static Async<> AnswerPreflight(HttpConnection& connection) {
    http::fields& headers = connection.reply_headers();
    headers.set(http::field::access_control_allow_methods, "GET, POST, PUT");
    headers.set(http::field::access_control_allow_headers,
                connection.header("access-control-request-headers"));
    headers.set(http::field::access_control_max_age, "7200");
    return connection.Reply(204, {}, {});
  }

  // For a call that never begins.
  Async<> Refuse(HttpConnection& connection, const Method* method, absl::Status error,
                 unsigned status = 0) const {
    environment_.metrics.RecordRefusal(method, error.code());
    return connection.Refuse(std::move(error), status);
  }

  Async<> Call(const Method& method, HttpConnection& connection) const {
    if (connection.request().method() != http::verb::post) return RefuseVerb(connection, "POST");
    absl::StatusOr<CallFormat> format = FormatOf(method, connection.header("content-type"));
    if (!format.ok()) return Refuse(connection, &method, format.status(), 415);
    const std::string_view encoding = connection.header(
        format->replies.has_envelopes ? "connect-content-encoding" : "content-encoding");
    if (!encoding.empty() && encoding != "identity") {
      connection.reply_headers().set(http::field::accept_encoding, "identity");
      return Refuse(connection, &method,
                    absl::UnimplementedError("this server takes no compressed messages"));
    }
    if (const std::string_view version = connection.header("connect-protocol-version");
        !version.empty() && version != "1")
      return Refuse(connection, &method, InvalidArgument("Connect-Protocol-Version must be 1"));
    return RunCall(environment_, method, *std::move(format), connection);
  }

  Async<> Upload(HttpConnection& connection) const {
    const std::string_view rest = PathOf(connection).substr(kUploadPrefix.size());
    const std::string_view suffix = rest.substr(std::min(rest.find('/'), rest.size()));
    const auto route = std::ranges::find(UploadRoutes(), suffix, &UploadRoute::suffix);
    if (route == UploadRoutes().end())
      return RefusePath(connection, "files go to /graphs/NAME and /graphs/NAME/attributes");
    if (connection.request().method() != http::verb::put) return RefuseVerb(connection, "PUT");
    const Method* const method = &route->method;
    if (const std::string type = MediaTypeOf(connection.header("content-type"));
        type == "application/x-www-form-urlencoded" || type == "multipart/form-data")
      return Refuse(connection, method,
                    InvalidArgument("send the file itself and not a form, as curl -T FILE does"),
                    415);

    if (!connection.header("content-range").empty())
      return Refuse(connection, method,
                    InvalidArgument("an upload cannot be resumed; send the whole file"));
    const auto header =
        route->Header(rest.substr(0, rest.size() - suffix.size()), QueryOf(connection));
    if (!header.ok()) return Refuse(connection, method, header.status());
    return RunCall(environment_, *method, {FileReader(**header), /*reads_json=*/false}, connection);
  }

  CallEnvironment& environment_;
  OriginPolicy policy_;
  std::function<bool()> is_ready_;
};

Async<> ServeMetrics(Metrics& metrics, HttpConnection& connection) {
  if (PathOf(connection) != "/metrics")
    co_return co_await RefusePath(connection, "this address has only /metrics");
  if (!IsGet(connection)) co_return co_await RefuseVerb(connection, "GET, HEAD");
  const std::string text = metrics.Scrape();
  co_await connection.Reply(200, "text/plain; version=0.0.4; charset=utf-8", text);
}

}  // namespace

HttpConnection::Handler ApiRoutes(CallEnvironment& environment, OriginPolicy policy,
                                  std::function<bool()> is_ready) {
  return Api(environment, std::move(policy), std::move(is_ready));
}

HttpConnection::Handler MetricsRoutes(Metrics& metrics) {
  return std::bind_front(ServeMetrics, std::ref(metrics));
}

}  // namespace snapgraph
