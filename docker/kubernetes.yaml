# One server that writes. docs/deploying.md says how to make its image and its secrets.
apiVersion: v1
kind: Service
metadata:
  name: snapgraph
spec:
  clusterIP: None
  selector: {app: snapgraph}
  ports:
    - {name: grpc, port: 50051, appProtocol: grpc}
    - {name: metrics, port: 9464}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: snapgraph
spec:
  serviceName: snapgraph
  replicas: 1  # For more, see kubernetes-cluster.yaml.
  selector:
    matchLabels: {app: snapgraph}
  template:
    metadata:
      labels: {app: snapgraph}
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
      containers:
        - name: snapgraph
          image: snapgraph:0.1.0
          env:
            - {name: SNAPGRAPH_TOKENS, value: /secrets/tokens/tokens}
            - {name: SNAPGRAPH_TLS_CERT, value: /secrets/tls/tls.crt}
            - {name: SNAPGRAPH_TLS_KEY, value: /secrets/tls/tls.key}
            - {name: SNAPGRAPH_BACKUPS, value: /backups}
            - {name: SNAPGRAPH_DRAIN_SECONDS, value: "10"}
            - {name: SNAPGRAPH_GRACE_SECONDS, value: "20"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9464}
          # The kubelet speaks no TLS, so it asks the health address.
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
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: backups, mountPath: /backups}
            - {name: tokens, mountPath: /secrets/tokens, readOnly: true}
            - {name: tls, mountPath: /secrets/tls, readOnly: true}
      volumes:
        - {name: tokens, secret: {secretName: snapgraph-tokens, defaultMode: 0440}}
        - {name: tls, secret: {secretName: snapgraph-tls, defaultMode: 0440}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
    - metadata: {name: backups}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 40Gi}}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: snapgraph-backup
spec:
  schedule: "17 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: backup
              image: snapgraph:0.1.0
              command: [snapgraph, backup, --keep=7, "--server=snapgraph:50051",
                        --ca-file=/secrets/ca.crt, --token-file=/secrets/admin.token]
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: admin, mountPath: /secrets, readOnly: true}
          volumes:
            - {name: admin, secret: {secretName: snapgraph-admin, defaultMode: 0440}}
