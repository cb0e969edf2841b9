// load_bench ADDRESS "embed|recommend GRAPH EPSILON RATE SECONDS DEADLINE_MS" < KEYS
//
// Sends calls for nodes drawn from KEYS, at a steady rate that does not wait for their answers, and
// never retries. Prints how they ended, as JSON.

#include <grpcpp/grpcpp.h>
#include <sys/prctl.h>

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
  v1::EmbedRequest embed;
  v1::EmbedResponse embedding;
  v1::RecommendRequest recommend;
  v1::RecommendResponse recommendation;
};

absl::Status Run(const std::string& address, const std::string& load) {
  const std::vector<std::string> keys = ReadKeys();
  std::string method;
  std::string graph;
  double epsilon = 0;
  double rate = 0;
  double seconds = 0;
  int deadline_ms = 0;
  if (!(std::istringstream(load) >> method >> graph >> epsilon >> rate >> seconds >> deadline_ms) ||
      keys.empty() || !IsLoopback(address))
    return InvalidArgument("give a loopback address, the six words of the load, and keys");
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel =
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  if (!channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(10)))
    return absl::UnavailableError("no server answers");
  v1::Snapgraph::Stub stub(channel);

  prctl(PR_SET_TIMERSLACK, 1);  // By default a sleep ends up to 50 microseconds late.
  Outcomes outcomes;
  std::mt19937_64 random(1);
  const auto calls = static_cast<size_t>(rate * seconds);
  const Clock::time_point start = Clock::now();
  for (size_t i = 0; i < calls; ++i) {
    const auto due = start + std::chrono::duration_cast<Clock::duration>(
                                 std::chrono::duration<double>(static_cast<double>(i) / rate));
    std::this_thread::sleep_until(due);
    const auto call = std::make_shared<PendingCall>();
    const std::string& key = keys[random() % keys.size()];
    if (deadline_ms > 0)
      call->context.set_deadline(std::chrono::system_clock::now() +
                                 std::chrono::milliseconds(deadline_ms));
    const auto done = [&outcomes, call, due](const grpc::Status& status) {
      outcomes.Add(status.error_code(), due);
    };
    if (method == "embed") {
      call->embed.set_graph(graph);
      call->embed.set_node(key);
      call->embed.mutable_options()->set_epsilon(epsilon);
      stub.async()->Embed(&call->context, &call->embed, &call->embedding, done);
    } else {
      call->recommend.set_graph(graph);
      call->recommend.mutable_query()->add_seeds()->set_node(key);
      call->recommend.mutable_options()->set_epsilon(epsilon);
      stub.async()->Recommend(&call->context, &call->recommend, &call->recommendation, done);
    }
  }
  outcomes.Print(calls);
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
