#include "server/metrics/engine_metrics.h"

#include <prometheus/collectable.h>
#include <prometheus/metric_family.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace snapgraph {
namespace {

class MetricFamilies {
 public:
  using Labels = std::vector<prometheus::ClientMetric::Label>;

  // A name that ends in _total is a counter's, and any other a gauge's.
  template <class Number>
  void Add(const std::string& name, const char* help, Number value, Labels labels = {}) {
    using Type = prometheus::MetricType;
    prometheus::ClientMetric& series = NewSeries(
        name, help, name.ends_with("_total") ? Type::Counter : Type::Gauge, std::move(labels));
    series.counter.value = series.gauge.value = static_cast<double>(value);
  }

  prometheus::ClientMetric& NewSeries(const std::string& name, const char* help,
                                      prometheus::MetricType type, Labels labels) {
    auto family = std::ranges::find(families_, name, &prometheus::MetricFamily::name);
    if (family == families_.end()) family = families_.insert(family, {name, help, type, {}});
    prometheus::ClientMetric& series = family->metric.emplace_back();
    series.label = std::move(labels);
    return series;
  }

  std::vector<prometheus::MetricFamily> Take() { return std::move(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void AddPool(const WorkerPool& pool, MetricFamilies& families) {
  const WorkerPool::Stats stats = pool.stats();
  const MetricFamilies::Labels labels = {{"pool", pool.name()}};
  families.Add("snapgraph_pool_threads", "A pool's threads.", pool.threads(), labels);
  families.Add("snapgraph_pool_queued", "Tasks that wait for a thread.", stats.queued, labels);
  families.Add("snapgraph_pool_running", "Tasks that have a thread.", stats.running, labels);
  families.Add("snapgraph_pool_refused_total", "Calls that the queue shed.", stats.refused, labels);
  families.Add("snapgraph_pool_run_seconds_total", "The time of the tasks that have ended.",
               stats.run_seconds, labels);
  auto& waits = families
                    .NewSeries("snapgraph_pool_wait_seconds", "A task's time in the queue.",
                               prometheus::MetricType::Histogram, labels)
                    .histogram;
  waits.sample_sum = stats.wait_seconds;
  for (size_t i = 0; i < stats.waits.size(); ++i) {
    const double bound = i < WorkerPool::kWaitBounds.size()
                             ? WorkerPool::kWaitBounds[i]
                             : std::numeric_limits<double>::infinity();
    waits.bucket.push_back({waits.sample_count += stats.waits[i], bound});
  }
}

void AddWork(Engine& engine, MetricFamilies& families) {
  families.Add("snapgraph_expired_edges_total", "Edges that --keep-for removed.",
               engine.expired_edges());
  families.Add("snapgraph_pushes_total", "PageRank pushes.", engine.push_meter().pushes.load());
  families.Add("snapgraph_push_edge_visits_total", "The edges that pushes visited.",
               engine.push_meter().visits.load());
  const WriteQueue::Stats writes = engine.write_queue().stats();
  families.Add("snapgraph_writes_queued", "Batches that wait for a commit.", writes.waiting);
  families.Add("snapgraph_write_commits_total", "Synced commits of batches.", writes.commits);
  families.Add("snapgraph_write_batches_total", "Batches that were applied.", writes.batches);
  families.Add("snapgraph_write_mutations_total", "The changes in those batches.",
               writes.mutations);
  const Jobs::Stats jobs = engine.jobs().stats();
  for (const auto& [state, count] : {std::pair("queued", jobs.queued), {"running", jobs.running}})
    families.Add("snapgraph_jobs", "Jobs that have not ended.", count, {{"state", state}});
  for (const auto& [state, count] : {std::pair("succeeded", jobs.succeeded),
                                     {"failed", jobs.failed},
                                     {"cancelled", jobs.cancelled}})
    families.Add("snapgraph_jobs_ended_total", "Jobs that have ended.", count, {{"state", state}});
  families.Add("snapgraph_memory_limit_bytes",
               "--memory-mb, which defaults to the container's limit.", engine.process_bytes());
  families.Add("snapgraph_work_bytes", "The part of --work-mb that is taken.",
               engine.work_memory().used());
  families.Add("snapgraph_shared_memory_bytes", "What node tables and all work have taken.",
               engine.memory().used());
  families.Add("snapgraph_shared_memory_limit_bytes", "The most that they may take.",
               engine.memory().size());
}

void AddStore(Store& store, MetricFamilies& families) {
  const std::vector<GraphRecord> graphs = store.List("", std::numeric_limits<size_t>::max());
  uint64_t nodes = 0;
  uint64_t edges = 0;
  for (const GraphRecord& graph : graphs) {
    nodes += graph.nodes;
    edges += graph.edges;
  }
  families.Add("snapgraph_graphs", "Stored graphs.", graphs.size());
  families.Add("snapgraph_nodes", "The nodes of all graphs.", nodes);
  families.Add("snapgraph_edges", "The edges of all graphs.", edges);
  const RingCache::Stats cache = store.row_cache().stats();
  families.Add("snapgraph_cache_hits_total", "Rows that were found in the cache.", cache.hits);
  families.Add("snapgraph_cache_misses_total", "Rows that were fetched from RocksDB.",
               cache.misses);
  families.Add("snapgraph_cache_bytes", "The memory that the row cache has taken.", cache.bytes);
  families.Add("snapgraph_cache_capacity_bytes", "The most that it takes.", cache.capacity);
  const WriteBackThread::Stats buffers = store.write_back_stats();
  families.Add("snapgraph_write_buffer_bytes", "The part of --write-buffer-mb that is taken.",
               buffers.buffered_bytes);
  families.Add("snapgraph_write_backs_total", "Buffers that were written back.",
               buffers.write_backs);
  families.Add("snapgraph_write_back_failures_total", "Attempts that failed.", buffers.failures);
  families.Add("snapgraph_write_buffer_waits_total", "Commits that waited for a write-back.",
               buffers.waits);
  const Database::Stats disk = store.database().stats();
  families.Add("snapgraph_store_read_only", "1 with --read-only.", store.database().read_only());
  families.Add("snapgraph_store_writable", "1 while the store takes writes.", disk.writable);
  families.Add("snapgraph_store_disk_bytes", "The size of the store's file system.",
               disk.disk_bytes);
  families.Add("snapgraph_store_disk_free_bytes", "Its free space.", disk.disk_free_bytes);
  families.Add("snapgraph_rocksdb_table_bytes", "The size of the table files.", disk.table_bytes);
  families.Add("snapgraph_rocksdb_memtable_bytes", "Recent writes in memory.", disk.memtable_bytes);
  families.Add("snapgraph_rocksdb_block_cache_bytes", "Cached disk blocks.",
               disk.block_cache_bytes);
  families.Add("snapgraph_rocksdb_pending_compaction_bytes", "What compactions are behind by.",
               disk.pending_compaction_bytes);
  families.Add("snapgraph_rocksdb_stalls_total", "The times that writes were slowed or stopped.",
               disk.stalls);
  families.Add("snapgraph_rocksdb_stalled", "1 while they are.", disk.stalled);
  families.Add("snapgraph_rocksdb_snapshots", "The store's states that are held; 1 when idle.",
               disk.views);
}

void AddCluster(const Cluster& cluster, MetricFamilies& families) {
  const ClusterInfo info = cluster.info();
  families.Add("snapgraph_cluster_ready", "1 while this server takes calls.", cluster.is_ready());
  families.Add("snapgraph_cluster_lag_seconds",
               "How long its oldest record has waited to come back from the log.",
               info.lag_seconds);
  families.Add("snapgraph_cluster_position", "How far it has applied the log.", info.position);
  families.Add("snapgraph_cluster_log_records", "The records since the log's start.",
               info.position - std::min(info.position, info.log_start));
  families.Add("snapgraph_cluster_copy_progress", "From 0 to 1, while it copies a peer's store.",
               info.copy_progress);
  for (int state = 0; const char* name : {"ready", "behind", "unreachable", "stopped"}) {
    families.Add("snapgraph_cluster_members", "The servers, as this one sees them.",
                 std::ranges::count(info.members, state++, &ClusterInfo::Member::state),
                 {{"state", name}});
  }
}

// Sums, since the metrics name no graph.
void AddFeeds(Engine& engine, MetricFamilies& families) {
  uint64_t applied = 0;
  uint64_t skipped = 0;
  uint64_t failing = 0;
  uint64_t lag = 0;
  for (const GraphRecord& graph : engine.store().List("", std::numeric_limits<size_t>::max())) {
    for (const FeedInfo& info : FeedsOf(graph, engine.feeds())) {
      applied += info.feed.counts().applied();
      for (const auto& cause : info.feed.counts().skipped()) skipped += cause.events();
      failing += info.feed.stopped().empty() && info.error.empty() ? 0 : 1;
      lag += info.lag.value_or(0);
    }
  }
  families.Add("snapgraph_feed_events_total", "The feeds' events that were applied.", applied);
  families.Add("snapgraph_feed_skipped_total", "Their bad events.", skipped);
  families.Add("snapgraph_feed_lag_events", "The offsets that they have still to read.", lag);
  families.Add("snapgraph_feeds_failing", "The feeds that are stopped or held up.", failing);
}

// By the names that all of Prometheus's clients use.
void AddProcess(MetricFamilies& families) {
  uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  families.Add("process_resident_memory_bytes", "Resident memory.", pages * sysconf(_SC_PAGESIZE));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto microseconds = [](const timeval& time) {
    return time.tv_sec * 1'000'000 + time.tv_usec;
  };
  families.Add(
      "process_cpu_seconds_total", "User and system time.",
      static_cast<double>(microseconds(usage.ru_utime) + microseconds(usage.ru_stime)) / 1e6);
}

class EngineMetrics final : public prometheus::Collectable {
 public:
  EngineMetrics(Engine& engine, const Admission& admission, const Watchdog& watchdog)
      : engine_(engine), admission_(admission), watchdog_(watchdog) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    MetricFamilies families;
    for (const WorkerPool* pool : engine_.pools()) AddPool(*pool, families);
    const Admission::Stats open = admission_.stats();
    families.Add("snapgraph_calls", "Open calls, streams included.", open.calls);
    families.Add("snapgraph_streams", "Open streams.", open.streams);
    families.Add("snapgraph_request_bytes", "The part of --request-mb that is taken.",
                 open.request_bytes);
    families.Add("snapgraph_idle_streams_cancelled_total", "Streams that outlasted --idle-seconds.",
                 watchdog_.idle_calls());
    families.Add("snapgraph_old_snapshots_cancelled_total", "Calls that ended as snapshot too old.",
                 watchdog_.old_snapshots());
    AddWork(engine_, families);
    AddStore(engine_.store(), families);
    if (engine_.backups() != nullptr && !engine_.store().database().read_only())
      families.Add(
          "snapgraph_last_backup_timestamp_seconds",
          "When the newest backup began; 0 if there is none.",
          std::max(engine_.backups()->newest_time(),
                   engine_.cluster() == nullptr ? 0 : engine_.cluster()->info().newest_backup));
    families.Add("snapgraph_leases", "Revisions that are pinned.", engine_.store().leases().size());
    if (engine_.cluster() != nullptr) AddCluster(*engine_.cluster(), families);
    if (!engine_.store().database().read_only()) AddFeeds(engine_, families);
    AddProcess(families);
    return families.Take();
  }

 private:
  Engine& engine_;
  const Admission& admission_;
  const Watchdog& watchdog_;
};

}  // namespace

std::shared_ptr<prometheus::Collectable> NewEngineMetrics(Engine& engine,
                                                          const Admission& admission,
                                                          const Watchdog& watchdog) {
  return std::make_shared<EngineMetrics>(engine, admission, watchdog);
}

}  // namespace snapgraph
