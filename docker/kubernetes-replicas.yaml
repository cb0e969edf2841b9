# Read-only copies of the server in kubernetes.yaml, each from its latest backup.
apiVersion: v1
kind: Service
metadata:
  name: snapgraph-replicas
spec:
  clusterIP: None
  selector: {app: snapgraph-replica}
  ports:
    - {name: grpc, port: 50051, appProtocol: grpc}
    - {name: metrics, port: 9464}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: snapgraph-replicas
spec:
  replicas: 2
  selector:
    matchLabels: {app: snapgraph-replica}
  template:
    metadata:
      labels: {app: snapgraph-replica}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: restore
          image: snapgraph:0.1.0
          # This runs again whenever the pod starts again, and the volume then holds the store.
          # A restore that was cut short leaves no such folder.
          command: [sh, -c, 'test -d "$SNAPGRAPH_DATA/rocksdb" || exec snapgraphd --restore latest']
          env:
            - {name: SNAPGRAPH_BACKUPS, value: /backups}
          securityContext: &restricted
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: backups, mountPath: /backups, readOnly: true}
      containers:
        - name: snapgraph
          image: snapgraph:0.1.0
          args: [--read-only]
          env:
            - {name: SNAPGRAPH_TOKENS, value: /secrets/tokens/tokens}
            - {name: SNAPGRAPH_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: SNAPGRAPH_TLS_KEY, value: /secrets/tls/tls.key}
            - {name: SNAPGRAPH_DRAIN_SECONDS, value: "10"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9464}
          startupProbe:
            grpc: {port: 50052, service: liveness}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            grpc: {port: 50052, service: liveness}
            periodSeconds: 20
            timeoutSeconds: 10
          readinessProbe:
            grpc: {port: 50052}
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext: *restricted
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tokens, mountPath: /secrets/tokens, readOnly: true}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
      volumes:
        - {name: data, emptyDir: {}}
        - {name: backups, persistentVolumeClaim: {claimName: backups-snapgraph-0, readOnly: true}}
        - {name: tokens, secret: {secretName: snapgraph-tokens, defaultMode: 0440}}
        - {name: tls, secret: {secretName: snapgraph-tls, defaultMode: 0440}}
