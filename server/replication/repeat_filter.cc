#include "server/replication/repeat_filter.h"

#include <algorithm>

#include "base/reason.h"

namespace snapgraph {

void RepeatFilter::Load(const records::Membership& membership) {
  senders_.clear();
  for (const auto& sender : membership.senders()) senders_[sender.id()] = sender;
  const std::lock_guard lock(mutex_);
  calls_.assign(membership.calls().begin(), membership.calls().end());
}

void RepeatFilter::Save(records::Membership& membership) const {
  membership.clear_senders();
  for (const auto& [id, sender] : senders_) *membership.add_senders() = sender;
  const std::lock_guard lock(mutex_);
  membership.mutable_calls()->Assign(calls_.begin(), calls_.end());
}

bool RepeatFilter::Admit(const records::LogRecord& record, uint64_t position) {
  constexpr size_t kKeptSenders = 512;
  records::Membership::Sender& sender = senders_[record.sender()];
  if (record.sequence() <= sender.sequence()) return false;
  sender.set_id(record.sender());
  sender.set_sequence(record.sequence());
  sender.set_position(position);
  if (senders_.size() > kKeptSenders)
    senders_.erase(std::ranges::min_element(
        senders_, {}, [](const auto& entry) { return entry.second.position(); }));
  return true;
}

bool RepeatFilter::HasCall(uint64_t call) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::find(calls_, call) != calls_.end();
}

void RepeatFilter::AddCall(uint64_t call) {
  constexpr size_t kKeptCalls = 4096;
  const std::lock_guard lock(mutex_);
  calls_.push_back(call);
  if (calls_.size() <= kKeptCalls) return;
  outcomes_.erase(calls_.front());
  calls_.pop_front();
}

void RepeatFilter::SetOutcome(uint64_t call, const absl::StatusOr<Committed>& outcome) {
  outcomes_.try_emplace(call, outcome);
}

absl::StatusOr<Committed> RepeatFilter::OutcomeOf(uint64_t call) const {
  if (const auto found = outcomes_.find(call); found != outcomes_.end()) return found->second;
  return OutcomeUnknown();
}

absl::Status OutcomeUnknown() {
  return WithReason(kUnconfirmed,
                    absl::UnavailableError(
                        "an earlier attempt of this call has reached the log, but this server "
                        "no longer knows what came of it; retry on another, or look at the graph"));
}

}  // namespace snapgraph
