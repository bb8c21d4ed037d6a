{{- if .Values.serviceMonitor.enabled }}
# The management port asks for no key, so it has a Service of its own that is never exposed.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "termdex.name" . }}-metrics
  labels:
    {{- include "termdex.labels" . | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  selector: {{- include "termdex.selector" . | nindent 4 }}
  ports:
    - {name: management, port: 8081, targetPort: management}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "termdex.name" . }}
  labels:
    {{- include "termdex.labels" . | nindent 4 }}
    {{- with .Values.serviceMonitor.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "termdex.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  podTargetLabels: [app.kubernetes.io/component]
  endpoints:
    - {port: management, path: /actuator/prometheus, interval: {{ .Values.serviceMonitor.interval }}}
{{- end }}
