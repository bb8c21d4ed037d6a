package io.termdex.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.termdex.storage.Background;
import io.termdex.storage.PagedFileContract;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageLockedException;
import io.termdex.storage.StorageUnavailableException;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.remote.Heartbeat;
import io.termdex.storage.roots.Roots;
import io.termdex.testing.S3Relay;
import io.termdex.testing.S3Relay.Fate;
import io.termdex.testing.TestMinio;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.test.util.ReflectionTestUtils;
import software.amazon.awssdk.core.sync.RequestBody;

/** The contract on a real S3 server, and what only S3 can get wrong. */
class S3StorageIT extends PagedFileContract {
  private static TestMinio server;
  private static S3Relay relay;

  private final URI root = server.newRoot();
  private final CompletableFuture<Void> wakeUp = new CompletableFuture<>();

  @BeforeAll
  static void start() throws IOException {
    server = TestMinio.shared();
    relay = new S3Relay(server.port());
  }

  @AfterAll
  static void stop() throws IOException {
    IOUtils.close(relay);
  }

  @AfterEach
  void mendRelay() {
    wakeUp.complete(null);
    relay.decide(call -> Fate.ANSWERED);
  }

  @Override
  protected Storage newStorage() throws IOException {
    return open(relay.port());
  }

  @Override
  protected void loseLock() {
    silence(ReflectionTestUtils.getField(writer, "lease"));
  }

  @Override
  protected List<?> leftovers() {
    return server.unfinished(root);
  }

  /**
   * The request that would make the change is held up after every check that its sender can make.
   */
  @ParameterizedTest
  @ValueSource(strings = {"create", "replace", "delete"})
  void aRequestThatArrivesAfterATakeoverChangesNothing(String change) throws IOException {
    writer.create("old", text("before"));
    var isHeld = new AtomicBoolean();
    relay.decide(
        call -> {
          if (makesAChange(call)) {
            isHeld.set(true);
            wakeUp.join();
          }
          return Fate.ANSWERED;
        });
    Future<?> paused =
        Background.start(
            () -> {
              switch (change) {
                case "create" -> writer.create("new", text("late"));
                case "replace" -> writer.replace("old", text("late"));
                default -> writer.delete("old");
              }
            });
    await().untilTrue(isHeld);
    loseLock();

    try (StorageWriter successor = open(server.port()).lock()) {
      assertThat(storage.exists("old"))
          .as("an announced removal has been made")
          .isEqualTo(!change.equals("delete"));
      successor.replace("other", text("after"));
      Map<String, String> before = objects();
      wakeUp.complete(null);
      await().until(paused::isDone);

      assertThat(objects()).isEqualTo(before);
      assertThatThrownBy(writer::checkHeld).isInstanceOf(StorageLockedException.class);
      assertThat(leftovers()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REFUSED", "REPLY_LOST", "REPLY_CUT"})
  void everyRequestMayFailOnce(Fate fate) throws IOException {
    loseLock(); // So that the requests come in a known order.
    Set<String> spoiled = ConcurrentHashMap.newKeySet();
    relay.decide(
        call -> {
          String request = call.method() + call.target();
          return spoiled.remove(request) || !spoiled.add(request) ? Fate.ANSWERED : fate;
        });
    String large = "0123456789".repeat(700_000);

    writer.create("a/created", text("first"));
    writer.replace("a/created", text("second"));
    writer.create("a/gone", text("gone"));
    writer.delete("a/gone");
    for (String content : List.of("small", large)) {
      try (OutputStream out = storage.create("a/task" + content.length())) {
        out.write(content.getBytes(UTF_8));
        out.write('.');
      }
    }

    assertThatThrownBy(() -> writer.create("a/created", text("second")))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(storage.list("a"))
        .map(Storage.Entry::name)
        .containsExactly("created", "task5", "task7000000");
    assertThat(read("a/created")).isEqualTo("second");
    assertThat(read("a/task7000000").equals(large + ".")).isTrue();
    try (IndexInput input = storage.openInput("a/task7000000")) {
      input.seek(1_000_003);
      assertThat(input.readByte()).isEqualTo((byte) '3');
    }
    writer.discardUnfinished(path -> false);
    assertThat(leftovers()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "delete"})
  void aWriteThatFailedCannotArriveLater(String next) throws IOException {
    var isFirst = new AtomicBoolean(true);
    relay.decide(
        call -> {
          if (makesAChange(call) && isFirst.getAndSet(false)) {
            wakeUp.join();
            return Fate.ANSWERED;
          }
          return isFirst.get() ? Fate.ANSWERED : Fate.REFUSED;
        });
    makeWriterImpatient();

    assertThatThrownBy(() -> writer.create("manifest", text("late")))
        .isInstanceOf(StorageUnavailableException.class);
    relay.decide(call -> Fate.ANSWERED);
    if (next.equals("check")) {
      writer.checkHeld();
    } else {
      writer.delete("manifest");
    }
    relay.takeAnswered();
    wakeUp.complete(null);

    await().until(() -> relay.takeAnswered().stream().anyMatch(late -> makesAChange(late.call())));
    assertThat(storage.exists("manifest")).isFalse();
  }

  @Test
  void aRemovalThatFailedIsNotSentAgainAfterATakeover() throws IOException {
    makeWriterImpatient();
    writer.create("mirror", text("same"));
    relay.decide(call -> makesAChange(call) ? Fate.REFUSED : Fate.ANSWERED);
    assertThatThrownBy(() -> writer.delete("mirror"))
        .isInstanceOf(StorageUnavailableException.class);
    loseLock();
    relay.decide(call -> Fate.ANSWERED);

    try (StorageWriter successor = open(server.port()).lock()) {
      successor.create("mirror", text("same"));

      assertThatThrownBy(() -> writer.create("other", text("late")))
          .isInstanceOf(StorageLockedException.class);
      assertThat(read("mirror")).isEqualTo("same");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"SlowDown", "InternalError", "AccessDenied"})
  void anObjectThatABusyStoreDidNotRemoveIsAnOutage(String code) throws IOException {
    byte[] reply =
        "<DeleteResult><Error><Key>%sa</Key><Code>%s</Code></Error></DeleteResult>"
            .formatted(TestMinio.prefix(root), code)
            .getBytes(UTF_8);
    HttpServer store =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    store.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, reply.length);
          exchange.getResponseBody().write(reply);
          exchange.close();
        });
    store.start();
    try {
      var bucket = new Bucket(root, configuration(store.getAddress().getPort()));

      assertThatThrownBy(() -> bucket.remove(List.of(new Bucket.Version("a", "tag"))))
          .hasMessageContaining(code)
          .isExactlyInstanceOf(
              code.equals("AccessDenied") ? IOException.class : StorageUnavailableException.class);
    } finally {
      store.stop(0);
    }
  }

  @Test
  void onlyAbandonedUploadsUnderTheRootAreDiscarded() throws IOException {
    URI neighbour = URI.create(root + "-2");
    for (String key :
        List.of(
            TestMinio.prefix(root) + "dead",
            TestMinio.prefix(root) + "task",
            TestMinio.prefix(neighbour) + "dead")) {
      server.client().createMultipartUpload(request -> request.bucket(root.getHost()).key(key));
    }

    writer.create(
        "own",
        out -> {
          out.write(new byte[7 << 20]);
          out.write(new byte[1 << 20]);
          writer.discardUnfinished("task"::equals);
        });

    assertThat(server.unfinished(root)).containsExactly(TestMinio.prefix(root) + "task");
    assertThat(server.unfinished(neighbour)).hasSize(1);
    assertThat(storage.list(""))
        .anyMatch(file -> file.name().equals("own") && file.length() == 8 << 20);
  }

  @Test
  void theRevisionStandsStillOnlyWhileNothingChanges() throws IOException {
    OptionalLong first = await().until(storage::revision, OptionalLong::isPresent);
    relay.takeAnswered();
    await()
        .until(
            () ->
                relay.takeAnswered().stream().anyMatch(beat -> beat.call().method().equals("PUT")));
    assertThat(storage.revision()).isEqualTo(first);

    writer.create("file", text(""));

    assertThat(storage.revision()).isNotEqualTo(first);
    assertThat(await().until(storage::revision, OptionalLong::isPresent)).isNotEqualTo(first);
  }

  @Test
  void aDamagedLeaseIsTakenOverAndMarkersOfFoldersArePassedOver() throws IOException {
    writer.create("a/file", text(""));
    writer.close();
    for (String path : List.of("writer/lease", "a/")) {
      server
          .client()
          .putObject(
              request -> request.bucket(root.getHost()).key(TestMinio.prefix(root) + path),
              RequestBody.empty());
    }
    assertThat(storage.revision()).isEmpty();

    writer = storage.lock();

    assertThat(storage.list("a")).map(Storage.Entry::name).containsExactly("file");
  }

  @Test
  void aTaskOnYarnSeesTheSameFilesThroughHadoop() throws IOException {
    Configuration job = configuration(server.port());
    job.set("mapreduce.framework.name", "yarn");
    Storage task = Roots.open(root, job);
    writer.create("plan", text("planned"));

    try (IndexInput plan = task.openInput("plan");
        OutputStream out = task.create("segment/part")) {
      plan.seek(4);
      out.write(plan.readByte());
    }

    assertThat(read("segment/part")).isEqualTo("n");
    assertThat(task.uri("segment")).isEqualTo(storage.uri("segment"));
    assertThatThrownBy(() -> task.create("plan")).isInstanceOf(FileAlreadyExistsException.class);
    assertThatThrownBy(() -> task.open("none")).isInstanceOf(NoSuchFileException.class);
  }

  private void makeWriterImpatient() throws IOException {
    Configuration impatient = configuration(relay.port());
    impatient.set("fs.s3a.attempts.maximum", "1");
    impatient.set("fs.s3a.connection.timeout", S3Relay.CLIENT_TIMEOUT.toMillis() + "ms");
    writer.close();
    AWSClientConfig.setMinimumOperationDuration(Duration.ZERO);
    writer = Roots.open(root, impatient).lock();
  }

  private static boolean makesAChange(S3Relay.Call call) {
    return call.method().equals("POST")
        && call.target().matches(".*[?&](uploadId=|delete).*")
        && !call.target().contains("probe");
  }

  private Map<String, String> objects() {
    Map<String, String> objects = server.objects(root);
    objects.remove("writer/lease");
    return objects;
  }

  private Storage open(int port) throws IOException {
    return Roots.open(root, configuration(port));
  }

  private static Configuration configuration(int port) {
    Configuration configuration = TestMinio.configuration(port);
    configuration.set(Heartbeat.LEASE_KEY, "1s");
    return configuration;
  }
}
