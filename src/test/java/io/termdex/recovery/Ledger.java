package io.termdex.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.Upload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Sends jobs, and knows what the index must hold once each has taken effect once and in order.
 *
 * <p>An upload adds a group of files, and replaces {@code latest.txt}; a deletion removes a group.
 * A job that took effect twice shows it in its counts, and one that took half leaves half a group.
 */
final class Ledger {
  private static final int GROUP_SIZE = 4;
  private static final String LATEST = "latest.txt";

  private record Request(boolean adds, int group) {}

  private final Random random;
  private final Map<String, Request> unchecked = new LinkedHashMap<>();
  private final Set<String> knownJobs = new HashSet<>();
  private final List<Integer> groups = new ArrayList<>();
  private int nextGroup;
  private int latestGroup = -1;
  private Request unanswered;

  Ledger(long seed) {
    random = new Random(seed);
  }

  int jobCount() {
    return knownJobs.size();
  }

  /** Sends one job, and throws if the service dies before it answers. */
  void send(Api api) {
    boolean adds = nextGroup == 0 || random.nextInt(4) > 0;
    unanswered =
        new Request(
            adds, adds ? nextGroup++ : nextGroup - 1 - random.nextInt(Math.min(nextGroup, 8)));
    Reply reply =
        adds
            ? api.upload("/documents", files(unanswered.group()))
            : api.delete("/documents?sourcePrefix=" + unanswered.group() + "/");
    accept(reply.expect(202).json().path("id").asString());
  }

  private List<Upload> files(int group) {
    List<Upload> files = new ArrayList<>();
    for (int file = 0; file < GROUP_SIZE; file++) {
      String padding = (" filler" + file).repeat(random.nextInt(20_000));
      files.add(Upload.of(group + "/" + file, "member ".repeat(file + 1) + padding));
    }
    files.add(Upload.of(LATEST, "version" + group));
    return files;
  }

  private void accept(String job) {
    unchecked.put(job, unanswered);
    knownJobs.add(job);
    unanswered = null;
  }

  /** A request that got no answer may have made a job. If so, it counts like any other. */
  void adoptUnanswered(Api api) {
    for (JsonNode job : api.get("/jobs?limit=100").json().path("jobs")) {
      String id = job.path("id").asString();
      if (!knownJobs.contains(id) && !job.path("type").asString().equals("compact")) {
        assertThat(unanswered).as("the request behind %s", job).isNotNull();
        accept(id);
      }
    }
    unanswered = null;
  }

  /** Waits for all jobs, and checks each one's result and the index that they leave. */
  void check(Api api) {
    unchecked.forEach((id, request) -> apply(request, api.finished(id)));
    unchecked.clear();
    Map<String, Long> expected = new TreeMap<>();
    for (int group : groups) {
      for (int file = 0; file < GROUP_SIZE; file++) {
        expected.put(group + "/" + file, file + 1L);
      }
    }
    assertThat(api.counts("default", "member")).isEqualTo(expected);
    assertThat(api.get("/terms?prefix=version").json().path("terms").findValuesAsString("term"))
        .isEqualTo(latestGroup < 0 ? List.of() : List.of("version" + latestGroup));
  }

  private void apply(Request request, JsonNode job) {
    assertThat(job.path("state").asString()).as("%s", job).isEqualTo("succeeded");
    if (request.adds()) {
      assertThat(job.at("/result/documents").asInt()).as("%s", job).isEqualTo(GROUP_SIZE + 1);
      assertThat(job.at("/result/replaced").asInt())
          .as("%s", job)
          .isEqualTo(latestGroup < 0 ? 0 : 1);
      groups.add(request.group());
      latestGroup = request.group();
    } else {
      boolean wasThere = groups.remove(Integer.valueOf(request.group()));
      assertThat(job.at("/result/deleted").asInt())
          .as("%s", job)
          .isEqualTo(wasThere ? GROUP_SIZE : 0);
    }
  }

  /** Checks a lookup made at any time. */
  static void checkNoHalfJob(Api api) {
    Map<String, Long> sizes =
        api.counts("default", "member").keySet().stream()
            .collect(
                Collectors.groupingBy(
                    id -> id.substring(0, id.indexOf('/')), Collectors.counting()));
    sizes.forEach((group, size) -> assertThat(size).as("group %s", group).isEqualTo(GROUP_SIZE));
    assertThat(api.get("/terms?prefix=version").json().path("terms").size()).isLessThan(2);
  }
}
