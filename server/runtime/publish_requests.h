#ifndef SNAPGRAPH_SERVER_RUNTIME_PUBLISH_REQUESTS_H_
#define SNAPGRAPH_SERVER_RUNTIME_PUBLISH_REQUESTS_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "base/cancellation.h"
#include "base/status.h"

namespace snapgraph {

// Lets a call ask a running training to publish its model as it stands. Thread-safe.
class PublishRequests {
 public:
  struct Inbox {
    std::atomic<uint64_t> asked = 0;
    std::atomic<uint64_t> answered = 0;  // What `asked` was when the last publishing began.
    std::atomic<bool> ended = false;
  };

  // The training holds the inbox for as long as it runs. It must end before this does.
  std::shared_ptr<Inbox> Open(std::string_view graph, std::string_view model);

  // What Ask() returns if there is no such training.
  static absl::Status NoTraining(std::string_view graph, std::string_view model);

  // Waits for the answer. FAILED_PRECONDITION if no such training runs, or if it fails first.
  absl::Status Ask(std::string_view graph, std::string_view model,
                   const Cancellation& cancellation);

 private:
  using Name = std::pair<std::string, std::string>;

  std::mutex mutex_;
  std::multimap<Name, std::shared_ptr<Inbox>> inboxes_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_PUBLISH_REQUESTS_H_
