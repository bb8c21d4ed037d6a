server:
  address: 127.0.0.1
  port: 8080
  shutdown: graceful
  # Boot would trust X-Forwarded-Host in a pod, and a web page could then pass for localhost.
  forward-headers-strategy: none
  max-http-request-header-size: 64KB
  tomcat:
    # How far a client may lag before it is disconnected.
    connection-timeout: 60s
    # Uploads, downloads and queries each get a share of these, and lookups have the rest.
    threads:
      max: 400
    # A connection that finds this queue full is tried again only after a second.
    accept-count: 1024
    max-keep-alive-requests: -1
    # Browsers and many libraries read no reply until they have sent all of a refused upload.
    max-swallow-size: -1
    # Words and queries hold these, and people type them into curl as they are.
    relaxed-path-chars: ['[', ']', '|', '^', '\']
    relaxed-query-chars: ['[', ']', '|', '^', '\', '"', '{', '}', '<', '>', '`']

spring:
  application:
    name: termdex
  main:
    banner-mode: off
  autoconfigure:
    exclude:
      # Every error is a problem detail, and callers have keys rather than passwords.
      - org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
      - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
  jackson:
    datatype:
      enum:
        fail-on-numbers-for-enums: true
    deserialization:
      fail-on-unknown-properties: true
    factory:
      constraints:
        read:
          # For an index's settings. Documents stream through a parser of their own.
          max-document-length: 65536
    read:
      strict-duplicate-detection: true
  mvc:
    async:
      # An export takes as long as it takes, and wait=true has a limit of its own.
      request-timeout: -1
    formcontent:
      filter:
        enabled: false
    publish-request-handled-events: false
  security:
    filter:
      dispatcher-types: request
  servlet:
    multipart:
      # Uploads stream straight to storage, not through a temporary file for each part.
      enabled: false
  task:
    scheduling:
      pool:
        # A long clean-up must not keep the writer's lock from being checked.
        size: 2

springdoc:
  api-docs:
    # Client generators do best with this version.
    version: openapi_3_0
  default-produces-media-type: application/json

management:
  endpoints:
    web:
      exposure:
        include: health, info, metrics, prometheus
  endpoint:
    health:
      show-components: always
      group:
        readiness:
          include: readinessState, storage
  metrics:
    distribution:
      slo:
        http.server.requests: 500us, 1ms, 2ms, 5ms, 10ms, 25ms, 50ms, 100ms, 250ms, 500ms, 1s, 5s, 30s

logging:
  pattern:
    correlation: "%replace([job %X{job}] ){'\\[job ] ', ''}"
  level:
    root: warn
    io.termdex: info
    org.springframework.boot.tomcat.TomcatWebServer: info
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.web.servlet.resource: error
    org.springdoc: error
    # It warns at each look at a table that has no checkpoint yet.
    io.delta.kernel: error
    # At shutdown it warns of each thread that Hadoop keeps until the JVM exits.
    org.apache.catalina.loader: error
    org.apache.hadoop.util.NativeCodeLoader: error
    # These two warn of what is normal for every job that runs in-process.
    org.apache.hadoop.mapreduce.JobResourceUploader: error
    org.apache.hadoop.metrics2: error
    # These log a stack trace for each job that is cancelled or fails. The job itself gives the reason.
    org.apache.hadoop.mapred.Task: error
    org.apache.hadoop.mapred.MapTask: error
    org.apache.hadoop.mapred.ReduceTask: error
    org.apache.hadoop.mapred.LocalJobRunner: error
    # What goes wrong with a table reaches its job. A catalog's reply might repeat a credential.
    org.apache.iceberg: "off"
    # At the debug level it would print the requests to a catalog, with their credentials.
    org.apache.hc: warn
