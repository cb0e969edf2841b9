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

absl::Status CutShort() {
  return absl::AbortedError("the server stopped before the job had ended; start it again");
}

absl::Status Cancelled() { return absl::CancelledError("the job was cancelled"); }

}  // namespace

absl::Status Jobs::Load(bool is_shared) {
  SG_ASSIGN_OR_RETURN(std::vector<JobRecord> records, log_.Load());
  for (JobRecord& record : records) {
    if (!record.end && (!is_shared || record.owner == 0)) record.end = {CutShort()};
    Job& job = *(jobs_[record.id] = std::make_shared<Job>());
    job.progress = record.end && record.end->status.ok() ? 1 : 0;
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
  if (jobs_.size() >= kKept && std::ranges::none_of(jobs_, [](const auto& entry) {
        return entry.second->record.end.has_value();
      }))
    return Error(absl::StatusCode::kUnavailable,
                 "%d jobs are unfinished; wait for some, or cancel them", kKept);
  record.id = jobs_.empty() ? 1 : jobs_.rbegin()->first + 1;
  record.start_time = Now();
  lock.unlock();
  if (shared_ == nullptr) {
    SG_RETURN_IF_ERROR(Add(record));
  } else {
    record.owner = shared_->self();
    SG_ASSIGN_OR_RETURN(record.id, shared_->StartJob(record));
  }

  lock.lock();
  const auto found = jobs_.find(record.id);
  if (found == jobs_.end()) return NoSuchJob(record.id);
  const std::shared_ptr<Job> job = found->second;
  if (job->record.end) return StateOf(*job);
  job->is_own = true;
  job->body = std::move(body);
  waiting_.push_back(job);
  StartWaiting();
  return StateOf(*job);
}

absl::Status Jobs::Add(JobRecord record) {
  std::unique_lock lock(mutex_);
  if (!jobs_.empty() && record.id <= jobs_.rbegin()->first) return absl::OkStatus();
  std::optional<uint64_t> forgotten;
  if (jobs_.size() >= kKept) {
    const auto oldest = std::ranges::find_if(
        jobs_, [](const auto& entry) { return entry.second->record.end.has_value(); });
    if (oldest != jobs_.end()) forgotten = oldest->first;
  }
  lock.unlock();
  SG_RETURN_IF_ERROR(log_.Save(record, forgotten));
  const auto job = std::make_shared<Job>();
  job->record = std::move(record);
  lock.lock();
  if (forgotten) jobs_.erase(*forgotten);
  jobs_[job->record.id] = job;
  return absl::OkStatus();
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

void Jobs::Finish(Job& job, const absl::StatusOr<std::string>& outcome) {
  job.body = nullptr;  // It holds a snapshot.
  const JobRecord::End end{outcome.status(), outcome.value_or(""), Now()};
  std::unique_lock lock(mutex_);
  if ((stopping_ && !outcome.ok()) || job.record.end) return;
  const uint64_t id = job.record.id;
  job.outcome = end;
  lock.unlock();
  // End() logs its error, and Orphans() has what the cluster missed.
  (shared_ == nullptr ? End(id, end) : shared_->EndJob(id, end)).IgnoreError();
}

// The end is on disk before anyone sees it.
absl::Status Jobs::End(uint64_t id, const JobRecord::End& end) {
  const std::lock_guard ending(end_mutex_);
  std::unique_lock lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end() || found->second->record.end) return absl::OkStatus();
  const std::shared_ptr<Job> job = found->second;
  JobRecord record = job->record;
  lock.unlock();
  record.end = end;
  absl::Status saved = log_.Save(record);
  if (!saved.ok() && shared_ != nullptr) return saved;  // The log brings it again.

  lock.lock();
  if (job->is_own) {
    Log(saved.ok() ? Severity::kInfo : Severity::kError, "job_ended",
        {{"job", std::to_string(id)},
         {"status", end.status.ToString()},
         {"saved", saved.ToString()}});
    ++(end.status.ok()                 ? ended_.succeeded
       : absl::IsCancelled(end.status) ? ended_.cancelled
                                       : ended_.failed);
  }
  if (end.status.ok()) job->progress = 1;
  job->record = std::move(record);
  job->outcome.reset();
  job->cancellation.Cancel();
  const bool was_waiting = std::erase(waiting_, job) > 0;
  lock.unlock();
  if (was_waiting) job->body = nullptr;
  return saved;
}

std::map<uint64_t, double> Jobs::Running() const {
  const std::lock_guard lock(mutex_);
  std::map<uint64_t, double> running;
  for (const auto& [id, job] : jobs_) {
    if (job->is_own && job->started && !job->record.end) running[id] = job->progress;
  }
  return running;
}

void Jobs::SetProgress(uint64_t id, double progress) {
  const std::lock_guard lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end() || found->second->is_own || found->second->record.end) return;
  found->second->started = true;
  found->second->progress = progress;
}

std::map<uint64_t, JobRecord::End> Jobs::Orphans(absl::FunctionRef<bool(uint64_t)> is_live) {
  const std::unique_lock none_is_starting(start_mutex_, std::try_to_lock);
  const std::lock_guard lock(mutex_);
  std::map<uint64_t, JobRecord::End> orphans;
  for (const auto& [id, job] : jobs_) {
    if (job->record.end) continue;
    // Its start reached the log after Start() had given up.
    const bool never_began =
        job->record.owner == shared_->self() && !job->is_own && none_is_starting;
    if (job->outcome) {
      orphans[id] = *job->outcome;
    } else if (never_began || !is_live(job->record.owner)) {
      orphans[id] = {CutShort(), "", Now()};
    }
  }
  return orphans;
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
  if (shared_ != nullptr && !job->record.end) {
    lock.unlock();
    SG_RETURN_IF_ERROR(shared_->EndJob(id, {Cancelled(), "", Now()}));
    lock.lock();
  }
  job->cancellation.Cancel();
  if (std::erase(waiting_, job) > 0) {
    lock.unlock();
    Finish(*job, Cancelled());
    lock.lock();
  }
  return StateOf(*job);
}

}  // namespace snapgraph
