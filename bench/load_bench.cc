// load_bench ADDRESS "GRAPH NODES EPSILON RATE SECONDS DEADLINE_MS"
//
// Sends Embed calls for random nodes, whose keys are the numbers below NODES, at a steady rate that
// does not wait for their answers, and never retries. Prints how they ended, as JSON.

#include <grpcpp/grpcpp.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <random>
#include <sstream>
#include <thread>

#include "absl/strings/str_join.h"
#include "base/endpoint.h"
#include "bench/timing.h"
#include "snapgraph/v1/snapgraph.grpc.pb.h"

namespace snapgraph {
namespace {

using Clock = std::chrono::steady_clock;

class Outcomes {
 public:
  // From when the call was due, so that a generator which lags hides nothing.
  void Add(grpc::StatusCode code, Clock::time_point due) {
    const std::lock_guard lock(mutex_);
    milliseconds_[code].push_back(
        std::chrono::duration<double, std::milli>(Clock::now() - due).count());
    ++count_;
    added_.notify_one();
  }

  void Print(size_t expected) {
    std::unique_lock lock(mutex_);
    added_.wait(lock, [&] { return count_ == expected; });
    std::vector<std::string> fields;
    for (auto& [code, times] : milliseconds_) {
      std::ranges::sort(times);
      fields.push_back(absl::StrFormat(
          R"("%s": {"calls": %d, "p50_ms": %f, "p99_ms": %f, "max_ms": %f})",
          absl::StatusCodeToString(static_cast<absl::StatusCode>(code)), times.size(),
          times[times.size() / 2], times[times.size() * 99 / 100], times.back()));
    }
    absl::PrintF("{%s}\n", absl::StrJoin(fields, ", "));
  }

 private:
  std::mutex mutex_;
  std::condition_variable added_;
  std::map<grpc::StatusCode, std::vector<double>> milliseconds_;
  size_t count_ = 0;
};

struct PendingCall {
  grpc::ClientContext context;
  v1::EmbedRequest request;
  v1::EmbedResponse reply;
};

absl::Status Run(const std::string& address, const std::string& load) {
  std::string graph;
  uint64_t nodes = 0;
  double epsilon = 0;
  double rate = 0;
  double seconds = 0;
  int deadline_ms = 0;
  if (!(std::istringstream(load) >> graph >> nodes >> epsilon >> rate >> seconds >> deadline_ms) ||
      nodes == 0 || !IsLoopback(address))
    return InvalidArgument("give a loopback address, and the six words of the load");
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel =
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  if (!channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(10)))
    return absl::UnavailableError("no server answers");
  v1::Snapgraph::Stub stub(channel);

  Outcomes outcomes;
  std::mt19937_64 random(1);
  const auto calls = static_cast<size_t>(rate * seconds);
  const Clock::time_point start = Clock::now();
  for (size_t i = 0; i < calls; ++i) {
    const auto due = start + std::chrono::duration_cast<Clock::duration>(
                                 std::chrono::duration<double>(static_cast<double>(i) / rate));
    std::this_thread::sleep_until(due);
    const auto call = std::make_shared<PendingCall>();
    call->request.set_graph(graph);
    call->request.set_node(std::to_string(random() % nodes));
    call->request.mutable_options()->set_epsilon(epsilon);
    if (deadline_ms > 0)
      call->context.set_deadline(std::chrono::system_clock::now() +
                                 std::chrono::milliseconds(deadline_ms));
    stub.async()->Embed(&call->context, &call->request, &call->reply,
                        [&outcomes, call, due](const grpc::Status& status) {
                          outcomes.Add(status.error_code(), due);
                        });
  }
  outcomes.Print(calls);
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
