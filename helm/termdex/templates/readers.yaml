{{- if include "termdex.hasReaders" . }}
{{- $name := printf "%s-reader" (include "termdex.name" .) }}
{{- $readers := .Values.readers }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "termdex.labels" . | nindent 4 }}
spec:
  {{- if not $readers.autoscaling.enabled }}
  replicas: {{ $readers.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "termdex.selector" . | nindent 6 }}
      app.kubernetes.io/component: reader
  template: {{- include "termdex.pod" (dict "root" . "role" "reader" "values" $readers) | nindent 4 }}
{{- if $readers.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}
  labels: {{- include "termdex.labels" . | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ $readers.autoscaling.minReplicas }}
  maxReplicas: {{ $readers.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $readers.autoscaling.targetCPUUtilizationPercentage }}}
{{- end }}
{{- if $readers.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "termdex.labels" . | nindent 4 }}
spec:
  maxUnavailable: {{ $readers.disruptionBudget.maxUnavailable }}
  selector:
    matchLabels:
      {{- include "termdex.selector" . | nindent 6 }}
      app.kubernetes.io/component: reader
{{- end }}
{{- end }}
