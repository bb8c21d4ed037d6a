package io.termdex.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TermTableTest {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  @Test
  void theTableIsAllPagesInEitherOrder() {
    // More terms than one pass holds, with ties at every count.
    String words =
        IntStream.range(0, 80_000)
            .mapToObj(n -> ("w" + n + " ").repeat(1 + n % 4))
            .collect(joining("\n"));
    api.add(index, Upload.of("a.txt", words), Upload.of("b.txt", "w7 w7 other"));
    api.add(index, Upload.of("gone.txt", "w8 w8 w8 w8 w8 gone"));
    api.succeeded(api.delete("/documents?id=gone.txt&index=" + index));

    for (String options :
        List.of("sort=term", "sort=count", "sort=count&prefix=W7&filter=file.name:=b.txt")) {
      String target = "/terms?index=" + index + "&" + options;
      String rows =
          Pages.entries(Pages.all(api, target + "&limit=10000"), "terms").stream()
              .map(term -> term.valueStream().map(cell -> cell.asString()).collect(joining(",")))
              .collect(joining("\r\n", "term,documentCount,totalCount\r\n", "\r\n"));

      assertThat(api.get(target + "&format=csv").expect(200).text()).as(options).isEqualTo(rows);
    }
  }

  @Test
  void wordsAreRowsInTheOrderAsked() {
    api.add(index, Upload.of("a.txt", "map map reduce"));

    Reply table = api.get("/terms?format=csv&word=reduce&word=%3Dmap&word=a,b&index=" + index);

    assertThat(table.header("Content-Type")).isEqualTo("text/csv;charset=UTF-8");
    assertThat(table.text().lines())
        .containsExactly("word,documentCount,totalCount", "reduce,1,1", "'=map,1,2", "\"a,b\",0,0");
  }

  @Test
  void aRefusalIsAProblemAndNoTable() {
    api.add(index, Upload.of("a.txt", "map"));

    api.get("/terms?format=csv&limit=5&index=" + index).problem(400, "conflicting_options");
    api.get("/terms?format=csv&filter=no:such&index=" + index).problem(400, "no_such_field");
  }
}
