package io.termdex.query.fields;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.query.Pages;
import io.termdex.query.Records;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A value that a question cannot read is refused, or counted. It is never left out in silence. */
class UnreadableValuesTest {
  private static final Api API = SharedService.api();
  private static final Records PARCELS =
      Records.of(
          "{'id':'a','host':'one','weight':2,'day':'2026-12-01','at':1796083200,'ip':'10.0.0.1'}",
          "{'id':'b','host':'one','weight':7,'day':'2026-12-02','at':1796169600,'ip':'10.0.0.2'}",
          "{'id':'c','host':'one','weight':'N/A','day':'-','at':1796256000,'ip':'unknown'}",
          "{'id':'d','host':'two','weight':'3 or 4','day':'02/12/2026','at':0,'ip':'10.0.0.300'}",
          "{'id':'e','host':'two','weight':9,'day':'2026-12-03','at':1796342400,'ip':'10.0.0.3'}");

  @ParameterizedTest
  @CsvSource({
    "weight:>5, 3 or 4, b e",
    "weight:(>5 AND <8), 3 or 4, b",
    "NOT weight:>5, 3 or 4, a c d",
    "day:>=2026-12-02, dateOrder, b e",
    "day:2026-12-02, dateOrder, b",
    "day:!=2026-12-02, dateOrder, a c e",
    "at:>=2026-12-03, as a time, c e",
    "ip:[10.0.0.2 TO 10.0.0.9], IP address, b e",
    "ip:10.0.0.0/24, IP address, a b e"
  })
  void aRangeRefusesOrCounts(String condition, String said, String lenientHits) {
    assertThat(PARCELS.list(condition).problem(409, "unreadable_value"))
        .contains("'d'", said, "lenient=true");
    PARCELS.search(condition, "").problem(409, "unreadable_value");

    assertThat(PARCELS.hits(condition, "&lenient=true"))
        .containsExactlyInAnyOrder(lenientHits.split(" "));
    assertThat(PARCELS.search(condition, "&lenient=true").json().path("leftOut").asInt()).isOne();
  }

  @Test
  void aValueThatCannotChangeTheAnswerIsNotMet() {
    assertThat(PARCELS.ids("host:one AND weight:>5")).containsExactly("b");
    assertThat(PARCELS.ids("host:two OR weight:>5")).containsExactly("b", "d", "e");
    assertThat(PARCELS.hits("weight:>5", "&filter=host:one")).containsExactly("b");
    assertThat(PARCELS.hits("host:one", "&sortBy=-weight")).containsExactly("b", "a", "c");
    assertThat(PARCELS.search("host:one", "").json().has("leftOut")).isFalse();
  }

  @Test
  void aSortRefusesOrPutsTheDocumentLast() {
    assertThat(PARCELS.search("host:*", "&sortBy=weight").problem(409, "unreadable_value"))
        .contains("'weight'", "'d'", "'3 or 4'");

    JsonNode page = PARCELS.search("host:*", "&sortBy=weight&lenient=true").json();

    assertThat(Pages.values(List.of(page), "hits", "document"))
        .containsExactly("a", "b", "e", "c", "d");
    assertThat(page.path("leftOut").asInt()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/terms/one",
        "/terms",
        "/documents",
        "/fields",
        "/search",
        "/counts?by=host",
        "/matches?word=one"
      })
  void everyReplyCountsWhatItsFilterLeftOut(String route) {
    String target =
        route + (route.contains("?") ? "&" : "?") + "filter=weight:%3E5&index=" + PARCELS.index();

    API.get(target).problem(409, "unreadable_value");
    assertThat(API.get(target + "&lenient=true").json().path("leftOut").asInt()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/rows?sortBy=weight",
        "/rows?format=csv&filter=weight:%3E99",
        "/rows?filter=weight:%3E99",
        "/counts?stat=sum:weight&format=csv",
        "/terms?format=csv&filter=weight:%3E5",
        "/matches?word=two&format=text&sortBy=weight"
      })
  void aStreamCountsThemInAHeader(String route) {
    String target = route + "&index=" + PARCELS.index();

    API.get(target).problem(409, "unreadable_value");
    assertThat(API.get(target + "&lenient=true").expect(200).header("Termdex-Left-Out"))
        .isEqualTo("1");
  }

  @Test
  void aNumberIsNotComparedWithOneThatMayBeIt() {
    Records amounts =
        Records.of("{'id':'a','n':'1,250'}", "{'id':'b','n':7}", "{'id':'c','n':250}");
    for (String condition : List.of("n:1250", "n:1.25", "n:!=1250", "n:(7 OR 1250)")) {
      assertThat(amounts.list(condition).problem(409, "unreadable_value"))
          .contains("'1,250'", "decimal=");
    }
    assertThat(amounts.hits("n:!=1250", "&lenient=true")).containsExactly("b", "c");
    assertThat(amounts.ids("n:250")).containsExactly("c");
    assertThat(amounts.ids("n:!=7")).containsExactly("a", "c");
    assertThat(amounts.ids("n:\"1,250\"")).containsExactly("a");
  }

  @Test
  void aTimeIsFoundAsItIsWrittenWhateverItsZone() {
    var records = new Records(SharedService.newIndex());
    API.succeeded(
        API.upload(
            "/documents?zone=Europe/Berlin&index=" + records.index(),
            Upload.of("a.jsonl", "{\"t\": \"2026-12-02 09:00:00\"}")));

    assertThat(records.ids("t:\"2026-12-02 09:00:00\"")).hasSize(1);
    assertThat(records.ids("t:2026-12-02T08:00:00Z")).hasSize(1);
    assertThat(records.ids("t:2026-12-02T09:00:00Z")).isEmpty();
  }

  @Test
  void aSubnetThatCannotBeReadIsNotTakenForText() {
    PARCELS.list("ip:::ffff:10.0.0.0/104").problem(400, "invalid_bound");
  }

  @Test
  void aDeleteIsNeverLenient() {
    assertThat(PARCELS.delete("NOT weight:>5", "").problem(409, "unreadable_value"))
        .doesNotContain("lenient");
    PARCELS.delete("NOT weight:>5", "&lenient=true").expect(400);

    assertThat(PARCELS.allIds()).hasSize(5);
  }

  @Test
  void filesWithDifferentUnitsAreNotCompared() {
    var records = new Records(SharedService.newIndex());
    API.succeeded(
        API.upload(
            "/documents?unit=record&index=" + records.index(),
            Upload.of("metric.csv", "item,weight\na,2 kg\nb,7 kg\n"),
            Upload.of("imperial.csv", "item,weight\nc,6 lb\nd,3 lb\n")));

    assertThat(records.list("weight:>5").problem(409, "unreadable_value")).contains(" lb", "kg");
    assertThat(records.hits("weight:>5", "&sourcePrefix=imperial"))
        .containsExactly("imperial.csv#L2");
  }

  @ParameterizedTest
  @CsvSource({"900, true", "900, false", "'1,250.5', true", "'1,250.5', false"})
  void aBareNumberIsNotInTheUnitOfAnotherFile(String number, boolean isOneUpload) {
    var records = new Records(SharedService.newIndex());
    Upload bare = Upload.of("bare.csv", "item,weight\nc,\"" + number + "\"\nd,00\n");
    Upload metric = Upload.of("metric.csv", "item,weight\na,2 kg\nb,7 kg\n");
    String target = "/documents?unit=record&index=" + records.index();
    if (isOneUpload) {
      API.succeeded(API.upload(target, bare, metric));
    } else {
      API.succeeded(API.upload(target, bare));
      API.succeeded(API.upload(target, metric));
    }
    String sum = "/counts?stat=sum:weight&index=" + records.index();

    assertThat(records.list("weight:>5").problem(409, "unreadable_value")).contains(number, "kg");
    records.search("item:*", "&sortBy=weight").problem(409, "unreadable_value");
    API.get(sum).problem(409, "unreadable_value");

    JsonNode lenient = API.get(sum + "&lenient=true").json();
    assertThat(lenient.at("/groups/0/stats/sum:weight").asInt()).isEqualTo(9);
    assertThat(lenient.path("leftOut").asInt()).isOne();
    assertThat(records.hits("weight:>=0", "&lenient=true"))
        .containsExactlyInAnyOrder("bare.csv#L3", "metric.csv#L2", "metric.csv#L3");
    assertThat(records.hits("weight:>5", "&sourcePrefix=bare")).containsExactly("bare.csv#L2");
    assertThat(records.hits("weight:>5", "&sourcePrefix=metric")).containsExactly("metric.csv#L3");
  }

  @Test
  void aBareNumberCountsInTheCurrencyOfAnotherFile() {
    var records = new Records(SharedService.newIndex());
    API.succeeded(
        API.upload(
            "/documents?unit=record&index=" + records.index(),
            Upload.of("a.csv", "item,price\na,$2.00\nb,$7.00\n"),
            Upload.of("b.csv", "item,price\nc,6\nd,3\n")));

    assertThat(records.ids("price:>5")).containsExactlyInAnyOrder("a.csv#L3", "b.csv#L2");
  }
}
