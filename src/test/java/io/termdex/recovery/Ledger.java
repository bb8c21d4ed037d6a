package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import tools.jackson.databind.JsonNode;

/**
 * Sends jobs, and knows what the index must hold once each has taken effect once and in order.
 *
 * <p>An upload adds a group of files, and replaces {@code latest.txt}. An import names a new group
 * and an earlier one, and a deletion removes groups of either kind. A job that took effect twice
 * shows it in its counts, and one that took half leaves half a group.
 */
final class Ledger {
  private static final int GROUP_SIZE = 4;

  /** Deletions keep the index about this small, so the last kill costs as little as the first. */
  private static final int KEPT_GROUPS = 10;

  private static final String LATEST = "latest.txt";

  /** The part of a job's result that the model foretells. */
  record Counts(long documents, long replaced, long deleted, long unchanged) {
    static final Counts NONE = new Counts(0, 0, 0, 0);

    static Counts of(JsonNode result) {
      return new Counts(
          result.path("documents").asLong(),
          result.path("replaced").asLong(),
          result.path("deleted").asLong(),
          result.path("unchanged").asLong());
    }
  }

  private record Group(String prefix, Map<String, Words> files) {}

  /** Applies a job to the model, and returns the counts that the job must show. */
  private interface Effect {
    Counts apply();
  }

  private final FileSystem files;
  private final String inputs;
  private final Random random;
  private final MirroredFolder mirrored;
  private final LiveSources liveSources;
  private final Map<String, Effect> unchecked = new LinkedHashMap<>();
  private final Set<String> knownJobs = new HashSet<>();
  private final List<Group> sent = new ArrayList<>();
  private final Set<Group> live = new LinkedHashSet<>();
  private Group lastImported;
  private Words latest;
  private Effect unanswered;

  /** {@code inputs} is the URI of a folder on {@code files}, for what is imported and mirrored. */
  Ledger(FileSystem files, String inputs, long seed) {
    this.files = files;
    this.inputs = inputs;
    random = new Random(seed);
    mirrored = new MirroredFolder(files, inputs + "/mirrored", random);
    liveSources = new LiveSources(files, inputs + "/live");
  }

  void createIndex(Api api) {
    api.put("/indexes/default", "{}").expect(201);
    mirrored.createMirror(api);
  }

  int jobCount() {
    return knownJobs.size();
  }

  /**
   * Writes the files for one piece of work, and returns its request, which throws if the service
   * dies before it answers. Between two calls of {@link #check} there may be one pass of each
   * mirror.
   */
  Runnable prepare(Work work, Api api) {
    return switch (work) {
      case UPLOAD -> upload(api);
      case IMPORT -> importGroups(api);
      case DELETE -> delete(api);
      case MIRROR_PASS -> mirrored.change(api);
      case LIVE_PASS -> liveSources.change(api);
      case COMPACTION -> submission(() -> api.post("/indexes/default/compact"), () -> Counts.NONE);
      case AUTOMATIC_COMPACTION -> throw new IllegalArgumentException("Only the service starts it");
    };
  }

  /**
   * Waits for the passes among some work. A pass is a pending job only once it has listed its
   * folder.
   */
  void awaitPasses(List<Work> work, Api api) {
    if (work.contains(Work.MIRROR_PASS)) {
      mirrored.awaitPass(api);
    }
    if (work.contains(Work.LIVE_PASS)) {
      liveSources.awaitPass(api);
    }
  }

  private Runnable upload(Api api) {
    Group group = newGroup("uploaded/");
    Words version = new Words(Map.of("version" + sent.size(), 1));
    List<Upload> uploads = new ArrayList<>(List.of(Upload.of(LATEST, version.text())));
    group.files().forEach((name, words) -> uploads.add(Upload.of(name, words.text())));
    return submission(
        () -> api.upload("/documents", uploads),
        () -> {
          int replaced = latest == null ? 0 : 1;
          live.add(group);
          latest = version;
          return new Counts(GROUP_SIZE + 1, replaced, 0, 0);
        });
  }

  /** The earlier group shows whether the import log has kept in step with the documents. */
  private Runnable importGroups(Api api) {
    Group group = newGroup(inputs + "/imported/");
    group.files().forEach((name, words) -> words.writeTo(files, name));
    List<Group> named = lastImported == null ? List.of(group) : List.of(lastImported, group);
    lastImported = group;
    List<String> paths = named.stream().map(Group::prefix).toList();
    return submission(
        () -> api.post("/documents", Map.of("paths", paths)),
        () -> {
          long unchanged = named.stream().filter(live::contains).count();
          live.addAll(named);
          return new Counts((named.size() - unchanged) * GROUP_SIZE, 0, 0, unchanged * GROUP_SIZE);
        });
  }

  private Runnable delete(Api api) {
    Set<Group> named = new LinkedHashSet<>();
    live.stream().limit(Math.max(0, live.size() - KEPT_GROUPS)).forEach(named::add);
    if (!sent.isEmpty()) {
      named.add(sent.get(sent.size() - 1 - random.nextInt(Math.min(sent.size(), 4))));
    }
    String selectors =
        named.stream()
            .map(group -> "&sourcePrefix=" + Api.encode(group.prefix()))
            .collect(Collectors.joining());
    return submission(
        () -> api.delete("/documents?id=absent" + selectors),
        () -> {
          long deleted = named.stream().filter(live::contains).count();
          live.removeAll(named);
          return new Counts(0, 0, deleted * GROUP_SIZE, 0);
        });
  }

  private Group newGroup(String parent) {
    Group group = new Group(parent + sent.size() + "/", new TreeMap<>());
    for (int file = 0; file < GROUP_SIZE; file++) {
      var words = Map.of("member", file + 1, "filler" + file, 1 + random.nextInt(10_000));
      group.files().put(group.prefix() + file, new Words(words));
    }
    sent.add(group);
    return group;
  }

  private Runnable submission(Supplier<Reply> request, Effect effect) {
    return () -> {
      unanswered = effect;
      String job = request.get().expect(202).json().path("id").asString();
      knownJobs.add(job);
      unchecked.put(job, effect);
      unanswered = null;
    };
  }

  /** Waits for all jobs, and checks each one's result and the index that they leave. */
  void check(Api api) {
    adoptUnknownJobs(api);
    unchecked.forEach(
        (id, effect) -> {
          JsonNode job = api.finished(id);
          assertThat(job.path("state").asString()).as("%s", job).isEqualTo("succeeded");
          assertThat(Counts.of(job.path("result"))).as("%s", job).isEqualTo(effect.apply());
        });
    unchecked.clear();

    Map<String, Words> documents = new TreeMap<>(mirrored.documents());
    live.forEach(group -> documents.putAll(group.files()));
    if (latest != null) {
      documents.put(LATEST, latest);
    }
    List<String> postings = new ArrayList<>();
    documents.forEach(
        (id, words) ->
            words.counts().forEach((word, count) -> postings.add(word + " " + id + ":" + count)));
    assertThat(exportedPostings(api)).containsExactlyInAnyOrderElementsOf(postings);
    assertThat(api.get("/indexes/default").json().path("documentCount").asInt())
        .isEqualTo(documents.size());
    liveSources.check(api);
  }

  /**
   * No answer names the job of a pass, of an automatic compaction, or of a request that was cut
   * off.
   */
  private void adoptUnknownJobs(Api api) {
    for (JsonNode job : api.get("/jobs?index=default&limit=20").json().path("jobs")) {
      String id = job.path("id").asString();
      if (!knownJobs.add(id)) {
        continue;
      }
      if (job.path("type").asString().equals("compact")) {
        unchecked.put(id, () -> Counts.NONE);
      } else if (job.at("/input/mirror").isString()) {
        unchecked.put(id, mirrored::pass);
      } else {
        assertThat(unanswered).as("the request behind %s", job).isNotNull();
        unchecked.put(id, unanswered);
        unanswered = null;
      }
    }
    unanswered = null;
  }

  private static List<String> exportedPostings(Api api) {
    return api.export("default")
        .lines()
        .map(line -> line.split("\t", 2))
        .flatMap(
            line ->
                Stream.of(line[1].split(";", -1))
                    .filter(posting -> !posting.isEmpty())
                    .map(posting -> line[0] + " " + posting))
        .toList();
  }

  /** Checks lookups made at any time. */
  void checkNoHalfJob(Api api) {
    Map<String, Long> sizes =
        api.counts("default", "member").keySet().stream()
            .collect(
                Collectors.groupingBy(
                    id -> id.substring(0, id.lastIndexOf('/')), Collectors.counting()));
    sizes.forEach((group, size) -> assertThat(size).as("group %s", group).isEqualTo(GROUP_SIZE));
    assertThat(api.get("/terms?prefix=version").json().path("terms").size()).isLessThan(2);
    mirrored.checkNoHalfPass(api);
    liveSources.checkNoHalfPass(api);
  }
}
