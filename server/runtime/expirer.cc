#include "server/runtime/expirer.h"

#include <pthread.h>

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

#include "base/log.h"
#include "base/pause.h"
#include "storage/rows/chunks.h"
#include "storage/rows/reader.h"

namespace snapgraph {
namespace {

constexpr std::chrono::milliseconds kIdlePause(250);
constexpr std::chrono::seconds kPauseAfterFailure(30);
constexpr int kPauseOverScan = 20;  // So a graph with little to remove costs 5% of a core.

using NodePair = std::pair<NodeId, NodeId>;

// Scans some rows from `next` on, and moves it to the first that may have more expired edges.
absl::StatusOr<std::vector<NodePair>> FindExpired(const Snapshot& snapshot, RowId& next) {
  constexpr size_t kEdgesScanned = 100'000;
  constexpr size_t kEdgesRemoved = 2000;
  const GraphRecord& graph = snapshot.record;
  NodeId end = next.node;
  for (size_t work = 0; end < graph.ids && work < kEdgesScanned; ++end)
    work += 1 + snapshot.nodes.degree(end, next.direction);

  std::vector<NodePair> expired;
  const absl::Status status =
      ScanRows(snapshot, next.direction, next.node, end, [&](NodeId id, const DecodedRow& row) {
        for (size_t i = 0; i < row.neighbors.size(); ++i) {
          if ((!graph.directed && row.neighbors[i] < id) || !graph.IsExpired(row.value(i).stamp))
            continue;
          expired.emplace_back(id, row.neighbors[i]);
          if (expired.size() == kEdgesRemoved)
            return absl::CancelledError();  // The only way out of a scan.
        }
        next.node = id + 1;
        return absl::OkStatus();
      });
  if (expired.size() < kEdgesRemoved) SG_RETURN_IF_ERROR(status);
  return expired;
}

}  // namespace

Expirer::Expirer(Store& store, const Cluster* cluster)
    : store_(store), cluster_(cluster), thread_([this](const std::stop_token& stop) {
        pthread_setname_np(pthread_self(), "expiry");
        for (Clock::duration pause(0); Pause(stop, pause);) {
          const Clock::time_point start = Clock::now();
          const bool worked = StepAll();
          pause = 3 * (Clock::now() - start) + (worked ? Clock::duration(0) : kIdlePause);
        }
      }) {}

bool Expirer::StepAll() {
  std::map<std::string, Pass> earlier = std::exchange(passes_, {});
  bool worked = false;
  for (const GraphRecord& graph : store_.List("", std::numeric_limits<size_t>::max())) {
    if (!graph.timed || (graph.settings.keep_for == 0 && !graph.latest_is_removed)) continue;
    if (cluster_ != nullptr && !cluster_->HasDuty(graph.name)) continue;
    Pass& pass = passes_[graph.name] = earlier[graph.name];
    const Clock::time_point start = Clock::now();
    if (pass.is_over && (start < pass.due || pass.revision == graph.revision)) continue;
    if (pass.is_over) pass = {.revision = graph.revision, .is_over = false};
    worked = true;
    if (const absl::Status status = Step(graph.name, pass); !status.ok()) {
      if (!absl::IsNotFound(status))
        Log(Severity::kWarning, "expiry_failed",
            {{"graph", graph.name}, {"error", status.ToString()}});
      pass = {.due = Clock::now() + kPauseAfterFailure};
    }
  }
  return worked;
}

absl::Status Expirer::Step(const std::string& graph, Pass& pass) {
  SG_RETURN_IF_ERROR(store_.SettleLatestTime(graph));  // Else good edges would look expired.
  // It is held until the batch is applied, so that a purge waits for the keys that the batch has.
  SG_ASSIGN_OR_RETURN(const std::shared_ptr<const Snapshot> snapshot, store_.Pin(graph));
  if (snapshot->record.settings.keep_for == 0) {
    pass.is_over = true;
    return absl::OkStatus();
  }
  const Clock::time_point start = Clock::now();
  SG_ASSIGN_OR_RETURN(const std::vector<NodePair> expired, FindExpired(*snapshot, pass.next));
  pass.work += Clock::now() - start;
  if (pass.next.node >= snapshot->record.ids) {
    pass.is_over = pass.next.direction == Direction::kDismissed || snapshot->record.dismissals == 0;
    pass.next = {Direction::kDismissed, 0};
    pass.due = Clock::now() + kPauseOverScan * pass.work;
  }
  if (expired.empty()) return absl::OkStatus();

  std::deque<std::string> keys;
  Batch batch;
  for (Reader reader(*snapshot); const auto& [source, target] : expired) {
    Mutation& mutation = batch.mutations.emplace_back(Mutation{Mutation::Type::kExpireEdge});
    SG_ASSIGN_OR_RETURN(keys.emplace_back(), reader.Key(source));
    mutation.node = keys.back();
    SG_ASSIGN_OR_RETURN(keys.emplace_back(), reader.Key(target));
    mutation.target = keys.back();
  }
  SG_ASSIGN_OR_RETURN(const Receipt receipt,
                      store_.Write(graph, std::array{&std::as_const(batch)})[0]);
  expired_edges_ += receipt.edges_removed;
  return absl::OkStatus();
}

}  // namespace snapgraph
