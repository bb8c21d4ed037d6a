image:
  # Build the image from the Dockerfile and push it where your nodes can pull it.
  repository: termdex
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

apiKeys:
  # A Secret with the entries `read` and `write`, each a comma-separated list of keys. Without it
  # the chart generates both keys and keeps them across upgrades. Tools that only render templates,
  # such as Argo CD, would generate new ones each time, so name a Secret there.
  existingSecret: ""

# The folders that `paths` may read from, such as hdfs://namenode:8020/logs.
allowedPaths: []

# Any other settings, as in application.yaml. See docs/configuration.md.
settings: {}

# The writer's volume, unless cluster.enabled is set. It outlives an uninstall.
persistence:
  size: 20Gi
  storageClass: ""
  existingClaim: ""

# Keeps all state on HDFS or S3, where readers can share it, and claims no volume. See examples/ for S3.
cluster:
  enabled: false
  # Such as hdfs://namenode:8020/termdex or s3a://bucket/termdex.
  storageRoot: ""
  # A ConfigMap with the cluster's *-site.xml files. S3 needs none, and jobs then run in the writer's pod.
  configMap: ""
  # The Hadoop user, on a cluster without Kerberos.
  user: termdex
  kerberos:
    principal: ""
    # A Secret with the entry `keytab`.
    keytabSecret: ""
    # A ConfigMap with the entry `krb5.conf`.
    configMap: ""
    # The folders that krb5.conf names with `includedir`. Java refuses the whole file if one is missing.
    # Each is empty, unless it has a `configMap` with its files.
    includeDirs:
      - path: /etc/krb5.conf.d
      - path: /var/lib/sss/pubconf/krb5.include.d

# The one instance that takes writes. It answers reads too.
writer:
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 2Gi}
  # Holds uploads in passing, the parts that wait to go to S3, and the shuffle of jobs that are not on YARN.
  scratchSize: 30Gi
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Read-only replicas. They need cluster.enabled.
readers:
  replicas: 0
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 10
    targetCPUUtilizationPercentage: 70
  disruptionBudget:
    enabled: false
    maxUnavailable: 1
  resources:
    requests: {cpu: 500m, memory: 2Gi}
    limits: {memory: 2Gi}
  scratchSize: 1Gi
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Both Services: NAME-write and NAME-read.
service:
  type: ClusterIP
  port: 80
  annotations: {}

# Sends the paths that only read to NAME-read, and the rest to NAME-write.
ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  # Most controllers cap the size and time of an upload; raise their limits here.
  annotations: {}

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

# The account of every pod. It needs no rights in Kubernetes, and no pod gets a token for that API.
serviceAccount:
  create: true
  # Defaults to NAME or, if none is created, to the namespace's default account.
  name: ""
  # Such as eks.amazonaws.com/role-arn.
  annotations: {}

# On OpenShift, which assigns ids itself, set runAsUser, runAsGroup and fsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

# Added to the writer and the readers.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
