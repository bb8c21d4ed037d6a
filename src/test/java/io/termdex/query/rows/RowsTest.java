package io.termdex.query.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.lake.Tables;
import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

class RowsTest {
  private final Api api = SharedService.api();
  private final String index = SharedService.newIndex();

  @Test
  void wordsQueriesFiltersAndALimitChooseTheRows() {
    add("", "a.jsonl", "{'id':'x','m':'red fox','n':1}\n{'id':'y','m':'red','n':2}\n{'id':3}\n{}");

    assertThat(rows(""))
        .containsExactly(
            "{'_id':'x','id':'x','m':'red fox','n':1}",
            "{'_id':'y','id':'y','m':'red','n':2}",
            "{'_id':'3','id':3}",
            "{'_id':'a.jsonl#L4'}");
    assertThat(rows("&field=_id&word=red")).containsExactly("{'_id':'x'}", "{'_id':'y'}");
    assertThat(rows("&field=_id&q=red&filter=n:2")).containsExactly("{'_id':'y'}");
    assertThat(rows("&field=N&field=text&field=file.name&limit=1"))
        .containsExactly("{'_id':'x','N':1,'text':'red fox\\n1','file.name':'a.jsonl'}");
    assertThat(rows("&word=blue")).isEmpty();
    assertThat(rows("&word=blue&format=csv&field=n")).containsExactly("_id,n");
    api.get("/rows?word=a&q=b&index=" + index).problem(400, "conflicting_options");
    api.get("/rows?limit=0&index=" + index).problem(400, "invalid_parameter");
    api.get("/rows?field=nope&format=csv&index=" + index).problem(400, "no_such_field");
    api.get("/rows?index=" + SharedService.newIndex()).problem(404, "index_not_found");
  }

  @Test
  void eventsOfAnUploadedLogMayShareAnIdAndKeepTheirTextBesideAFieldOfThatName() {
    add("", "a.log", "{'id':7,'msg':'full'}\n{'id':7,'text':'hello'}\n");

    assertThat(rows("&field=text&field=_text"))
        .containsExactly(
            "{'_id':'a.log#L1','text':null,'_text':'7\\nfull'}",
            "{'_id':'a.log#L2','text':'hello','_text':'7\\nhello'}");
  }

  @Test
  void csvHasAColumnForEachFieldAndKeepsThePlacesInLists() {
    add(
        "",
        "a.jsonl",
        """
        {'z':'=1+1','n':-5,'u':{'tags':['a,b']},'l':[{'k':1},{'j':true},{'k':[2,3]}],'none':null}
        {'n':-Infinity,'z':'','u':null,'l':[],'d':1,'d':'1'}
        """);

    assertThat(api.get("/rows?format=csv&index=" + index).text().lines())
        .containsExactly(
            "_id,z,n,u.tags,l.k,l.j,none,d,file.name",
            "\"a.jsonl#L1\",'=1+1,-5,\"[\"\"a,b\"\"]\",\"[1,null,[2,3]]\",\"[null,true,null]\",,,a.jsonl",
            "\"a.jsonl#L2\",,-Infinity,,,,,\"[1,\"\"1\"\"]\",a.jsonl");
  }

  @Test
  void aCellIsANumberInAColumnOfNumbers() {
    add("&unit=record", "a.csv", "title,zip,kg\nDune,01234,1.50\n1984,10115,\nEmma,20095,N/A");

    assertThat(rows(""))
        .containsExactly(
            "{'_id':'a.csv#L2','title':'Dune','zip':'01234','kg':1.50}",
            "{'_id':'a.csv#L3','title':'1984','zip':10115,'kg':null}",
            "{'_id':'a.csv#L4','title':'Emma','zip':20095,'kg':'N/A'}");
  }

  @Test
  void anyOtherDocumentIsItsFieldsAndItsText() {
    String longText = "=é \"so\"\n".repeat(20_000);
    api.add(index, Upload.of("a.txt", longText));
    add("&pattern=" + Api.encode("(?<status>\\d+) (?<text>\\w+)"), "b.log", "200 ok");

    assertThat(api.get("/rows?index=" + index).text().lines())
        .containsExactly(
            "{\"_id\":\"a.txt\",\"file.name\":\"a.txt\",\"text\":"
                + RandomJson.quoted(longText)
                + "}",
            "{'_id':'b.log#L1','file.name':'b.log','status':200,'text':'ok','_text':'200 ok'}"
                .replace('\'', '"'));
    assertThat(api.get("/rows?format=csv&index=" + index).text())
        .isEqualTo(
            "_id,file.name,status,text,_text\r\n\"a.txt\",a.txt,,,\"'%s\"\r\n\"b.log#L1\",b.log,200,ok,\"200 ok\"\r\n",
            longText.replace("\"", "\"\""));
  }

  @Test
  void rowsOfSeveralIndexesNameTheirsAndKeepTheirOwnKeys() {
    add("", "a.jsonl", "{'_id':7,'v':NaN}");
    api.add(index + "-b", Upload.of("b.jsonl", "{\"_index\":\"logs\"}"));

    String both = "&index=" + index + "-b";
    assertThat(rows(both))
        .containsExactly(
            "{'__id':'a.jsonl#L1','_index':'%s','_id':7,'v':'NaN'}".formatted(index),
            "{'_id':'b.jsonl#L1','__index':'%s-b','_index':'logs'}".formatted(index));
    assertThat(rows(both + "&format=csv").get(0)).isEqualTo("__id,__index,_id,v,_index,file.name");
  }

  @Test
  void valuesPastTheLimitOnFieldsComeFromTheTextOrAreRefused() {
    String members =
        IntStream.range(0, 1010)
            .mapToObj(n -> "'k" + n + "':" + n)
            .collect(Collectors.joining(","));
    add("", "a.jsonl", "{" + members + "}");

    assertThat(rows("")).containsExactly("{'_id':'a.jsonl#L1'," + members + "}");
    assertThat(rows("&format=csv").get(1)).endsWith(",1008,1009");

    add("&textField=k0", "b.jsonl", "{" + members + "}");
    assertThat(api.get("/rows?index=" + index).problem(409, "fields_not_stored"))
        .contains("'k1000' in 'b.jsonl#L1'");
  }

  @Test
  void whatWasNotStoredIsRefusedBeforeTheFirstRow() {
    String many = "{'n':1,'m':'short'}\n".repeat(5000);
    add("&storeText=false", "a.jsonl", many + "{'n':2,'m':['short','" + "long ".repeat(60) + "']}");
    api.add(index, Upload.of("b.txt", "plain"));

    for (String format : List.of("jsonl", "csv")) {
      String target = "/rows?format=" + format + "&index=" + index;
      assertThat(api.get(target).problem(409, "fields_not_stored")).contains("'m'", "#L5001");
      api.get(target + "&filter=-n:2").problem(409, "text_not_stored");
    }
    assertThat(rows("&filter=n:1")).hasSize(5000);
    assertThat(rows("&field=n")).hasSize(5002);
  }

  @Test
  void largeBinaryValuesAreRefusedUnlessOtherFieldsAreChosen() throws IOException {
    byte[] table =
        Tables.parquet(
            SharedService.newInputFolder(),
            "required int32 n; required binary picture;",
            2,
            writer -> writer,
            (group, row) ->
                group
                    .append("n", row)
                    .append("picture", Binary.fromConstantByteArray(new byte[1 + 2000 * row])));
    api.add(index, Upload.of("a.parquet", table));

    assertThat(api.get("/rows?index=" + index).problem(409, "fields_not_stored"))
        .contains("'picture' in 'a.parquet#R2'");
    assertThat(rows("&limit=1")).containsExactly("{'_id':'a.parquet#R1','n':0,'picture':'AA=='}");
    assertThat(rows("&field=n")).hasSize(2);
  }

  @Test
  void aTimestampWithNoZoneFollowsTheRequestsZone() throws IOException {
    byte[] table =
        Tables.parquet(
            SharedService.newInputFolder(),
            "required int64 local (TIMESTAMP(MILLIS,false)); required int64 utc (TIMESTAMP(MILLIS,true));",
            1,
            writer -> writer,
            (group, row) -> group.append("local", 7_200_000L).append("utc", 7_200_000L));
    api.add(index + "&zone=Europe/Berlin", Upload.of("a.parquet", table));

    assertThat(rows("&filter=local:1970-01-01T01:00:00Z&filter=utc:1970-01-01T02:00:00Z"))
        .containsExactly(
            "{'_id':'a.parquet#R1','local':'1970-01-01T02:00:00','utc':'1970-01-01T02:00:00Z'}");
  }

  private void add(String options, String name, String text) {
    api.add(index + options, Upload.of(name, text.replace('\'', '"')));
  }

  private List<String> rows(String parameters) {
    String text = api.get("/rows?index=" + index + parameters).expect(200).text();
    return text.replace('"', '\'').lines().toList();
  }
}
