#include "server/replication/roster.h"

#include <algorithm>
#include <utility>

#include "storage/kv/keys.h"

namespace snapgraph {

void Roster::Load(const records::Membership& membership) {
  const std::lock_guard lock(mutex_);
  for (const Member& member : membership.members())
    entries_.try_emplace(member.id(), Entry{member});
}

void Roster::Save(records::Membership& membership) const {
  const std::lock_guard lock(mutex_);
  membership.clear_members();
  for (const auto& [id, entry] : entries_) *membership.add_members() = entry.member;
}

void Roster::Hear(const records::LogRecord& record) {
  const std::lock_guard lock(mutex_);
  if (!record.has_heartbeat() && !entries_.contains(record.sender())) return;
  Entry& sender = entries_[record.sender()];
  sender.silence = 0;
  sender.member.set_id(record.sender());
  sender.member.set_applied(record.applied());
  if (!record.has_heartbeat()) return;

  const records::Heartbeat& beat = *sender.member.mutable_heartbeat() = record.heartbeat();
  std::erase_if(entries_, [&](const auto& other) {
    return other.first != record.sender() &&
           other.second.member.heartbeat().name() == beat.name() &&
           (beat.is_first() || !other.second.is_live());
  });
  if (record.sender() != self_ || !beat.is_periodic()) return;
  for (auto& [id, entry] : entries_) {
    if (id != self_ && entry.is_live()) ++entry.silence;
  }
}

void Roster::Forget(std::string_view name) {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_,
                [&](const auto& entry) { return entry.second.member.heartbeat().name() == name; });
}

bool Roster::IsLive(uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(id);
  return id == self_ || (found != entries_.end() && found->second.is_live());
}

std::vector<Roster::Member> Roster::Select(bool is_live) const {
  const std::lock_guard lock(mutex_);
  std::vector<Member> members;
  for (const auto& [id, entry] : entries_) {
    if (entry.is_live() == is_live) members.push_back(entry.member);
  }
  std::ranges::sort(members, {}, [](const Member& member) { return member.heartbeat().name(); });
  return members;
}

std::vector<Roster::Member> Roster::Live() const { return Select(true); }
std::vector<Roster::Member> Roster::Absent() const { return Select(false); }

std::vector<ClusterInfo::Member> Roster::Describe() const {
  using Info = ClusterInfo::Member;
  const std::lock_guard lock(mutex_);
  std::vector<Info> members;
  for (const auto& [id, entry] : entries_) {
    const records::Heartbeat& beat = entry.member.heartbeat();
    Info::State state = beat.is_ready() ? Info::kReady : Info::kBehind;
    if (!entry.is_live()) state = beat.is_last() ? Info::kStopped : Info::kUnreachable;
    members.push_back(
        {beat.name(), state, entry.member.applied(), beat.version(), beat.error(), beat.time()});
  }
  std::ranges::sort(members, {}, &Info::name);
  return members;
}

bool Roster::HasDuty(std::string_view duty) const {
  const std::lock_guard lock(mutex_);
  const KeyDigest own = KeyDigest::Of(duty, self_);
  return std::ranges::none_of(entries_, [&](const auto& other) {
    return other.second.is_live() && other.second.member.heartbeat().is_ready() &&
           KeyDigest::Of(duty, other.first) > own;
  });
}

}  // namespace snapgraph
