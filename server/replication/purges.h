#ifndef SNAPGRAPH_SERVER_REPLICATION_PURGES_H_
#define SNAPGRAPH_SERVER_REPLICATION_PURGES_H_

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "base/cancellation.h"
#include "storage/cluster.pb.h"
#include "storage/store.h"

namespace snapgraph {

// A thread that runs this server's part of the cluster's purges, in order, and tries each until it
// succeeds. The checkpoint has those still to do, so a restart forgets none. Thread-safe.
class Purges {
 public:
  // `announce` runs on the thread after each purge.
  Purges(Store& store, std::function<void()> announce);

  void Stop();

  void Load(const records::Membership& membership);
  void Save(records::Membership& membership) const;

  // Ignores one that it has seen before.
  void Add(uint64_t position, const std::string& graph);

  // The position up to which all are done for good. A restart applies the log again from the
  // checkpoint, which could bring back what was purged after it.
  uint64_t DoneThrough(uint64_t checkpoint) const;
  std::string error() const;

 private:
  void Run(const std::stop_token& stop);

  Store& store_;
  const std::function<void()> announce_;
  Cancellation cancellation_;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<records::Membership::Purge> pending_;
  uint64_t last_ = 0;
  std::string error_;
  std::jthread thread_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_PURGES_H_
