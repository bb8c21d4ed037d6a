package io.termdex.benchmark.s3;

import static io.termdex.benchmark.experiment.Experiment.requireEqual;

import io.termdex.benchmark.input.LogLines;
import io.termdex.benchmark.sides.Jvm;
import io.termdex.benchmark.sides.TermdexIndex;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** What a replica that has just started takes to answer, in logs of one segment and of many. */
final class FirstQuestions {
  private static final long LOG_BYTES = 8_000_000;
  private static final String RARE_WORD = "corrupt";

  /** Each is in about one line of a million, and they lie far apart in the dictionary. */
  private static final List<String> OTHER_WORDS =
      IntStream.rangeClosed(1, 9).mapToObj(digit -> String.valueOf(digit * 100_003)).toList();

  private final FarStore store;
  private final Path folder;
  private final URI root;
  private final List<Path> logs = new ArrayList<>();
  private final LogLines lines = new LogLines();
  private final Map<String, Set<String>> idsByWord = new HashMap<>();

  FirstQuestions(FarStore store, Path folder, int segments) throws IOException {
    this.store = store;
    this.folder = folder;
    root = store.newRoot();
    idsByWord.put(RARE_WORD, new TreeSet<>());
    OTHER_WORDS.forEach(word -> idsByWord.put(word, new TreeSet<>()));
    for (int number = 0; number < segments; number++) {
      Path log = folder.resolve(number + ".log");
      lines.appendBytes(log, LOG_BYTES);
      logs.add(log);
      findWords(log);
    }
  }

  void measure(int rounds) throws Exception {
    String whole;
    String divided;
    // No two segments fit in this size, so none are merged.
    try (FarService writer =
        store.startWriter(root, Map.of("termdex.jobs.compacted-size", "1MB"), folder)) {
      writer.relay().delay(Duration.ZERO);
      // A replica tries the smallest index as it starts, which leaves the other two unread.
      writer.termdex().newIndex(true).upload(Map.of("small.txt", "a few words"));
      whole = build(writer, List.of(folder));
      divided = build(writer, logs);
    }
    ask("1 segment", whole, rounds);
    ask(logs.size() + " segments", divided, rounds);
  }

  private void findWords(Path log) throws IOException {
    String uri = TermdexIndex.uri(log);
    int number = 0;
    for (String line : Files.readAllLines(log)) {
      number++;
      for (String word : line.split(" ", -1)) {
        Set<String> ids = idsByWord.get(word);
        if (ids != null) {
          ids.add(uri + "#L" + number);
        }
      }
    }
  }

  private static String build(FarService writer, List<Path> imports) throws Exception {
    TermdexIndex index = writer.termdex().newIndex(true);
    for (Path path : imports) {
      index.build(TermdexIndex.uri(path), "");
    }
    index.awaitIdle();
    requireEqual("the number of segments", (long) imports.size(), index.statistic("segmentCount"));
    System.out.printf("segments %d, MB %.0f%n", imports.size(), index.statistic("bytes") / 1e6);
    return index.name();
  }

  private void ask(String shape, String index, int rounds) throws Exception {
    List<Traffic<?>> first = new ArrayList<>();
    List<Traffic<?>> again = new ArrayList<>();
    List<Traffic<?>> others = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      try (FarService replica = store.startReplica(root)) {
        first.add(lookUp(replica, index, RARE_WORD));
        again.add(lookUp(replica, index, RARE_WORD));
        if (round == 0) {
          Jvm.awaitQuiet();
          for (String word : OTHER_WORDS) {
            others.add(lookUp(replica, index, word));
          }
        }
      }
    }
    store.print(shape + ", a first lookup", first);
    store.print(shape + ", the same again", again);
    store.print(shape + ", another word", others);
    try (FarService replica = store.startReplica(root)) {
      store.print(shape + ", a first search", List.of(search(replica, index)));
    }
    try (FarService replica = store.startReplica(root)) {
      store.print(shape + ", first counts", List.of(count(replica, index)));
    }
  }

  private Traffic<?> lookUp(FarService replica, String name, String word) throws Exception {
    TermdexIndex index = replica.termdex().index(name);
    Traffic<JsonNode> lookup =
        replica.watch(() -> index.server().get(index.target("/terms/" + word, "limit=1000")));
    requireEqual(
        "the lines with " + word,
        idsOf(word),
        new TreeSet<>(lookup.result().required("postings").findValuesAsString("document")));
    return lookup.withoutLooks();
  }

  private Traffic<?> search(FarService replica, String name) throws Exception {
    TermdexIndex index = replica.termdex().index(name);
    Traffic<JsonNode> search =
        replica.watch(() -> index.server().get(index.target("/search", "q=" + RARE_WORD)));
    Set<String> ids = idsOf(RARE_WORD);
    requireEqual("the number of hits", ids.size(), search.result().required("total").asInt());
    for (JsonNode hit : search.result().required("hits")) {
      if (!ids.contains(hit.required("document").asString())
          || !hit.required("snippets").toString().contains(RARE_WORD)) {
        throw new IllegalStateException("This hit is wrong: " + hit);
      }
    }
    return search.withoutLooks();
  }

  private Traffic<?> count(FarService replica, String name) throws Exception {
    Traffic<Map<String, Long>> counts =
        replica.watch(() -> replica.termdex().index(name).counts("by=level"));
    requireEqual("the levels", Map.of("INFO", lines.lines()), counts.result());
    return counts.withoutLooks();
  }

  private Set<String> idsOf(String word) {
    return idsByWord.getOrDefault(word, Set.of());
  }
}
