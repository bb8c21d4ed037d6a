{{- /* Refuses the combinations of values that cannot work. Renders nothing. */}}
{{- $cluster := .Values.cluster }}
{{- $kerberos := $cluster.kerberos }}
{{- $readers := .Values.readers }}

{{- if $cluster.enabled }}
  {{- $onS3 := hasPrefix "s3a://" $cluster.storageRoot }}
  {{- if not (or $onS3 (hasPrefix "hdfs://" $cluster.storageRoot)) }}
    {{- fail "cluster.storageRoot must be an hdfs:// or s3a:// URI, since readers and YARN's tasks cannot reach a pod's disk" }}
  {{- end }}
  {{- if and $onS3 (not (regexMatch "^s3a://[^/:@]+(/|$)" $cluster.storageRoot)) }}
    {{- fail "cluster.storageRoot must be s3a://BUCKET/PREFIX, with no keys or port; examples/s3-keys-values.yaml shows where they go" }}
  {{- end }}
  {{- if and (not $cluster.configMap) (or (not $onS3) $kerberos.principal) }}
    {{- fail "cluster.configMap must name a ConfigMap with the cluster's *-site.xml files, which HDFS and Kerberos need" }}
  {{- end }}
  {{- if .Values.persistence.existingClaim }}
    {{- fail "persistence.existingClaim would not be used, since cluster.enabled keeps all state in cluster.storageRoot" }}
  {{- end }}
{{- else }}
  {{- if include "termdex.hasReaders" . }}
    {{- fail "readers need cluster.enabled and a root on HDFS or S3, since they cannot share the writer's volume" }}
  {{- end }}
  {{- if or $cluster.storageRoot $cluster.configMap $kerberos.principal }}
    {{- fail "values under cluster would not be used; set cluster.enabled or remove them" }}
  {{- end }}
{{- end }}

{{- if and (or $kerberos.principal $kerberos.keytabSecret $kerberos.configMap) (not (and $kerberos.principal $kerberos.keytabSecret $kerberos.configMap)) }}
  {{- fail "Kerberos needs all of cluster.kerberos.principal, keytabSecret and configMap" }}
{{- end }}

{{- if $readers.autoscaling.enabled }}
  {{- if gt (int $readers.autoscaling.minReplicas) (int $readers.autoscaling.maxReplicas) }}
    {{- fail "readers.autoscaling.minReplicas is greater than maxReplicas" }}
  {{- end }}
  {{- if not (($readers.resources).requests).cpu }}
    {{- fail "readers.autoscaling needs readers.resources.requests.cpu, of which its target is a percentage" }}
  {{- end }}
{{- end }}

{{- if and $readers.disruptionBudget.enabled (not (include "termdex.hasReaders" .)) }}
  {{- fail "readers.disruptionBudget needs readers; set readers.replicas or readers.autoscaling.enabled" }}
{{- end }}

{{- if and .Values.ingress.enabled (not .Values.ingress.host) }}
  {{- fail "ingress.enabled needs ingress.host" }}
{{- end }}

{{- if and .Values.serviceAccount.annotations (not .Values.serviceAccount.create) }}
  {{- fail "serviceAccount.annotations would not be used; set serviceAccount.create or annotate your own account" }}
{{- end }}

{{- range list "storage-root" "read-only" "api-keys" "allowed-paths" }}
  {{- if or (hasKey ($.Values.settings.termdex | default dict) .) (hasKey $.Values.settings (print "termdex." .)) }}
    {{- fail (printf "the chart sets termdex.%s itself; remove it from settings and use the chart's own values" .) }}
  {{- end }}
{{- end }}
