# Three servers on three Kafka brokers. From the repository's root:
# docker compose --file docker/compose-cluster.yaml up --detach --wait
name: snapgraph-cluster

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# They have no passwords, so none is published.
x-broker: &broker
  <<: *confined
  image: apache/kafka:4.1.2
x-broker-settings: &broker-settings
  CLUSTER_ID: c25hcGdyYXBoLWNsdXN0ZQ
  KAFKA_PROCESS_ROLES: broker,controller
  KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka-1:9093,2@kafka-2:9093,3@kafka-3:9093
  KAFKA_LOG_DIRS: /var/lib/kafka/data
  KAFKA_DEFAULT_REPLICATION_FACTOR: 3
  KAFKA_MIN_INSYNC_REPLICAS: 2
  KAFKA_BROKER_HEARTBEAT_INTERVAL_MS: 500
  KAFKA_BROKER_SESSION_TIMEOUT_MS: 3000

x-server: &server
  <<: *confined
  image: snapgraph:0.1.0
  pull_policy: never
  read_only: true
  stop_grace_period: 30s
  depends_on:
    tokens: {condition: service_completed_successfully}
  networks:
    default: {aliases: [snapgraph]}
x-server-settings: &server-settings
  SNAPGRAPH_LOG: kafka://kafka-1:9092,kafka-2:9092,kafka-3:9092/snapgraph
  SNAPGRAPH_PEER: dns:///snapgraph:50051
  SNAPGRAPH_BACKUPS: /backups
  SNAPGRAPH_HTTP: 0.0.0.0:8080
  SNAPGRAPH_TOKENS: /tokens/tokens
  # These two are for its calls to a peer.
  SNAPGRAPH_TOKEN_FILE: /tokens/admin.token
  SNAPGRAPH_PLAINTEXT: "true"

services:
  kafka-1:
    <<: *broker
    environment:
      {<<: *broker-settings, KAFKA_NODE_ID: 1, KAFKA_ADVERTISED_LISTENERS: "PLAINTEXT://kafka-1:9092"}
    volumes: ["kafka-1:/var/lib/kafka/data"]
  kafka-2:
    <<: *broker
    environment:
      {<<: *broker-settings, KAFKA_NODE_ID: 2, KAFKA_ADVERTISED_LISTENERS: "PLAINTEXT://kafka-2:9092"}
    volumes: ["kafka-2:/var/lib/kafka/data"]
  kafka-3:
    <<: *broker
    environment:
      {<<: *broker-settings, KAFKA_NODE_ID: 3, KAFKA_ADVERTISED_LISTENERS: "PLAINTEXT://kafka-3:9092"}
    volumes: ["kafka-3:/var/lib/kafka/data"]

  # The image's entry point makes the tokens that the three share.
  tokens:
    <<: *confined
    restart: "no"
    image: snapgraph:0.1.0
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [--version]
    volumes: ["tokens:/data"]

  snapgraph-1:
    <<: *server
    environment: {<<: *server-settings, SNAPGRAPH_NAME: snapgraph-1}
    ports: ["127.0.0.1:50061:50051", "127.0.0.1:8081:8080"]
    volumes: ["data-1:/data", "backups:/backups", "tokens:/tokens:ro"]
  snapgraph-2:
    <<: *server
    environment: {<<: *server-settings, SNAPGRAPH_NAME: snapgraph-2}
    ports: ["127.0.0.1:50062:50051", "127.0.0.1:8082:8080"]
    volumes: ["data-2:/data", "backups:/backups", "tokens:/tokens:ro"]
  snapgraph-3:
    <<: *server
    environment: {<<: *server-settings, SNAPGRAPH_NAME: snapgraph-3}
    ports: ["127.0.0.1:50063:50051", "127.0.0.1:8083:8080"]
    volumes: ["data-3:/data", "backups:/backups", "tokens:/tokens:ro"]

  prometheus:
    extends: {file: compose.yaml, service: prometheus}
    command: [--config.file=/etc/prometheus/cluster.yml, --storage.tsdb.path=/prometheus]
  grafana:
    extends: {file: compose.yaml, service: grafana}

volumes:
  kafka-1:
  kafka-2:
  kafka-3:
  data-1:
  data-2:
  data-3:
  backups:
  tokens:
  prometheus:
