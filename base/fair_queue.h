#ifndef SNAPGRAPH_BASE_FAIR_QUEUE_H_
#define SNAPGRAPH_BASE_FAIR_QUEUE_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <optional>

namespace snapgraph {

// Names whoever a task is run for, such as one client's connection.
using Flow = uint64_t;

// Tasks that wait for a thread, by fair queueing. Each flow's tasks keep their order. Next comes
// the flow with the fewest tasks running, and among those the one whose tasks have run for the
// least time. So a light flow does not wait behind a heavy one's backlog. One thread at a time.
class FairQueue {
 public:
  using Seconds = std::chrono::duration<double>;

  struct Entry {
    std::function<void()> task;
    Flow flow = 0;
    std::chrono::steady_clock::time_point since;
  };

  void Push(Entry entry);

  // With `only_idle_flows`, it passes over the flows that have a task running. Report the end of
  // each task that it returns with Finish().
  std::optional<Entry> Pop(bool only_idle_flows);
  void Finish(Flow flow, Seconds took);

  size_t size() const { return size_; }
  size_t Waiting(Flow flow) const;
  bool IsIdle(Flow flow) const { return !flows_.contains(flow); }

  // How many of the waiting tasks would go before a new one of this flow, if all took equally long.
  size_t Ahead(Flow flow) const;

 private:
  struct FlowState {
    std::list<Entry> waiting;
    size_t running = 0;
    Seconds served{0};  // Counted on from virtual_time_ as it was when the flow became active.
  };

  std::map<Flow, FlowState> flows_;  // Those with a task that waits or runs.
  Seconds virtual_time_{0};          // What a flow that was always active would be owed by now.
  size_t size_ = 0;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_BASE_FAIR_QUEUE_H_
