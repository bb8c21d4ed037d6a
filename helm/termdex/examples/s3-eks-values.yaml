# A writer and two replicas on EKS, with all state on S3 and no volume. Jobs run in the writer's pod.
image: {repository: registry.example.com/termdex}
cluster:
  enabled: true
  storageRoot: s3a://example-bucket/termdex
readers:
  replicas: 2
serviceAccount:
  annotations:
    # The role must trust system:serviceaccount:NAMESPACE:NAME, which the notes of `helm install` spell out.
    eks.amazonaws.com/role-arn: arn:aws:iam::000000000000:role/termdex
settings:
  termdex:
    hadoop:
      properties:
        fs.s3a.endpoint.region: eu-west-1
