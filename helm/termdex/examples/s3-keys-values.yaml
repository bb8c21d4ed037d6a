# A writer and two replicas on any store that speaks S3, with keys from a Secret:
#   kubectl create secret generic termdex-s3 --from-file=access-key --from-file=secret-key
# Neither file may end in a line break.
image: {repository: registry.example.com/termdex}
cluster:
  enabled: true
  storageRoot: s3a://example-bucket/termdex
readers:
  replicas: 2
settings:
  termdex:
    hadoop:
      properties:
        fs.s3a.endpoint: https://s3.example.com
        fs.s3a.endpoint.region: us-east-1
        fs.s3a.path.style.access: true
        # The service fills these in from its environment, so the ConfigMap holds no key.
        fs.s3a.access.key: ${S3_ACCESS_KEY}
        fs.s3a.secret.key: ${S3_SECRET_KEY}
extraEnv:
  - name: S3_ACCESS_KEY
    valueFrom:
      secretKeyRef: {name: termdex-s3, key: access-key}
  - name: S3_SECRET_KEY
    valueFrom:
      secretKeyRef: {name: termdex-s3, key: secret-key}
