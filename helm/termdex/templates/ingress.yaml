{{- with .Values.ingress }}
{{- if .enabled }}
{{- $name := include "termdex.name" $ }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  labels: {{- include "termdex.labels" $ | nindent 4 }}
  {{- with .annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }}}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        # An Ingress cannot tell methods apart, so a path that takes any write goes to the writer.
        paths:
          {{- range $path, $service := dict "/" "write" "/terms" "read" "/search" "read" "/export" "read" "/rows" "read" "/documents/text" "read" }}
          - path: {{ $path }}
            pathType: Prefix
            backend:
              service: {name: {{ $name }}-{{ $service }}, port: {name: http}}
          {{- end }}
{{- end }}
{{- end }}
