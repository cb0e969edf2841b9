#include "server/grpc/raw_services.h"

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <gtest/gtest.h>

#include <chrono>
#include <functional>
#include <future>
#include <latch>
#include <memory>
#include <string>
#include <utility>

namespace snapgraph {
namespace {

// Runs a function on the transport's thread, and then refuses the call.
class RunningReactor final : public Reactor {
 public:
  RunningReactor(RawStream& stream, std::function<void()> run)
      : stream_(stream), run_(std::move(run)) {}

  void OnStart() override {
    run_();
    stream_.Finish(absl::AbortedError("it ran"));
  }

 private:
  RawStream& stream_;
  const std::function<void()> run_;
};

std::string MessageOfCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path) {
  grpc::GenericStub stub(channel);
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(1));
  const grpc::Slice nothing;
  grpc::ByteBuffer reply;
  grpc::Status status;
  grpc::CompletionQueue queue;
  const auto call = stub.PrepareUnaryCall(&context, path, {&nothing, 1}, &queue);
  call->StartCall();
  call->Finish(&reply, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return status.error_message();
}

TEST(RawServices, ACallIsServedWhileTheOnlyPollerIsHeldUp) {
  std::latch is_held(1);
  std::latch may_go_on(1);
  RawServices services;
  services.Add("/test/Held", [&](RawStream& stream) {
    return std::make_unique<RunningReactor>(stream, [&] {
      is_held.count_down();
      may_go_on.wait();
    });
  });
  services.Add("/test/Quick",
               [](RawStream& stream) { return std::make_unique<RunningReactor>(stream, [] {}); });
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  services.Register(builder);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  services.Start(/*threads=*/1);

  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel = grpc::CreateCustomChannel("127.0.0.1:" + std::to_string(port),
                                                 grpc::InsecureChannelCredentials(), arguments);
  std::future<std::string> held =
      std::async(std::launch::async, MessageOfCall, channel, "/test/Held");
  is_held.wait();
  EXPECT_EQ(MessageOfCall(channel, "/test/Quick"), "it ran");
  may_go_on.count_down();
  EXPECT_EQ(held.get(), "it ran");
  server->Shutdown();
  services.Stop();
}

}  // namespace
}  // namespace snapgraph
