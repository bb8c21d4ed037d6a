package io.termdex.query.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.lake.Tables;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** A record comes back from {@code /rows} byte for byte, from its text and from its columns. */
class RoundTripIT {
  private static final int ROWS = 300;

  /** With no text, or with a text of one field, the values must come from the columns. */
  private static final List<String> OPTIONS = List.of("", "&storeText=false", "&textField=n");

  private final Api api = SharedService.api();

  @Property(tries = 1, seed = "23", shrinking = ShrinkingMode.OFF)
  void fromJsonLines(@ForAll long seed) {
    var json = new RandomJson(seed);
    List<String> records = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      List<String> members = new ArrayList<>(json.members(0));
      members.add(row % (members.size() + 1), "\"n\":" + row);
      records.add(String.join(",", members));
    }
    String lines =
        records.stream().map(record -> "{" + record + "}\n").collect(Collectors.joining());
    for (String options : OPTIONS) {
      check(Upload.of("a.jsonl", lines), options, "a.jsonl#L", records);
    }
  }

  @Property(tries = 1, seed = "23", shrinking = ShrinkingMode.OFF)
  void fromParquet(@ForAll long seed) throws IOException {
    for (String options : OPTIONS) {
      RandomParquet.Type table = new RandomParquet(seed++).fields(25, 0);
      List<String> records = new ArrayList<>();
      byte[] file =
          Tables.parquet(
              SharedService.newInputFolder(),
              "required int32 n;" + table.declaration(),
              ROWS,
              writer -> writer.withRowGroupRowCountLimit(ROWS / 2),
              (group, row) ->
                  records.add(
                      "\"n\":" + row + "," + table.filler().apply(group.append("n", row), "")));
      check(Upload.of("a.parquet", file), options, "a.parquet#R", records);
    }
  }

  private void check(Upload file, String options, String idStart, List<String> records) {
    String index = SharedService.newIndex();
    api.add(index + options, file);
    List<String> expected =
        IntStream.range(0, ROWS)
            .mapToObj(row -> "{\"_id\":\"%s%d\",%s}".formatted(idStart, row + 1, records.get(row)))
            .toList();
    assertThat(rows(index)).as(options).containsExactlyElementsOf(expected);
    api.succeeded(api.delete("/documents?filter=n:%3C100&index=" + index));
    assertThat(rows(index)).as(options).containsExactlyElementsOf(expected.subList(100, ROWS));
    api.succeeded(api.post("/indexes/" + index + "/compact"));
    assertThat(rows(index)).as(options).containsExactlyElementsOf(expected.subList(100, ROWS));
  }

  private List<String> rows(String index) {
    return api.get("/rows?index=" + index).expect(200).text().lines().toList();
  }
}
