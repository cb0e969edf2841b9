#include "server/runtime/jobs.h"

#include <algorithm>
#include <utility>

#include "base/log.h"

namespace snapgraph {
namespace {

absl::Status NoSuchJob(uint64_t id) {
  return Error(absl::StatusCode::kNotFound,
               "there is no job %d; list the jobs, of which the last %d are kept", id, Jobs::kKept);
}

absl::Status Cancelled() { return absl::CancelledError("the job was cancelled"); }

}  // namespace

absl::Status Jobs::Load() {
  SG_ASSIGN_OR_RETURN(std::vector<JobRecord> records, log_.Load());
  for (JobRecord& record : records) {
    if (!record.end)
      record.end = {
          absl::AbortedError("the server stopped before the job had ended; start it again")};
    Job& job = *(jobs_[record.id] = std::make_shared<Job>());
    job.progress = record.end->status.ok() ? 1 : 0;
    job.record = std::move(record);
  }
  return absl::OkStatus();
}

void Jobs::Stop() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  for (const auto& [id, job] : jobs_) job->cancellation.Cancel();
  for (const auto& job : std::exchange(waiting_, {})) job->body = nullptr;
}

absl::StatusOr<Jobs::State> Jobs::Start(JobRecord record, Body body) {
  const std::lock_guard starting(start_mutex_);
  std::unique_lock lock(mutex_);
  record.id = jobs_.empty() ? 1 : jobs_.rbegin()->first + 1;
  record.start_time = Now();
  std::optional<uint64_t> forgotten;
  if (jobs_.size() >= kKept) {
    const auto oldest = std::ranges::find_if(
        jobs_, [](const auto& entry) { return entry.second->record.end.has_value(); });
    if (oldest == jobs_.end())
      return Error(absl::StatusCode::kUnavailable,
                   "%d jobs are unfinished; wait for some, or cancel them", kKept);
    forgotten = oldest->first;
  }
  lock.unlock();
  SG_RETURN_IF_ERROR(log_.Save(record, forgotten));

  const auto job = std::make_shared<Job>();
  job->record = std::move(record);
  job->body = std::move(body);
  lock.lock();
  if (forgotten) jobs_.erase(*forgotten);
  jobs_[job->record.id] = job;
  waiting_.push_back(job);
  StartWaiting();
  return StateOf(*job);
}

// Requires mutex_.
void Jobs::StartWaiting() {
  for (; !stopping_ && !waiting_.empty() && (running_ == 0 || running_ + 1 < pool_.threads());
       waiting_.pop_front()) {
    ++running_;
    waiting_.front()->started = true;
    pool_.Continue([this, job = waiting_.front()] { Run(*job); });
  }
}

void Jobs::Run(Job& job) {
  absl::StatusOr<std::string> outcome = job.body({pool_, job.cancellation, &job.progress});
  Finish(job, absl::IsCancelled(outcome.status()) ? Cancelled() : std::move(outcome));
  const std::lock_guard lock(mutex_);
  --running_;
  StartWaiting();
}

// The end is on disk before anyone sees it.
void Jobs::Finish(Job& job, const absl::StatusOr<std::string>& outcome) {
  job.body = nullptr;  // It holds a snapshot.
  std::unique_lock lock(mutex_);
  if (stopping_ && !outcome.ok()) return;
  JobRecord record = job.record;
  lock.unlock();
  record.end = {outcome.status(), outcome.value_or(""), Now()};
  const absl::Status saved = log_.Save(record);
  Log(saved.ok() ? Severity::kInfo : Severity::kError, "job_ended",
      {{"job", std::to_string(record.id)},
       {"status", outcome.status().ToString()},
       {"saved", saved.ToString()}});
  lock.lock();
  ++(outcome.ok()                          ? ended_.succeeded
     : absl::IsCancelled(outcome.status()) ? ended_.cancelled
                                           : ended_.failed);
  if (outcome.ok()) job.progress = 1;
  job.record = std::move(record);
}

Jobs::Stats Jobs::stats() const {
  const std::lock_guard lock(mutex_);
  return {waiting_.size(), running_, ended_.succeeded, ended_.failed, ended_.cancelled};
}

absl::StatusOr<Jobs::State> Jobs::Get(uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return NoSuchJob(id);
  return StateOf(*found->second);
}

std::vector<Jobs::State> Jobs::List(uint64_t before, size_t limit) const {
  const std::lock_guard lock(mutex_);
  std::vector<State> states;
  for (auto it = jobs_.lower_bound(before); it != jobs_.begin() && states.size() < limit;) {
    State& state = states.emplace_back(StateOf(*(--it)->second));
    if (state.record.end) state.record.end->result.clear();
  }
  return states;
}

absl::StatusOr<Jobs::State> Jobs::Cancel(uint64_t id) {
  std::unique_lock lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return NoSuchJob(id);
  const std::shared_ptr<Job> job = found->second;
  job->cancellation.Cancel();
  if (std::erase(waiting_, job) > 0) {
    lock.unlock();
    Finish(*job, Cancelled());
    lock.lock();
  }
  return StateOf(*job);
}

}  // namespace snapgraph
