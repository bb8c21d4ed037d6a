# Cluster mode with every option on. scripts/check-chart installs this.
allowedPaths: ["hdfs://namenode:8020/logs"]
settings:
  logging: {structured: {format: {console: ecs}}}
cluster:
  enabled: true
  storageRoot: hdfs://namenode:8020/termdex
  configMap: hadoop-conf
  kerberos:
    principal: termdex@EXAMPLE.COM
    keytabSecret: termdex-keytab
    configMap: krb5
readers:
  autoscaling: {enabled: true}
  disruptionBudget: {enabled: true}
ingress:
  enabled: true
  className: nginx
  host: termdex.example.com
  tlsSecret: termdex-tls
serviceMonitor: {enabled: true}
