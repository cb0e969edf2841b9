#ifndef SNAPGRAPH_STORAGE_COMMIT_LEASES_H_
#define SNAPGRAPH_STORAGE_COMMIT_LEASES_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "storage/snapshot.h"

namespace snapgraph {

// "shop@57" names revision 57 of the graph shop.
inline constexpr char kRevisionMark = '@';
std::string PinnedName(const GraphRecord& graph);

// Keeps revisions readable between calls. A lease ends when it is released, when its revision has
// not been read for its idle time, or after a day. Thread-safe.
class Leases {
 public:
  static constexpr size_t kLimit = 64;

  struct Held {
    uint64_t id = 0;
    std::string name;  // As from PinnedName().
    uint64_t revision = 0;
  };

  // RESOURCE_EXHAUSTED if there are kLimit.
  absl::Status CheckRoom() const;
  void Hold(uint64_t id, std::shared_ptr<const Snapshot> snapshot, std::chrono::milliseconds idle);
  void Release(uint64_t id);

  // Null if no lease holds the revision of this name.
  std::shared_ptr<const Snapshot> Find(std::string_view pinned_name);

  // The leases that were read here since the last call, and the news of another server's.
  std::vector<uint64_t> TakeUsed();
  void Renew(std::span<const uint64_t> ids);

  // Call it every second at least.
  void Expire();
  // To free memory. Returns false if there is none.
  bool ReleaseOldest();

  std::vector<Held> List() const;  // In order of name.
  size_t size() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Lease {
    std::string name;
    std::shared_ptr<const Snapshot> snapshot;
    std::chrono::milliseconds idle{0};
    Clock::time_point start = Clock::now();
    Clock::time_point renewed = start;
    bool was_used = false;
  };

  std::shared_ptr<const Snapshot> Use(std::string_view pinned_name);

  mutable std::mutex mutex_;
  std::map<uint64_t, Lease> leases_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_STORAGE_COMMIT_LEASES_H_
