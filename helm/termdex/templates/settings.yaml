{{- $settings := deepCopy .Values.settings }}
{{- with .Values.allowedPaths }}
{{- $settings = merge (dict "termdex" (dict "allowed-paths" .)) $settings }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "termdex.name" . }}-settings
  labels: {{- include "termdex.labels" . | nindent 4 }}
data:
  application.yaml: | {{- toYaml $settings | nindent 4 }}
