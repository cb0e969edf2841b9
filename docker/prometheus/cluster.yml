global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: snapgraph
    static_configs:
      - targets: ["snapgraph-1:9464", "snapgraph-2:9464", "snapgraph-3:9464"]
