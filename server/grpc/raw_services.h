#ifndef SNAPGRAPH_SERVER_GRPC_RAW_SERVICES_H_
#define SNAPGRAPH_SERVER_GRPC_RAW_SERVICES_H_

#include <grpcpp/server_builder.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "server/grpc/raw_stream.h"

namespace snapgraph {

// gRPC services whose methods take and give bytes, and the threads that run their reactors.
//
// With generated code, gRPC would hold a call until its request came, and parse that, before
// anything could count the memory. So every method is registered as a stream both ways. With its
// callback API, each call would also wake a second thread as it ends.
class RawServices {
 public:
  using MakeReactor = std::function<std::unique_ptr<Reactor>(RawStream&)>;

  RawServices();
  ~RawServices();

  // Before Register(). `path` must outlive the services.
  void Add(const char* path, MakeReactor make);

  void Register(grpc::ServerBuilder& builder);

  // Once the server has started. One more thread stands in while all of these are held up, as by a
  // query that waits for the disk.
  void Start(size_t threads);

  // Once the server has shut down. Waits until every reactor is gone.
  void Stop();

 private:
  friend RawStream;
  class Service;

  struct RawMethod {
    Service* service;
    int index;  // In the service.
    MakeReactor make;
  };

  void AwaitCall(size_t method);
  std::unique_ptr<Reactor> Accept(RawStream& stream);
  void Destroy(RawStream* stream);
  void Poll();
  void StandBy(size_t pollers);
  static void Dispatch(void* tag, bool ok);

  std::map<std::string_view, std::unique_ptr<Service>> services_;  // By name.
  std::vector<RawMethod> methods_;
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::vector<std::thread> threads_;
  std::atomic<size_t> busy_pollers_ = 0;
  std::atomic<uint64_t> events_ = 0;  // That the pollers have taken.

  std::mutex mutex_;
  std::condition_variable none_left_;
  size_t streams_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_GRPC_RAW_SERVICES_H_
