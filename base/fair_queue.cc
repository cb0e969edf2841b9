#include "base/fair_queue.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace snapgraph {

void FairQueue::Push(Entry entry) {
  FlowState& state =
      flows_.try_emplace(entry.flow, FlowState{.served = virtual_time_}).first->second;
  state.waiting.push_back(std::move(entry));
  ++size_;
}

std::optional<FairQueue::Entry> FairQueue::Pop(bool only_idle_flows) {
  const auto rank = [](const FlowState& state) {
    return std::tuple(state.running, state.served, state.waiting.front().since);
  };
  FlowState* next = nullptr;
  for (auto& [flow, state] : flows_) {
    if (state.waiting.empty() || (only_idle_flows && state.running > 0)) continue;
    if (next == nullptr || rank(state) < rank(*next)) next = &state;
  }
  if (next == nullptr) return std::nullopt;
  Entry entry = std::move(next->waiting.front());
  next->waiting.pop_front();
  ++next->running;
  --size_;
  return entry;
}

void FairQueue::Finish(Flow flow, Seconds took) {
  virtual_time_ += took / flows_.size();
  FlowState& state = flows_.at(flow);
  state.served += took;
  if (--state.running == 0 && state.waiting.empty()) flows_.erase(flow);
}

size_t FairQueue::Waiting(Flow flow) const {
  const auto found = flows_.find(flow);
  return found == flows_.end() ? 0 : found->second.waiting.size();
}

size_t FairQueue::Ahead(Flow flow) const {
  const size_t turns = Waiting(flow) + 1;
  size_t ahead = 0;
  for (const auto& [other, state] : flows_) ahead += std::min(state.waiting.size(), turns);
  return ahead;
}

}  // namespace snapgraph
