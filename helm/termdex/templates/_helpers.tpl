{{/* Short enough that each suffix still fits in a DNS label. */}}
{{- define "termdex.name" -}}
{{- ternary .Release.Name (printf "%s-termdex" .Release.Name) (contains "termdex" .Release.Name) | trunc 54 | trimSuffix "-" }}
{{- end }}

{{- define "termdex.selector" -}}
app.kubernetes.io/name: termdex
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "termdex.labels" -}}
{{ include "termdex.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "termdex.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "termdex.keysSecret" -}}
{{ .Values.apiKeys.existingSecret | default (printf "%s-keys" (include "termdex.name" .)) }}
{{- end }}

{{- define "termdex.claim" -}}
{{ .Values.persistence.existingClaim | default (printf "%s-data" (include "termdex.name" .)) }}
{{- end }}

{{- define "termdex.serviceAccount" -}}
{{ .Values.serviceAccount.name | default (ternary (include "termdex.name" .) "default" .Values.serviceAccount.create) }}
{{- end }}

{{/* Not empty when read-only replicas run. */}}
{{- define "termdex.hasReaders" -}}
{{ if or .Values.readers.replicas .Values.readers.autoscaling.enabled }}true{{ end }}
{{- end }}

{{/* What every pod of the chart has in its spec. */}}
{{- define "termdex.podBasics" -}}
serviceAccountName: {{ include "termdex.serviceAccount" . | quote }}
# Termdex never calls Kubernetes. EKS mounts a separate token for web identity, whatever this says.
automountServiceAccountToken: false
# The Services' TERMDEX_* variables would be read as settings.
enableServiceLinks: false
securityContext: {{- toYaml .Values.podSecurityContext | nindent 2 }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
