#ifndef SNAPGRAPH_CLIENT_CPP_CHANNEL_H_
#define SNAPGRAPH_CLIENT_CPP_CHANNEL_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cpp/options.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace snapgraph {

struct ClientChannel {
  std::shared_ptr<grpc::Channel> channel;
  std::string authorization;  // The metadata of that name for each call, or empty.
};

// Reads the options' files; it does not connect yet. The channel balances among its servers, and
// tries a repeatable call that is UNAVAILABLE up to three times. A call to a server that has frozen
// is UNAVAILABLE within 20 seconds.
absl::StatusOr<ClientChannel> OpenChannel(const ClientOptions& options);

}  // namespace snapgraph

#endif  // SNAPGRAPH_CLIENT_CPP_CHANNEL_H_
