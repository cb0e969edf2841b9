// http_bench GRPC_ADDRESS HTTP_ADDRESS < REQUESTS
//
// Times the same recommendations, one at a time on one open connection: over gRPC, and over HTTP
// in binary and in JSON. Each time includes writing the request and parsing the reply. The input
// has a RecommendRequest in JSON on each line. Prints the medians as JSON.

#include <google/protobuf/util/json_util.h>

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>

#include "bench/timing.h"
#include "client/cpp/client.h"

namespace snapgraph {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;

class HttpClient {
 public:
  explicit HttpClient(const std::string& address) : address_(address) {
    const size_t colon = address.rfind(':');
    boost::asio::connect(socket_, tcp::resolver(context_).resolve(address.substr(0, colon),
                                                                  address.substr(colon + 1)));
    socket_.set_option(tcp::no_delay(true));
    buffer_.reserve(size_t{64} << 10);
  }

  absl::StatusOr<std::string> Recommend(const char* type, std::string body) {
    http::request<http::string_body> request(http::verb::post, "/snapgraph.v1.Snapgraph/Recommend",
                                             11, std::move(body));
    request.set(http::field::host, address_);
    request.set(http::field::content_type, type);
    request.prepare_payload();
    http::write(socket_, request);
    http::response<http::string_body> response;
    http::read(socket_, buffer_, response);
    if (response.result() != http::status::ok) return absl::UnknownError(response.body());
    return std::move(response.body());
  }

 private:
  const std::string address_;
  boost::asio::io_context context_;
  tcp::socket socket_{context_};
  boost::beast::flat_buffer buffer_;
};

struct Request {
  v1::RecommendRequest message;
  nlohmann::json json;
};

absl::Status Run(const std::string& grpc_address, const std::string& http_address) {
  std::vector<Request> requests;
  for (const std::string& line : ReadKeys()) {
    Request& request = requests.emplace_back(Request{{}, nlohmann::json::parse(line)});
    if (!google::protobuf::util::JsonStringToMessage(line, &request.message).ok())
      return InvalidArgument("%s is no request", line);
  }
  const Client grpc({grpc_address});
  HttpClient client(http_address);
  const auto over_grpc = [&](const Request& request) {
    return grpc.Recommend(request.message).status();
  };
  const auto in_binary = [&](const Request& request) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::string body,
                        client.Recommend("application/proto", request.message.SerializeAsString()));
    return v1::RecommendResponse().ParseFromString(body) ? absl::OkStatus()
                                                         : absl::DataLossError(body);
  };
  const auto in_json = [&](const Request& request) -> absl::Status {
    SG_ASSIGN_OR_RETURN(const std::string body,
                        client.Recommend("application/json", request.json.dump()));
    return nlohmann::json::parse(body).contains("recommendation") ? absl::OkStatus()
                                                                  : absl::DataLossError(body);
  };
  const std::array<std::function<absl::Status(const Request&)>, 3> ways = {over_grpc, in_binary,
                                                                           in_json};

  for (const Request& request : requests)
    SG_RETURN_IF_ERROR(over_grpc(request));  // Warms the cache.
  std::array<std::vector<double>, 3> times;
  constexpr size_t kTurn = 250;
  for (size_t turn = 0; (turn + 1) * kTurn <= requests.size(); ++turn) {
    for (size_t i = 0; i < ways.size(); ++i) {
      const size_t way = (turn + i) % ways.size();  // Each goes first as often.
      for (const Request& request : std::span(requests).subspan(turn * kTurn, kTurn))
        SG_RETURN_IF_ERROR(Time([&] { return ways[way](request); }, times[way]));
    }
  }
  absl::PrintF("[%f, %f, %f]\n", Median(times[0]), Median(times[1]), Median(times[2]));
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
