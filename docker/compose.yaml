# From the repository's root: docker compose --file docker/compose.yaml up --detach
name: snapgraph

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  snapgraph:
    <<: *confined
    build: {context: .., dockerfile: docker/Dockerfile}
    read_only: true
    environment:
      SNAPGRAPH_BACKUPS: /backups
      SNAPGRAPH_HTTP: 0.0.0.0:8080
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8080:8080"]
    volumes: ["data:/data", "backups:/backups"]
    stop_grace_period: 30s

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]

  grafana:
    <<: *confined
    image: grafana/grafana:11.1.0
    # Anyone who reaches it may look, and there is no account with a default password.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/snapgraph.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/snapgraph.yaml:ro
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/snapgraph.yaml:ro
      - ./grafana/snapgraph.json:/etc/grafana/dashboards/snapgraph.json:ro

volumes:
  data:
  backups:
  prometheus:
