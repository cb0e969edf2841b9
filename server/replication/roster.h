#ifndef SNAPGRAPH_SERVER_REPLICATION_ROSTER_H_
#define SNAPGRAPH_SERVER_REPLICATION_ROSTER_H_

#include <cstdint>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include "server/runtime/cluster.h"
#include "storage/cluster.pb.h"

namespace snapgraph {

// The cluster's servers, as their records in the log show them. It only spreads work and informs
// reports: no order or result depends on it.
//
// A server is live until five of this one's heartbeats pass without a record of its. That takes no
// clock, and an outage of Kafka makes nobody seem dead. Thread-safe.
class Roster {
 public:
  using Member = records::Membership::Member;

  explicit Roster(uint64_t self) : self_(self) {}

  void Load(const records::Membership& membership);
  void Save(records::Membership& membership) const;

  void Hear(const records::LogRecord& record);
  void Forget(std::string_view name);

  bool IsLive(uint64_t id) const;
  std::vector<Member> Live() const;
  std::vector<Member> Absent() const;
  std::vector<ClusterInfo::Member> Describe() const;

  // By rendezvous hashing over the ready servers.
  bool HasDuty(std::string_view duty) const;

 private:
  struct Entry {
    bool is_live() const { return silence < 5 && !member.heartbeat().is_last(); }

    Member member;
    int silence = 0;
  };

  std::vector<Member> Select(bool is_live) const;

  const uint64_t self_;
  mutable std::mutex mutex_;
  std::map<uint64_t, Entry> entries_;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_REPLICATION_ROSTER_H_
