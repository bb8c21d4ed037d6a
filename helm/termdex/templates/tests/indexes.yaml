{{- $name := include "termdex.name" . }}
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}-test
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- include "termdex.podBasics" . | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: list-indexes
      image: {{ include "termdex.image" . | quote }}
      imagePullPolicy: {{ .Values.image.pullPolicy }}
      securityContext: {{- toYaml .Values.securityContext | nindent 8 }}
      resources:
        requests: {cpu: 10m, memory: 32Mi}
        limits: {memory: 32Mi}
      env:
        - name: KEYS
          valueFrom:
            secretKeyRef: {name: {{ include "termdex.keysSecret" . | quote }}, key: read}
      command:
        - bash
        - -ec
        - |
          for service in {{ $name }}-write {{ $name }}-read; do
            /app/probe "$service" {{ .Values.service.port }} /indexes "${KEYS%%,*}"
          done
