#include "server/runtime/publish_requests.h"

#include <chrono>
#include <thread>

#include "base/text.h"

namespace snapgraph {

std::shared_ptr<PublishRequests::Inbox> PublishRequests::Open(std::string_view graph,
                                                              std::string_view model) {
  const std::lock_guard lock(mutex_);
  const auto entry = inboxes_.emplace(Name(graph, model), std::make_shared<Inbox>());
  return {entry->second.get(), [this, entry](Inbox* inbox) {
            inbox->ended = true;
            const std::lock_guard closing(mutex_);
            inboxes_.erase(entry);
          }};
}

absl::Status PublishRequests::Ask(std::string_view graph, std::string_view model,
                                  const Cancellation& cancellation) {
  std::unique_lock lock(mutex_);
  const auto found = inboxes_.find(Name(graph, model));
  const std::shared_ptr<Inbox> inbox = found == inboxes_.end() ? nullptr : found->second;
  lock.unlock();
  if (inbox) {
    const uint64_t ticket = ++inbox->asked;
    while (inbox->answered < ticket && !inbox->ended) {
      SG_RETURN_IF_ERROR(cancellation.Check());
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    if (inbox->answered >= ticket) return absl::OkStatus();
  }
  return NoTraining(graph, model);
}

absl::Status PublishRequests::NoTraining(std::string_view graph, std::string_view model) {
  return Error(absl::StatusCode::kFailedPrecondition,
               "no FREDE job is at work on the model %s of graph %s; the list of jobs shows "
               "whether it is queued or has ended",
               Quoted(model), Quoted(graph));
}

}  // namespace snapgraph
