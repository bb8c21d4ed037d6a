{{- with .Values.ingress }}
{{- if .enabled }}
{{- $name := include "termdex.name" $ }}
{{- $readPrefixes := list
  "/counts" "/documents/lines" "/documents/terms" "/documents/text" "/explain" "/export"
  "/fields" "/matches" "/neighbours" "/overlap" "/rows" "/search" "/terms" }}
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
        # That includes all of /indexes and /jobs, whose lists the page needs fresh after a write.
        paths:
          {{- range $readPrefixes }}
          - path: {{ . }}
            pathType: Prefix
            backend:
              service: {name: {{ $name }}-read, port: {name: http}}
          {{- end }}
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $name }}-write, port: {name: http}}
{{- end }}
{{- end }}
