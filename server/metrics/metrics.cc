#include "server/metrics/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/summary.h>
#include <prometheus/text_serializer.h>

#include <chrono>
#include <map>
#include <vector>

#include "server/api/methods.h"
#include "server/metrics/engine_metrics.h"

namespace snapgraph {

struct Metrics::State {
  struct Series {
    prometheus::Counter& successes;
    prometheus::Histogram& durations;
  };

  prometheus::Counter& Requests(std::string_view method, absl::StatusCode code) {
    return requests.Add(
        {{"method", std::string(method)}, {"code", absl::StatusCodeToString(code)}});
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  prometheus::Family<prometheus::Counter>& requests =
      prometheus::BuildCounter()
          .Name("snapgraph_requests_total")
          .Help("Finished calls, by method and status code.")
          .Register(*registry);
  prometheus::Family<prometheus::Histogram>& durations =
      prometheus::BuildHistogram()
          .Name("snapgraph_request_duration_seconds")
          .Help("Time from a call's arrival to its status, queueing included.")
          .Register(*registry);
  prometheus::Counter& scrapes = prometheus::BuildCounter()
                                     .Name("exposer_scrapes_total")
                                     .Help("Scrapes.")
                                     .Register(*registry)
                                     .Add({});
  prometheus::Counter& scraped_bytes = prometheus::BuildCounter()
                                           .Name("exposer_transferred_bytes_total")
                                           .Help("Their size.")
                                           .Register(*registry)
                                           .Add({});
  prometheus::Summary& scrape_times =
      prometheus::BuildSummary()
          .Name("exposer_request_latencies")
          .Help("Their microseconds.")
          .Register(*registry)
          .Add({}, prometheus::Summary::Quantiles{{0.5, 0.05}, {0.9, 0.01}, {0.99, 0.001}});
  std::map<const Method*, Series> series;
  std::shared_ptr<prometheus::Collectable> engine_metrics;
};

Metrics::Metrics(Engine& engine, const Admission& admission, const Watchdog& watchdog)
    : state_(std::make_unique<State>()) {
  state_->engine_metrics = NewEngineMetrics(engine, admission, watchdog);
  const prometheus::Histogram::BucketBoundaries seconds = {
      0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
      0.1,    0.25,    0.5,    1,     2.5,    10,    60,   600};
  // Series exist from the start, so that rate() sees the first call.
  for (const Method& method : Methods()) {
    const std::string name(method.name);
    state_->series.emplace(&method,
                           State::Series{state_->Requests(name, absl::StatusCode::kOk),
                                         state_->durations.Add({{"method", name}}, seconds)});
    for (const absl::StatusCode code :
         {absl::StatusCode::kUnavailable, absl::StatusCode::kDataLoss, absl::StatusCode::kInternal})
      state_->Requests(name, code);
  }
}

Metrics::~Metrics() = default;

std::string Metrics::Scrape() {
  const auto start = std::chrono::steady_clock::now();
  const prometheus::TextSerializer serializer;
  std::string text = serializer.Serialize(state_->registry->Collect()) +
                     serializer.Serialize(state_->engine_metrics->Collect());
  state_->scrapes.Increment();
  state_->scraped_bytes.Increment(static_cast<double>(text.size()));
  state_->scrape_times.Observe(
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  return text;
}

void Metrics::RecordRefusal(const Method* method, absl::StatusCode code) {
  state_->Requests(method != nullptr ? method->name : "other", code).Increment();
}

void Metrics::RecordCall(const Method& method, absl::StatusCode code, double seconds) {
  const State::Series& series = state_->series.at(&method);
  (code == absl::StatusCode::kOk ? series.successes : state_->Requests(method.name, code))
      .Increment();
  series.durations.Observe(seconds);
}

}  // namespace snapgraph
