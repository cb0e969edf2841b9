apiVersion: 1
providers:
  - name: snapgraph
    options: {path: /etc/grafana/dashboards}
