#include "server/runtime/write_queue.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/fair_share.h"

namespace snapgraph {
namespace {

// Beyond this a larger group saves no syncs worth having, and only delays its first batches.
constexpr size_t kGroupMutations = 10'000;

}  // namespace

absl::Status WriteQueue::Submit(std::string_view graph, Flow connection, Batch batch,
                                const Cancellation& cancellation, Done done) {
  const std::lock_guard lock(mutex_);
  const auto own = waiting_.find(connection);
  if (!HasFairShare(own == waiting_.end() ? 0 : own->second, stats_.waiting, limit_)) {
    return absl::UnavailableError("the server's write queue is full; retry after a pause");
  }
  ++stats_.waiting;
  ++waiting_[connection];
  const auto [entry, is_new] = graphs_.try_emplace(std::string(graph));
  GraphQueue& queue = entry->second;
  uint64_t& tag = queue.last_tags.try_emplace(connection, queue.last_taken).first->second;
  tag += std::max<size_t>(batch.mutations.size(), 1);
  queue.by_tag.emplace(tag, Waiter{connection, std::move(batch), &cancellation, std::move(done)});
  if (is_new)
    pool_.Continue([this, name = entry->first] { CommitGroup(name); }, FlowOfGraph(graph));
  return absl::OkStatus();
}

std::vector<WriteQueue::Waiter> WriteQueue::TakeGroup(const std::string& graph) {
  const std::lock_guard lock(mutex_);
  GraphQueue& queue = graphs_.at(graph);
  std::vector<Waiter> group;
  for (size_t mutations = 0; !queue.by_tag.empty() && mutations < kGroupMutations;) {
    auto next = queue.by_tag.extract(queue.by_tag.begin());
    queue.last_taken = next.key();
    const Waiter& waiter = group.emplace_back(std::move(next.mapped()));
    mutations += waiter.batch.mutations.size();
    if (queue.last_tags.at(waiter.connection) == queue.last_taken)
      queue.last_tags.erase(waiter.connection);
    if (--waiting_.at(waiter.connection) == 0) waiting_.erase(waiter.connection);
  }
  stats_.waiting -= group.size();
  return group;
}

WriteQueue::Stats WriteQueue::stats() const {
  const std::lock_guard lock(mutex_);
  return stats_;
}

void WriteQueue::Count(std::span<const Batch* const> batches,
                       std::span<const absl::StatusOr<Receipt>> outcomes) {
  const std::lock_guard lock(mutex_);
  const uint64_t before = stats_.batches;
  for (size_t i = 0; i < batches.size(); ++i) {
    if (!outcomes[i].ok() || outcomes[i]->repeated) continue;
    ++stats_.batches;
    stats_.mutations += batches[i]->mutations.size();
  }
  stats_.commits += stats_.batches > before ? 1 : 0;
}

void WriteQueue::CommitGroup(const std::string& graph) {
  std::vector<Waiter> group = TakeGroup(graph);
  std::vector<const Batch*> batches;
  std::vector<const Done*> replies;
  for (const Waiter& waiter : group) {
    if (absl::Status status = waiter.cancellation->Check(); !status.ok()) {
      waiter.done(std::move(status));
      continue;
    }
    batches.push_back(&waiter.batch);
    replies.push_back(&waiter.done);
  }
  std::vector<absl::StatusOr<Receipt>> outcomes = store_.Write(graph, batches);
  Count(batches, outcomes);
  for (size_t i = 0; i < outcomes.size(); ++i) (*replies[i])(std::move(outcomes[i]));

  // The next group goes to the back of the pool's queue, so that other graphs get their turns.
  const std::lock_guard lock(mutex_);
  if (graphs_.at(graph).by_tag.empty()) {
    graphs_.erase(graph);
  } else {
    pool_.Continue([this, graph] { CommitGroup(graph); }, FlowOfGraph(graph));
  }
}

}  // namespace snapgraph
