{{- if not .Values.apiKeys.existingSecret }}
{{- $name := include "termdex.keysSecret" . }}
{{- $current := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "termdex.labels" . | nindent 4 }}
data:
  {{- range list "read" "write" }}
  {{ . }}: {{ get $current . | default (randAlphaNum 40 | b64enc) | quote }}
  {{- end }}
{{- end }}
