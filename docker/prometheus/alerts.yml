groups:
  - name: snapgraph
    rules:
      - alert: SnapgraphDown
        expr: up{job="snapgraph"} == 0 or absent(up{job="snapgraph"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer scrapes. Read its log.
      - alert: SnapgraphDataLoss
        expr: sum by (instance) (increase(snapgraph_requests_total{code="DATA_LOSS"}[15m])) > 0
        for: 0m
        labels: {severity: critical}
        annotations:
          summary: A file of the store or of a backup is damaged. Verify the backups, and restore one.
      - alert: SnapgraphNotWritable
        expr: snapgraph_store_writable == 0 and snapgraph_store_read_only == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Writes fail. Free disk space, and if they still do, restart the server.
      - alert: SnapgraphWriteBackFailing
        expr: increase(snapgraph_write_back_failures_total[2m]) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A graph's writes stay in its log, and will soon be refused. The log names the cause.
      - alert: SnapgraphInternalErrors
        expr: sum by (instance) (increase(snapgraph_requests_total{code="INTERNAL"}[15m])) > 0
        for: 0m
        labels: {severity: warning}
        annotations:
          summary: Calls failed inside the server. Look for call_failed in its log.
      - alert: SnapgraphShedding
        expr: >-
          sum by (instance) (rate(snapgraph_requests_total{code="UNAVAILABLE"}[5m]))
          > 0.05 * sum by (instance) (rate(snapgraph_requests_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of calls are refused for lack of room. Add cores or replicas.
      - alert: SnapgraphSlowQueue
        expr: >-
          histogram_quantile(0.99, rate(snapgraph_pool_wait_seconds_bucket{pool="query"}[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Node queries wait over a second for a thread. Add cores or replicas.
      - alert: SnapgraphSlowQueriesWaiting
        expr: >-
          rate(snapgraph_pool_wait_seconds_sum{pool="slow"}[5m]) > 100
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: On average over 100 slow queries wait for a thread. Raise their epsilon, or add cores.
      - alert: SnapgraphSharedMemoryFull
        expr: snapgraph_shared_memory_bytes > 0.8 * snapgraph_shared_memory_limit_bytes
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Large work is about to be refused for lack of memory. Drop a graph, or raise --memory-mb.
      - alert: SnapgraphDiskFilling
        expr: snapgraph_store_disk_free_bytes < 0.15 * snapgraph_store_disk_bytes
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Under 15% of the store's disk is free.
      - alert: SnapgraphMemoryHigh
        expr: process_resident_memory_bytes > 0.9 * snapgraph_memory_limit_bytes
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The server is near its memory limit. Lower --cache-mb, or give it more.
      - alert: SnapgraphWritesStalled
        expr: snapgraph_rocksdb_stalled == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Compactions cannot keep up with the writes. Use a faster disk.
      - alert: SnapgraphBackupOld
        expr: time() - snapgraph_last_backup_timestamp_seconds > 26 * 3600 and snapgraph_graphs > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: No backup was made in the last day. Run snapgraph backup on a schedule.
      - alert: SnapgraphReplicaLagging
        expr: snapgraph_cluster_lag_seconds > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The server applies the log late, so its writes and strong reads are slow. Check its cores and disk, and Kafka.
      - alert: SnapgraphReplicaNotReady
        expr: snapgraph_cluster_ready == 0 and snapgraph_cluster_copy_progress == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server refuses calls. Run snapgraph cluster on it for the cause.
      - alert: SnapgraphLogUntrimmed
        expr: snapgraph_cluster_log_records > 200e6
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The cluster's log keeps growing. Back up more often, and look for trim_failed in the server's log.
      - alert: SnapgraphFeedLagging
        expr: snapgraph_feed_lag_events > 10000 + 60 * rate(snapgraph_feed_events_total[5m])
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The feeds are over a minute behind their topics. Run snapgraph feeds.
      - alert: SnapgraphFeedFailing
        expr: snapgraph_feeds_failing > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A feed has stopped, or cannot reach its topic. Run snapgraph feeds for the cause.
      - alert: SnapgraphFeedSkipping
        expr: rate(snapgraph_feed_skipped_total[5m]) > 0.05 * rate(snapgraph_feed_events_total[5m])
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of the feeds' events are bad. Run snapgraph feeds for examples.
