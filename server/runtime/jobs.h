#ifndef SNAPGRAPH_SERVER_RUNTIME_JOBS_H_
#define SNAPGRAPH_SERVER_RUNTIME_JOBS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/events.h"
#include "base/work_context.h"
#include "storage/local/job_log.h"

namespace snapgraph {

// The kinds of job that may change a graph.
inline constexpr const char* kTrainingJob = "train_model";
inline constexpr const char* kEvaluationJob = "evaluate";
inline constexpr const char* kTuningJob = "tune";

// Tells all servers of a cluster of a job. Each then calls Jobs::Add() or Jobs::End(), and these
// return once this one has. Thread-safe.
class SharedJobs {
 public:
  virtual ~SharedJobs() = default;

  virtual uint64_t self() const = 0;  // As in JobRecord::owner.
  virtual absl::StatusOr<uint64_t> StartJob(const JobRecord& record) = 0;  // Returns its id.
  virtual absl::Status EndJob(uint64_t id, const JobRecord::End& end) = 0;
};

// Work that outlasts a call. Jobs start in order, and each is on disk from its start until newer
// ones push it out. One that a stop or a crash cuts short ends as ABORTED. Thread-safe.
class Jobs {
 public:
  // At most this many are kept, ended or not.
  static constexpr size_t kKept = 1000;

  using Body = std::function<absl::StatusOr<std::string>(const WorkContext&)>;

  struct State {
    JobRecord record;
    bool started = false;
    double progress = 0;
  };

  struct Stats {
    size_t queued = 0;
    size_t running = 0;
    uint64_t succeeded = 0;  // These three since the start.
    uint64_t failed = 0;
    uint64_t cancelled = 0;
  };

  // Jobs leave one of the pool's threads to other work, if it has more than one. The pool is not
  // used before the first Start().
  Jobs(JobLog& log, WorkerPool& pool) : log_(log), pool_(pool) {}

  // Call it once, first. If the jobs are shared, call Share() next.
  absl::Status Load(bool is_shared = false);
  void Share(SharedJobs& shared) { shared_ = &shared; }

  // Cancels all jobs and starts no more. Call it before the pool is destroyed.
  void Stop();

  // Sets the record's id and time. It waits for the disk. UNAVAILABLE if all kept jobs are
  // unfinished.
  absl::StatusOr<State> Start(JobRecord record, Body body);

  absl::StatusOr<State> Get(uint64_t id) const;

  // Up to `limit` with ids below `before`, newest first, without their results.
  std::vector<State> List(uint64_t before, size_t limit) const;

  // A running job ends soon after, and an ended one stays as it is. It may wait for the disk.
  absl::StatusOr<State> Cancel(uint64_t id);

  Stats stats() const;

  // The rest is for a cluster. These two wait for the disk, and ignore what they have seen before.
  absl::Status Add(JobRecord record);
  absl::Status End(uint64_t id, const JobRecord::End& end);

  // The progress of this server's running jobs, by id, and the news of another's.
  std::map<uint64_t, double> Running() const;
  void SetProgress(uint64_t id, double progress);

  // The jobs that nobody will end otherwise, and how to end them.
  std::map<uint64_t, JobRecord::End> Orphans(absl::FunctionRef<bool(uint64_t owner)> is_live);

 private:
  struct Job {
    JobRecord record;                       // Guarded by mutex_.
    bool started = false;                   // Likewise.
    bool is_own = false;                    // Likewise.
    std::optional<JobRecord::End> outcome;  // Likewise. It may not have reached the log.
    Body body;
    Cancellation cancellation;
    std::atomic<double> progress = 0;
  };

  static State StateOf(const Job& job) { return {job.record, job.started, job.progress}; }
  void StartWaiting();
  void Run(Job& job);
  void Finish(Job& job, const absl::StatusOr<std::string>& outcome);

  JobLog& log_;
  WorkerPool& pool_;
  SharedJobs* shared_ = nullptr;
  std::mutex start_mutex_;  // These two are held through a disk write.
  std::mutex end_mutex_;
  mutable std::mutex mutex_;
  std::map<uint64_t, std::shared_ptr<Job>> jobs_;
  std::deque<std::shared_ptr<Job>> waiting_;
  size_t running_ = 0;
  Stats ended_;
  bool stopping_ = false;
};

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_RUNTIME_JOBS_H_
