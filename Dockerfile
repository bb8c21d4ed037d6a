ARG BUILD_IMAGE=maven:3.9-eclipse-temurin-17
ARG RUNTIME_IMAGE=eclipse-temurin:17-jre

FROM ${BUILD_IMAGE} AS build
WORKDIR /project
COPY pom.xml ./
RUN mvn --batch-mode --quiet -Dquick dependency:resolve
COPY src src
RUN mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip package \
 && java -Djarmode=tools -jar target/termdex.jar extract --layers --destination layers

FROM ${RUNTIME_IMAGE}
# Group 0 may write because OpenShift runs a container as an arbitrary user of that group.
RUN useradd --uid 10001 --no-create-home --home-dir /tmp --shell /usr/sbin/nologin termdex \
 && install --directory --owner termdex --group 0 --mode 0770 /data
WORKDIR /app
COPY --from=build /project/layers/dependencies/ ./
COPY --from=build /project/layers/application/ ./
COPY bin/termdex src/docker/probe ./

ENV LANG=C.UTF-8 \
    SERVER_ADDRESS=0.0.0.0 \
    TERMDEX_STORAGEROOT=/data
USER 10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=10s --start-period=90s \
  CMD /app/probe localhost "${MANAGEMENT_SERVER_PORT:-${SERVER_PORT:-8080}}" /actuator/health/readiness
ENTRYPOINT ["/app/termdex"]
