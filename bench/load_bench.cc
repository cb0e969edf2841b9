// load_bench ADDRESS "embed|recommend GRAPH EPSILON RATE SECONDS DEADLINE_MS" < KEYS
//
// Sends calls for nodes drawn from KEYS, at a steady rate that does not wait for their answers, and
// never retries. Prints how they ended, as JSON.

#include <grpcpp/grpcpp.h>
#include <sys/prctl.h>

#include <map>
#include <random>
#include <sstream>
#include <thread>

#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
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
    milliseconds_[code].push_back(
        std::chrono::duration<double, std::milli>(Clock::now() - due).count());
    ++count_;
  }

  size_t count() const { return count_; }

  void Print() {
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
  std::map<grpc::StatusCode, std::vector<double>> milliseconds_;
  size_t count_ = 0;
};

struct PendingCall {
  Clock::time_point due;
  grpc::Status status;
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
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel =
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  if (!channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(10)))
    return absl::UnavailableError("no server answers");
  v1::Snapgraph::Stub stub(channel);

  prctl(PR_SET_TIMERSLACK, 1);  // By default a sleep ends up to 50 microseconds late.
  // One thread, which takes little of the cores that the server needs too.
  grpc::CompletionQueue queue;
  Outcomes outcomes;
  std::mt19937_64 random(1);
  const auto send = [&](Clock::time_point due) {
    auto* const call = new PendingCall{due};
    const std::string& key = keys[random() % keys.size()];
    if (deadline_ms > 0)
      call->context.set_deadline(std::chrono::system_clock::now() +
                                 std::chrono::milliseconds(deadline_ms));
    if (method == "embed") {
      call->embed.set_graph(graph);
      call->embed.set_node(key);
      call->embed.mutable_options()->set_epsilon(epsilon);
      stub.AsyncEmbed(&call->context, call->embed, &queue)
          ->Finish(&call->embedding, &call->status, call);
    } else {
      call->recommend.set_graph(graph);
      call->recommend.mutable_query()->add_seeds()->set_node(key);
      call->recommend.mutable_options()->set_epsilon(epsilon);
      stub.AsyncRecommend(&call->context, call->recommend, &queue)
          ->Finish(&call->recommendation, &call->status, call);
    }
  };
  const auto calls = static_cast<size_t>(rate * seconds);
  const Clock::time_point start = Clock::now();
  const auto due = [&](size_t call) {
    return start + std::chrono::duration_cast<Clock::duration>(
                       std::chrono::duration<double>(static_cast<double>(call) / rate));
  };
  for (size_t sent = 0; outcomes.count() < calls;) {
    // gRPC's waits are whole milliseconds, so a call may go that much late, and counts as slower.
    if (outcomes.count() == sent) std::this_thread::sleep_until(due(sent));
    for (const Clock::time_point now = Clock::now(); sent < calls && due(sent) <= now;)
      send(due(sent++));
    const Clock::duration wait = sent < calls ? due(sent) - Clock::now() : std::chrono::seconds(1);
    void* tag = nullptr;
    bool ok = false;
    for (auto until = std::chrono::system_clock::now() + wait;
         queue.AsyncNext(&tag, &ok, until) == grpc::CompletionQueue::GOT_EVENT; until = {}) {
      const std::unique_ptr<PendingCall> call(static_cast<PendingCall*>(tag));
      outcomes.Add(call->status.error_code(), call->due);
    }
  }
  outcomes.Print();
  return absl::OkStatus();
}

}  // namespace
}  // namespace snapgraph

int main(int argc, char** argv) { return snapgraph::BenchMain(argc, argv, snapgraph::Run); }
