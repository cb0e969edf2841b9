#include "server/grpc/raw_services.h"

#include <pthread.h>

#include <chrono>
#include <utility>

namespace snapgraph {

// Does what gRPC's generated code does for a raw asynchronous method.
class RawServices::Service final : public grpc::Service {
 public:
  using grpc::Service::RequestAsyncBidiStreaming;

  // Returns the method's index. On the wire, one message is a stream of one.
  int Add(const char* path) {
    using grpc::internal::RpcMethod;
    AddMethod(new grpc::internal::RpcServiceMethod(path, RpcMethod::BIDI_STREAMING, nullptr));
    MarkMethodRaw(count_);
    return count_++;
  }

 private:
  int count_ = 0;
};

RawServices::RawServices() = default;
RawServices::~RawServices() = default;

void RawServices::Add(const char* path, MakeReactor make) {
  const std::string_view name = path;
  std::unique_ptr<Service>& service = services_[name.substr(0, name.rfind('/'))];
  if (!service) service = std::make_unique<Service>();
  methods_.push_back({service.get(), service->Add(path), std::move(make)});
}

void RawServices::Register(grpc::ServerBuilder& builder) {
  for (const auto& [name, service] : services_) builder.RegisterService(service.get());
  queue_ = builder.AddCompletionQueue();
}

void RawServices::Start(size_t threads) {
  for (size_t method = 0; method < methods_.size(); ++method) AwaitCall(method);
  while (threads_.size() < threads) threads_.emplace_back([this] { Poll(); });
  threads_.emplace_back([this, threads] { StandBy(threads); });
}

void RawServices::Stop() {
  std::unique_lock lock(mutex_);
  none_left_.wait(lock, [this] { return streams_ == 0; });
  lock.unlock();
  queue_->Shutdown();
  for (std::thread& thread : threads_) thread.join();
}

// gRPC keeps the calls that come while none is awaited.
void RawServices::AwaitCall(size_t method) {
  {
    const std::lock_guard lock(mutex_);
    ++streams_;
  }
  const RawMethod& raw = methods_[method];
  auto* const stream = new RawStream(*this, method);
  raw.service->RequestAsyncBidiStreaming(raw.index, &stream->context_, &stream->messages_,
                                         queue_.get(), queue_.get(), &stream->operation_);
}

std::unique_ptr<Reactor> RawServices::Accept(RawStream& stream) {
  AwaitCall(stream.method_);
  return methods_[stream.method_].make(stream);
}

void RawServices::Destroy(RawStream* stream) {
  delete stream;
  const std::lock_guard lock(mutex_);
  if (--streams_ == 0) none_left_.notify_all();
}

void RawServices::Dispatch(void* tag, bool ok) {
  const RawStream::Event event = *static_cast<RawStream::Event*>(tag);
  (event.stream->*event.handle)(ok);
}

void RawServices::Poll() {
  pthread_setname_np(pthread_self(), "grpc");
  void* tag = nullptr;
  for (bool ok = false; queue_->Next(&tag, &ok);) {
    ++events_;
    ++busy_pollers_;
    Dispatch(tag, ok);
    --busy_pollers_;
  }
}

// If it waited in the queue, gRPC would keep waking it, at the cost of the workers' cores.
void RawServices::StandBy(size_t pollers) {
  constexpr std::chrono::milliseconds kPeriod(5);
  pthread_setname_np(pthread_self(), "grpc-standby");
  while (true) {
    const uint64_t seen = events_;
    if (std::unique_lock lock(mutex_);
        none_left_.wait_for(lock, kPeriod, [this] { return streams_ == 0; }))
      return;
    while (events_ == seen && busy_pollers_ == pollers) {
      void* tag = nullptr;
      bool ok = false;
      const auto found = queue_->AsyncNext(&tag, &ok, std::chrono::system_clock::now() + kPeriod);
      if (found == grpc::CompletionQueue::GOT_EVENT) Dispatch(tag, ok);
    }
  }
}

}  // namespace snapgraph
