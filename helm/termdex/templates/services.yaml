{{- $readRole := include "termdex.hasReaders" . | empty | ternary "writer" "reader" }}
{{- range $suffix, $role := dict "write" "writer" "read" $readRole }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "termdex.name" $ }}-{{ $suffix }}
  labels: {{- include "termdex.labels" $ | nindent 4 }}
  {{- with $.Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ $.Values.service.type }}
  selector:
    {{- include "termdex.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
  ports:
    - {name: http, port: {{ $.Values.service.port }}, targetPort: http}
{{- end }}
