package io.termdex.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Service;
import io.termdex.testing.TestMinio;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies the roots that older versions wrote to a bucket, and from there back to a disk. */
class CopiedRootIT {
  private static final String KEEP_JOBS = "termdex.jobs.retention=36500d";

  @TempDir Path home;
  private TestMinio server;
  private URI root;

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aRootAnswersAlikeWhereverItIsCopied(int format) throws IOException {
    server = TestMinio.shared();
    root = server.newRoot();
    Path original = home.resolve("original");
    new Expander().expand(Path.of("src/test/resources/stored-format-" + format + ".zip"), original);
    copyToBucket(original);
    Map<String, Object> expected;
    try (Service onDisk = Service.start(original, KEEP_JOBS)) {
      expected = answers(onDisk.api());
    }

    try (Service onS3 = startOnS3()) {
      Api api = onS3.api();
      assertThat(answers(api)).isEqualTo(expected);
      addAndCompact(api, "s3.txt");
      expected = answers(api);
    }

    try (Service restored = Service.start(copyFromBucket(), KEEP_JOBS)) {
      assertThat(answers(restored.api())).isEqualTo(expected);
      addAndCompact(restored.api(), "restored.txt");
    }
  }

  /** It first lets the jobs end that were waiting in the root. */
  private static Map<String, Object> answers(Api api) {
    Map<String, Object> answers = new TreeMap<>();
    for (String job : api.get("/jobs?limit=100").json().path("jobs").findValuesAsString("id")) {
      answers.put(job, api.finished(job).path("state"));
    }
    for (var index : api.get("/indexes").json().path("indexes")) {
      String name = index.path("name").asString();
      answers.put(name, api.export(name));
    }
    assertThat(answers).containsKeys("default", "english", "waiting").hasSizeGreaterThan(10);
    for (String target :
        List.of("/terms/word?positions=true&snippets=true", "/documents/text?id=long.txt")) {
      answers.put(target, api.get(target).expect(200).text());
    }
    return answers;
  }

  private static void addAndCompact(Api api, String name) {
    Map<String, Long> expected = new TreeMap<>(api.counts("default", "word"));
    expected.put(name, 2L);

    api.add("default", Upload.of(name, "word word"));
    api.succeeded(api.post("/indexes/default/compact"));

    assertThat(api.counts("default", "word")).isEqualTo(expected);
    assertThat(api.get("/indexes/default").json().path("segmentCount").asInt()).isOne();
  }

  private Service startOnS3() {
    return Service.start(
        home,
        Stream.concat(
                Stream.of(TestMinio.settings(server.port())),
                Stream.of(KEEP_JOBS, "termdex.storage-root=" + root))
            .toArray(String[]::new));
  }

  private void copyToBucket(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String key = TestMinio.prefix(root) + folder.relativize(file);
        server.client().putObject(request -> request.bucket(root.getHost()).key(key), file);
      }
    }
  }

  private Path copyFromBucket() throws IOException {
    Path folder = home.resolve("restored");
    for (String path : server.objects(root).keySet()) {
      Path file = folder.resolve(path);
      Files.createDirectories(file.getParent());
      String key = TestMinio.prefix(root) + path;
      server.client().getObject(request -> request.bucket(root.getHost()).key(key), file);
    }
    return folder;
  }
}
