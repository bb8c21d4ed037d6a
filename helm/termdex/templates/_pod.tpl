{{/* The pod template of the writer or a reader. Takes a dict of `root`, `role` and `values`. */}}
{{- define "termdex.pod" -}}
{{- $root := .root }}
{{- $cluster := $root.Values.cluster -}}
metadata:
  labels:
    {{- include "termdex.labels" $root | nindent 4 }}
    app.kubernetes.io/component: {{ .role }}
  annotations:
    checksum/settings: {{ include (print $root.Template.BasePath "/settings.yaml") $root | sha256sum }}
    {{- with $root.Values.serviceAccount.annotations }}
    # EKS gives a pod its role when the pod is created, so a new role needs new pods.
    checksum/service-account: {{ toYaml . | sha256sum | quote }}
    {{- end }}
    {{- with .values.podAnnotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- include "termdex.podBasics" $root | nindent 2 }}
  terminationGracePeriodSeconds: 90
  {{- range $field, $value := pick .values "nodeSelector" "tolerations" "affinity" }}
  {{- if $value }}
  {{ $field }}: {{- toYaml $value | nindent 4 }}
  {{- end }}
  {{- end }}
  containers:
    - name: termdex
      image: {{ include "termdex.image" $root | quote }}
      imagePullPolicy: {{ $root.Values.image.pullPolicy }}
      securityContext: {{- toYaml $root.Values.securityContext | nindent 8 }}
      resources: {{- toYaml .values.resources | nindent 8 }}
      ports:
        - {name: http, containerPort: 8080}
        - {name: management, containerPort: 8081}
      env:
        - {name: SPRING_CONFIG_ADDITIONALLOCATION, value: /etc/termdex/settings/}
        - {name: MANAGEMENT_SERVER_PORT, value: "8081"}
        - {name: TERMDEX_READONLY, value: {{ eq .role "reader" | quote }}}
        {{- range list "read" "write" }}
        - name: TERMDEX_APIKEYS_{{ upper . }}
          valueFrom:
            secretKeyRef: {name: {{ include "termdex.keysSecret" $root | quote }}, key: {{ . }}}
        {{- end }}
        {{- if $cluster.enabled }}
        - {name: TERMDEX_STORAGEROOT, value: {{ $cluster.storageRoot | quote }}}
        {{- if $cluster.configMap }}
        - {name: TERMDEX_HADOOP_CONFDIR, value: /etc/termdex/hadoop}
        {{- end }}
        {{- if $cluster.kerberos.principal }}
        - {name: TERMDEX_HADOOP_KERBEROS_PRINCIPAL, value: {{ $cluster.kerberos.principal | quote }}}
        - {name: TERMDEX_HADOOP_KERBEROS_KEYTAB, value: /etc/termdex/kerberos/keytab}
        {{- else }}
        - {name: HADOOP_USER_NAME, value: {{ $cluster.user | quote }}}
        {{- end }}
        {{- end }}
        {{- with $root.Values.extraEnv }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      startupProbe:
        httpGet: {path: /actuator/health/liveness, port: management}
        periodSeconds: 2
        failureThreshold: 150
      livenessProbe:
        httpGet: {path: /actuator/health/liveness, port: management}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /actuator/health/readiness, port: management}
        timeoutSeconds: 5
      {{- if eq .role "reader" }}
      lifecycle:
        # Requests still arrive until every node has heard that the pod is going.
        preStop:
          exec: {command: [sleep, "5"]}
      {{- end }}
      volumeMounts:
        - {name: settings, mountPath: /etc/termdex/settings, readOnly: true}
        - {name: scratch, mountPath: /tmp}
        {{- if $cluster.configMap }}
        - {name: hadoop, mountPath: /etc/termdex/hadoop, readOnly: true}
        {{- end }}
        {{- if not $cluster.enabled }}
        - {name: data, mountPath: /data}
        {{- end }}
        {{- if $cluster.kerberos.principal }}
        - {name: keytab, mountPath: /etc/termdex/kerberos, readOnly: true}
        - {name: krb5, mountPath: /etc/krb5.conf, subPath: krb5.conf, readOnly: true}
        {{- range $number, $include := $cluster.kerberos.includeDirs }}
        - {name: krb5-include-{{ $number }}, mountPath: {{ $include.path | quote }}, readOnly: true}
        {{- end }}
        {{- end }}
        {{- with $root.Values.extraVolumeMounts }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  volumes:
    - name: settings
      configMap: {name: {{ include "termdex.name" $root }}-settings}
    - name: scratch
      emptyDir: {sizeLimit: {{ .values.scratchSize | quote }}}
    {{- if $cluster.configMap }}
    - name: hadoop
      configMap: {name: {{ $cluster.configMap | quote }}}
    {{- end }}
    {{- if not $cluster.enabled }}
    - name: data
      persistentVolumeClaim: {claimName: {{ include "termdex.claim" $root | quote }}}
    {{- end }}
    {{- if $cluster.kerberos.principal }}
    - name: keytab
      secret: {secretName: {{ $cluster.kerberos.keytabSecret | quote }}, defaultMode: 0440}
    - name: krb5
      configMap: {name: {{ $cluster.kerberos.configMap | quote }}}
    {{- range $number, $include := $cluster.kerberos.includeDirs }}
    - name: krb5-include-{{ $number }}
      {{- if $include.configMap }}
      configMap: {name: {{ $include.configMap | quote }}}
      {{- else }}
      emptyDir: {}
      {{- end }}
    {{- end }}
    {{- end }}
    {{- with $root.Values.extraVolumes }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
