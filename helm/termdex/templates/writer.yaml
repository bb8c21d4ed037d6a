apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "termdex.name" . }}-writer
  labels: {{- include "termdex.labels" . | nindent 4 }}
spec:
  # One instance holds the storage root's lock, so the old pod must go before the new one starts.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "termdex.selector" . | nindent 6 }}
      app.kubernetes.io/component: writer
  template: {{- include "termdex.pod" (dict "root" . "role" "writer" "values" .Values.writer) | nindent 4 }}
