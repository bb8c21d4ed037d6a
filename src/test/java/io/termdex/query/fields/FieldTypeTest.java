package io.termdex.query.fields;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Records;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a field is taken for depends on its values alone, and not on how they are stored. */
class FieldTypeTest {
  private static final Api API = SharedService.api();

  @Test
  void aPlaceholderCountsOnceAmongValuesThatMostlyDiffer() {
    List<String> rows = new ArrayList<>(Collections.nCopies(5, "{'size':'-'}"));
    List.of(1, 4, 20, 300).forEach(size -> rows.add("{'id':'%d','size':%1$d}".formatted(size)));
    assertThat(Records.of(rows).ids("size:>5")).containsExactly("20", "300");
  }

  @Test
  void aPlaceholderCountsOnceAmongUploads() {
    var records = new Records(SharedService.newIndex());
    for (int size : List.of(1, 20, 300)) {
      records.add(
          List.of(
              "{'id':'a%d','size':'-'}".formatted(size),
              "{'id':'b%d','size':'N/A'}".formatted(size),
              "{'id':'%d','size':%1$d}".formatted(size)));
    }
    assertThat(records.ids("size:>5")).containsExactly("20", "300");
    API.succeeded(API.post("/indexes/" + records.index() + "/compact"));
    assertThat(records.ids("size:>5")).containsExactly("20", "300");
  }

  @Test
  void timesSince1970AreKnownBetweenPlaceholdersAndAfterTheirDeletion() {
    Records events =
        Records.of(
            "{'id':'unset','at':0}",
            "{'id':'late','at':1796083200}",
            "{'id':'early','at':'2026-11-01T00:00:00Z'}",
            "{'id':'never','at':99999999999}");
    assertThat(events.hits("at:>2026-11-15", "&lenient=true")).containsExactly("late");
    events.delete("id:(=unset OR =never)", "").expect(200);
    assertThat(events.ids("at:>2026-11-15")).containsExactly("late");
    assertThat(events.hits("at:*", "&sortBy=at")).containsExactly("early", "late");
    events.list("at:>2026").problem(400, "invalid_bound");
  }

  @Test
  void aHashThatLooksLikeZeroWithAnExponentIsAsWritten() {
    Records commits = Records.of("{'id':'a','hash':'0e12345'}", "{'id':'b','hash':'0e99999'}");
    assertThat(commits.ids("hash:0e12345")).containsExactly("a");
  }
}
