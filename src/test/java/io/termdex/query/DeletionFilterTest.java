package io.termdex.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.index.Sources;
import io.termdex.index.draft.Selector;
import io.termdex.index.manifest.IndexName;
import io.termdex.job.Rig;
import io.termdex.job.view.JobView;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A delete removes no more than was meant. */
class DeletionFilterTest {
  private final Api api = SharedService.api();

  @Test
  void anAgeSparesTodaysRecords() {
    Records records =
        Records.of(
            "{'id':'old','time':'2020-01-01T00:00:00Z'}",
            "{'id':'new','time':'%s'}".formatted(Instant.now()));
    api.succeeded(records.delete("time:<now-30d", ""));
    assertThat(records.allIds()).containsExactly("new");
  }

  @Test
  void nowIsWhenTheJobWasAccepted(@TempDir Path home) throws IOException {
    String record = "{\"id\":\"%s\",\"text\":\"word\",\"t\":\"%s\"}";
    try (Rig rig = new Rig(home)) {
      rig.upload(Map.of("old.jsonl", record.formatted("old", "2020-01-01")));
    }
    JobView waiting;
    try (Rig rig = new Rig(home, settings -> settings.paused = true)) {
      // One record for each 10 ms to come, so that any later "now" selects more.
      Instant start = Instant.now();
      rig.submit(
          Map.of(
              "new.jsonl",
              IntStream.range(0, 6000)
                  .mapToObj(n -> start.plusMillis(10L * n))
                  .map(time -> record.formatted(time, time))
                  .collect(joining("\n"))));
      var selector =
          new Selector(
              List.of(), List.of(), new Sources(List.of(), List.of()), List.of("t:<now"), null);
      waiting = rig.service.delete(IndexName.DEFAULT, selector);
    }
    Instant afterAccepting = Instant.now();
    try (Rig rig = new Rig(home)) {
      rig.await(waiting);
      assertThat(rig.counts().get("word").keySet())
          .doesNotContain("old")
          .anyMatch(id -> Instant.parse(id).isBefore(afterAccepting.plusMillis(10)));
    }
  }

  @Test
  void aRangeCanBeSentAgainOnceNoDocumentHasItsField() {
    Records records = Records.of("{'id':'a','time':'2020-01-01','n':1}", "{'id':'b','x':'y'}");
    for (int sent = 0; sent < 2; sent++) {
      api.succeeded(records.delete("time:<now-30d AND n:<5", ""));
    }
    assertThat(records.allIds()).containsExactly("b");
  }

  @Test
  void aNameIsExactEvenOnceItsLastDocumentIsGone() {
    Records records = Records.of("{'id':'a','Status':'old'}", "{'id':'b','status':'old'}");
    assertThat(records.delete("STATUS:old", "").problem(400, "no_such_field")).contains("Status");
    api.succeeded(records.delete("Status:old", ""));
    api.succeeded(records.delete("Status:old", ""));
    assertThat(records.allIds()).containsExactly("b");
  }

  @Test
  void aPartOfAValueSelectsOnlyOnRequest() {
    Records mail =
        Records.of(
            "{'id':'a','email':'Anna@example.com'}",
            "{'id':'b','email':'jo.anna@example.com'}",
            "{'id':'c','email':'bo@example.com'}");
    String anna = "email:anna@example.com";
    assertThat(mail.delete(anna, "").problem(409, "selects_part"))
        .contains("'b'", "values=whole", "values=part");
    mail.delete("NOT " + anna, "&dryRun=true").problem(409, "selects_part");
    assertThat(mail.wouldDelete(anna, "&values=part")).isEqualTo(2);
    assertThat(mail.wouldDelete("NOT " + anna, "&values=part")).isEqualTo(1);
    assertThat(mail.wouldDelete("NOT " + anna, "&values=whole")).isEqualTo(2);
    assertThat(mail.allIds()).hasSize(3);
    api.succeeded(mail.delete(anna, "&values=whole"));
    assertThat(mail.allIds()).containsExactly("b", "c");
  }

  @Test
  void whatIsInDoubtIsRefused() {
    Records records = Records.of("{'id':'a','name':'red fox'}");
    records.delete("name:<z", "").problem(400, "invalid_bound");
    records.delete("name:[\"a\" TO \"z\"]", "").problem(400, "invalid_bound");
    records.delete("red hen", "").problem(400, "query_syntax");
    String target = "/documents?dryRun=true&index=" + records.index();
    assertThat(api.delete(target + "&sourcePrefix=*.jsonl").expect(400).text())
        .contains("sourceGlob");
    for (String selector : List.of("id=a", "sourcePrefix=rec", "sourceGlob=*.jsonl")) {
      assertThat(api.delete(target + "&" + selector).json().path("documentCount").asInt()).isOne();
    }
    assertThat(records.allIds()).containsExactly("a");
  }

  @Test
  void aFieldThatWasNotStoredIsRefusedInAnyLetterCase() {
    String many = IntStream.range(0, 1000).mapToObj("'f%d':1"::formatted).collect(joining(","));
    Records records = Records.of("{'id':'a'," + many + "}", "{'id':'b','error':'disk'}");
    records.search("error:disk", "").problem(409, "fields_not_stored");
    records.search("ERROR:disk", "").problem(409, "fields_not_stored");
    records.delete("NOT error:disk", "").problem(409, "fields_not_stored");
  }
}
