package io.termdex.source.record;

import static io.termdex.source.Reading.BY_RECORD;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordFieldsTest {
  private static Collected read(String name, String text, ReadOptions options) throws IOException {
    try (var reading = new Reading()) {
      return reading.read(name, text.replace('\'', '"'), options);
    }
  }

  private static ReadOptions naming(String id, String... texts) {
    return new ReadOptions(null, null, id, List.of(texts), "");
  }

  @Test
  void everyScalarIsAFieldAsWritten() throws IOException {
    String record =
        "{'id':1.50,'u':{'n':'é','tags':['a',['b']]},'l':[{'k':1e3},{'k':true}],'e':'','z':null}";
    for (Collected read :
        List.of(
            read("a.jsonl", record, BY_RECORD),
            read("a.json", "[" + record + "]", BY_RECORD),
            read("a.jsonl", record, naming(null, "u.n")))) {
      assertThat(read.fields)
          .containsExactly("id=1.50", "u.n=é", "u.tags=a", "u.tags=b", "l.k=1e3", "l.k=true");
    }
    assertThat(read("part-0.csv", "a,,007", BY_RECORD).fields).containsExactly("_c0=a", "_c2=007");
  }

  @Test
  void onlyTheChosenValuesAreMarkedAsText() throws IOException {
    List<String> marked = new ArrayList<>();
    var sink =
        new Collected() {
          @Override
          public void field(
              String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader) {
            marked.add(name + "=" + (textOffset != NOT_IN_TEXT));
          }
        };
    for (ReadOptions options : List.of(naming(null), naming(null, "b"))) {
      var record = new RecordBuilder(new Origin("f", "f"), options, sink);
      record.begin();
      List.of("id", "a", "b.c").forEach(name -> record.add(name, "v"));
      record.end(1);
    }
    assertThat(marked)
        .containsExactly("id=false", "a=true", "b.c=true", "id=false", "a=false", "b.c=true");
  }

  @Test
  void nestedNamesChooseTheIdAndTheText() throws IOException {
    Collected read =
        read(
            "a.jsonl",
            "{'m':{'k':1},'u':{'n':'a','x':'b'}}\n{'m':{'k':2},'u':null}\n{'m':{'k':3},'u':{'x':1}}\n{'m':[{'k':4},{'k':5}],'u':{'n':'c'}}",
            naming("m.k", "U.n"));
    assertThat(read.texts()).containsExactly("1=a", "2=");
    assertThat(read.skipped())
        .containsExactly("a.jsonl#L3: missing_field", "a.jsonl#L4: broken_record");
  }

  @Test
  void aDotInAKeyNestsNothing() throws IOException {
    assertThat(read("a.jsonl", "{'id.host':'h'}", BY_RECORD).clean())
        .containsExactly("a.jsonl#L1=h");
    assertThat(read("a.csv", "t,t.1\na,b", naming(null, "t")).clean())
        .containsExactly("a.csv#L2=a");
  }

  @Test
  void aBrokenLineLeavesNothingForTheNext() throws IOException {
    String wide = "x".repeat(20_000);
    Collected read =
        read(
            "a.jsonl",
            "{}\n{'a':1,'b\n':2}\n\uFEFF{'c':3} \t\n{'d':'"
                + wide
                + "'} 1\n \n{'e':5}"
                + " ".repeat(20_000)
                + "\n{'f':6}",
            BY_RECORD);
    assertThat(read.fields).containsExactly("c=3", "e=5", "f=6");
    assertThat(read.skips)
        .extracting(skip -> skip.line() + skip.detail().replaceAll(".*\\((.*)\\).*", " $1"))
        .containsExactly(
            "2 it ends too early",
            "3 it does not start with a brace",
            "5 more follows the closing brace");
  }

  @Test
  void rowsPastTheSampleAreReadLikeThoseInIt() throws IOException {
    String rows = "a, 'b,''c''d'\nk,v\n,\nshort\n'd\ne',f \n1,2,3\ng,h,\n";
    Collected early = read("a.csv", "k,v\n" + rows + "x,y\n".repeat(300), BY_RECORD);
    Collected late = read("a.csv", "k,v\n" + "x,y\n".repeat(300) + rows, BY_RECORD);
    assertThat(late.fields)
        .containsExactlyInAnyOrderElementsOf(early.fields)
        .endsWith("k=a", "v=b,\"c\"d", "k=d\ne", "v=f", "k=g", "v=h");
    assertThat(late.skipped())
        .containsExactly("a.csv#L305: broken_record", "a.csv#L308: broken_record");
  }
}
