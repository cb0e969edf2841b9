#include "server/replication/member.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <mutex>
#include <thread>
#include <utility>

#include "base/events.h"
#include "base/log.h"
#include "base/pause.h"
#include "base/status.h"
#include "base/text.h"
#include "server/replication/appender.h"
#include "server/replication/copier.h"
#include "server/replication/follower.h"
#include "server/replication/log_topic.h"
#include "storage/local/membership.h"

namespace snapgraph {
namespace {

using records::LogRecord;

constexpr std::chrono::seconds kHeartbeatPeriod(2);

// Owns the parts of replication, and their two threads: one follows the log, and one keeps time.
class ClusterMember final : public Cluster {
 public:
  ClusterMember(Engine& engine, MemberOptions options, std::unique_ptr<KafkaAdmin> admin,
                std::unique_ptr<KafkaProducer> producer)
      : options_(std::move(options)),
        store_(engine.store()),
        jobs_(engine.jobs()),
        backups_(engine.backups()),
        admin_(std::move(admin)),
        outbox_(std::move(producer), state_),
        publishes_(engine.publish_requests(), state_, outbox_, roster_) {
    store_.committer().ShareLog(appender_);
    jobs_.Share(appender_);
    const StoreCopy leftovers(options_.database);
    following_ = std::jthread(std::bind_front(&ClusterMember::KeepFollowing, this));
    ticking_ = std::jthread(std::bind_front(&ClusterMember::KeepTime, this));
  }

  void Stop() override {
    appender_.Stop();
    publishes_.Stop();
    following_ = {};
    ticking_ = {};
    SendHeartbeat(Beat::kLast);
    outbox_.Close();
    gate_.Update();
    purges_.Stop();
  }

  std::optional<absl::Status> ending() const override {
    const std::lock_guard lock(mutex_);
    return ending_;
  }

  bool is_ready() const override { return state_.is_ready(); }
  uint64_t position() const override { return state_.visible; }

  ClusterInfo info() const override {
    ClusterInfo info{options_.name,      state_.applied,
                     state_.log_start,   std::chrono::duration<double>(state_.lag()).count(),
                     copier_.progress(), roster_.Describe()};
    for (const Roster::Member& member : roster_.Live())
      info.newest_backup = std::max(info.newest_backup, member.heartbeat().newest_backup());
    // Its own heartbeats do not reach it while it is in trouble.
    auto own = std::ranges::find(info.members, options_.name, &ClusterInfo::Member::name);
    if (own == info.members.end()) own = info.members.insert(own, {options_.name});
    *own = {options_.name, is_ready() ? ClusterInfo::Member::kReady : ClusterInfo::Member::kBehind,
            info.position, options_.version,
            Trouble(),     Now()};
    return info;
  }

  bool IsFresh(const Freshness& freshness) override { return gate_.IsFresh(freshness); }

  void AwaitFresh(const Freshness& freshness,
                  std::function<void(const absl::Status&)> done) override {
    gate_.Await(freshness, std::move(done));
  }

  bool HasDuty(std::string_view duty) const override { return is_ready() && roster_.HasDuty(duty); }

  absl::StatusOr<ClusterPurge> Purge(std::string_view graph,
                                     const Cancellation& cancellation) override {
    // One server may still be about to send a model that has the data, so all drain first.
    SG_RETURN_IF_ERROR(PurgeEverywhere("", cancellation).status());
    return PurgeEverywhere(graph, cancellation);
  }

  absl::Status PublishModel(std::string_view graph, std::string_view model,
                            const Cancellation& cancellation) override {
    return publishes_.Ask(graph, model, cancellation);
  }

  absl::StatusOr<GraphRecord> HoldLease(uint64_t id, std::string_view graph,
                                        std::chrono::milliseconds idle) override {
    LogRecord record;
    record.mutable_hold_lease()->set_id(id);
    record.mutable_hold_lease()->mutable_graph()->assign(graph);
    record.mutable_hold_lease()->set_idle(idle.count());
    SG_ASSIGN_OR_RETURN(const Applied applied, outbox_.Submit(std::move(record)));
    return *applied.committed.after;
  }

  absl::Status ReleaseLease(uint64_t id) override {
    LogRecord record;
    record.set_release_lease(id);
    return outbox_.Submit(std::move(record)).status();
  }

  absl::Status Forget(std::string_view member) override {
    const auto is_named = [&](const Roster::Member& each) {
      return each.heartbeat().name() == member;
    };
    if (std::ranges::any_of(roster_.Live(), is_named))
      return Error(absl::StatusCode::kFailedPrecondition, "the server %s is running; stop it first",
                   Quoted(member));
    if (std::ranges::none_of(roster_.Absent(), is_named)) return absl::OkStatus();
    LogRecord record;
    record.mutable_forget_member()->assign(member);
    return outbox_.Submit(std::move(record)).status();
  }

  absl::Status SaveCheckpoint() override { return follower_.SaveCheckpoint(); }

  absl::StatusOr<uint64_t> Trim(uint64_t position) override {
    for (const Roster::Member& member : roster_.Live()) {
      if (member.id() != outbox_.self())
        position = std::min(position, member.heartbeat().checkpoint());
    }
    if (position <= state_.log_start) return state_.log_start.load();
    SG_ASSIGN_OR_RETURN(const auto membership, ReadMembership(store_.database()));
    if (!membership || position <= membership->founding().base()) return state_.log_start.load();
    SG_ASSIGN_OR_RETURN(
        const int64_t offset,
        admin_->DeleteBefore(options_.topic, OffsetOf(membership->founding(), position)));
    return state_.log_start = PositionOf(membership->founding(), offset);
  }

 private:
  enum class Beat { kPeriodic, kExtra, kLast };

  std::string Trouble() const {
    const std::string error = state_.error();
    return error.empty() ? purges_.error() : error;
  }

  void SendHeartbeat(Beat kind) {
    if (!outbox_.is_open()) return;
    LogRecord record;
    records::Heartbeat& beat = *record.mutable_heartbeat();
    beat.set_name(options_.name);
    beat.set_version(options_.version);
    beat.set_time(Now());
    beat.set_is_first(!has_beaten_.exchange(true));
    beat.set_is_last(kind == Beat::kLast);
    beat.set_is_periodic(kind == Beat::kPeriodic);
    beat.set_is_ready(is_ready());
    beat.set_error(Printable(Trouble()));
    if (backups_ != nullptr) beat.set_newest_backup(backups_->newest_time());
    beat.set_checkpoint(state_.checkpoint);
    beat.set_purged(purges_.DoneThrough(beat.checkpoint()));
    for (const auto& [id, progress] : jobs_.Running()) {
      records::Heartbeat::Job& job = *beat.add_running_jobs();
      job.set_id(id);
      job.set_progress(progress);
    }
    for (const uint64_t id : store_.leases().TakeUsed()) beat.add_leases_in_use(id);
    outbox_.Send(std::move(record));
  }

  void KeepTime(const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), "log-timer");
    ReplicaState::Clock::time_point due;
    for (bool was_ready = false; Pause(stop, std::chrono::milliseconds(50));) {
      outbox_.Poll();
      gate_.Update();
      if (state_.is_following) state_.SetError("");
      const ReplicaState::Clock::time_point now = ReplicaState::Clock::now();
      const bool has_news = is_ready() && !was_ready;
      was_ready = is_ready();
      if (!outbox_.is_open() || outbox_.is_backed_up() || (now < due && !has_news)) continue;
      SendHeartbeat(now < due ? Beat::kExtra : Beat::kPeriodic);
      if (now >= due) due = now + kHeartbeatPeriod;
    }
  }

  void KeepFollowing(const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), "log-follower");
    for (std::chrono::milliseconds pause(0); Pause(stop, pause);) {
      const uint64_t before = state_.applied;
      absl::Status status = FollowOrCopy(stop);
      if (stop.stop_requested()) return;
      if (status.ok() || absl::IsFailedPrecondition(status)) {
        const std::lock_guard lock(mutex_);
        ending_ = std::move(status);
        return;
      }
      if (state_.SetError(std::string(status.message())))
        Log(absl::IsUnavailable(status) ? Severity::kWarning : Severity::kError, "not_following",
            {{"error", status.ToString()}});
      pause = std::clamp<std::chrono::milliseconds>(state_.applied > before ? pause / 8 : 2 * pause,
                                                    std::chrono::milliseconds(100),
                                                    std::chrono::seconds(4));
    }
  }

  // Unless it was stopped, OK means that a copy is ready.
  absl::Status FollowOrCopy(const std::stop_token& stop) {
    SG_ASSIGN_OR_RETURN(const Placement placement, topic_.Place(store_));
    for (const GraphRecord& graph : store_.List("", std::numeric_limits<size_t>::max()))
      damage_.Update(store_.Pin(graph.name).status());
    if (placement.checkpoint && damage_.ok()) {
      const records::Membership& checkpoint = *placement.checkpoint;
      if (state_.applied == 0) roster_.Load(checkpoint);
      purges_.Load(checkpoint);
      appender_.SetRevisionFloor(checkpoint.founding().revision_floor());
      SG_ASSIGN_OR_RETURN(
          const auto consumer,
          KafkaConsumer::Open(options_.kafka, options_.topic,
                              std::array{OffsetOf(checkpoint.founding(), checkpoint.position())},
                              KafkaConsumer::Source::kLog));
      absl::Status status = follower_.Follow(*consumer, checkpoint, stop);
      if (!absl::IsDataLoss(status)) return status;
      damage_ = std::move(status);
    }

    const std::string cause =
        damage_.ok() ? "the log does not reach back to this store" : std::string(damage_.message());
    if (!copier_.has_source())
      return Error(absl::StatusCode::kFailedPrecondition,
                   "%s; give --peer or --backups, to copy the cluster's store from", cause);
    if (!std::exchange(is_copying_, true))
      Log(Severity::kWarning, "copy_needed", {{"cause", cause}});
    // Its heartbeats keep the log from being trimmed past the copy.
    state_.checkpoint = 0;
    outbox_.Open(placement.cluster);
    return copier_.Fetch(placement.cluster, stop);
  }

  absl::StatusOr<ClusterPurge> PurgeEverywhere(std::string_view graph,
                                               const Cancellation& cancellation) {
    LogRecord record;
    record.mutable_purge()->mutable_graph()->assign(graph);
    SG_ASSIGN_OR_RETURN(const Applied request, outbox_.Submit(std::move(record)));
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      SG_RETURN_IF_ERROR(cancellation.Check());
      if (state_.is_stuck()) return state_.NotReady();
      ClusterPurge report{request.position};
      bool is_done = true;
      for (const Roster::Member& member : roster_.Live()) {
        const records::Heartbeat& beat = member.heartbeat();
        if (beat.purged() < request.position && !beat.error().empty())
          return Error(absl::StatusCode::kUnavailable, "the server %s cannot purge yet: %s",
                       Quoted(beat.name()), beat.error());
        is_done &= beat.purged() >= request.position;
        report.purged.push_back(beat.name());
      }
      if (!is_done) continue;
      for (const Roster::Member& member : roster_.Absent())
        (member.heartbeat().purged() < request.position ? report.pending : report.purged)
            .push_back(member.heartbeat().name());
      return report;
    }
  }

  const MemberOptions options_;
  Store& store_;
  Jobs& jobs_;
  const Backups* const backups_;
  const std::unique_ptr<KafkaAdmin> admin_;
  ReplicaState state_;
  Outbox outbox_;
  ReadGate gate_{state_, outbox_};
  Roster roster_{outbox_.self()};
  RepeatFilter repeats_;
  Transfers transfers_{store_, outbox_.self()};
  Appender appender_{{store_.database(), state_, outbox_, transfers_, repeats_, roster_}};
  PublishRelay publishes_;
  Purges purges_{store_, [this] {
                   follower_.SaveCheckpoint().IgnoreError();  // The next one serves as well.
                   SendHeartbeat(Beat::kExtra);
                 }};
  Follower follower_{
      {store_, jobs_, state_, outbox_, gate_, roster_, repeats_, transfers_, purges_, publishes_}};
  LogTopic topic_{options_.kafka, *admin_, options_.topic};
  Copier copier_{{options_.peer, options_.backups}, options_.database, topic_};

  std::atomic<bool> has_beaten_ = false;
  absl::Status damage_;  // These two are the following thread's.
  bool is_copying_ = false;
  mutable std::mutex mutex_;
  std::optional<absl::Status> ending_;
  std::jthread following_;
  std::jthread ticking_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Cluster>> JoinCluster(Engine& engine, const MemberOptions& options) {
  SG_ASSIGN_OR_RETURN(auto admin, KafkaAdmin::Open(options.kafka));
  SG_ASSIGN_OR_RETURN(auto producer, KafkaProducer::Open(options.kafka, options.topic));
  return std::make_unique<ClusterMember>(engine, options, std::move(admin), std::move(producer));
}

}  // namespace snapgraph
