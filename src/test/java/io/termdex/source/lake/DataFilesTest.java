package io.termdex.source.lake;

import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.document.Constant;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.TableLayout;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.TableSchema.Column;
import io.termdex.source.document.TableSchema.Kind;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.orc.CompressionKind;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.parquet.example.data.Group;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads files as the data files of a table whose schema has changed since they were written. */
class DataFilesTest {
  private final Reading reading = new Reading();

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  private static final List<Column> COLUMNS =
      List.of(
          scalar("share", 3, "double"),
          scalar("day", 20, "timestamp"),
          scalar("added", 21, "string"),
          nested(
              "items",
              4,
              Kind.LIST,
              nested(
                  "element",
                  5,
                  Kind.STRUCT,
                  scalar("b", 7, "time"),
                  scalar("a", 6, "decimal(9, 2)"))),
          nested(
              "tags",
              8,
              Kind.MAP,
              scalar("key", 9, "long"),
              nested("value", 10, Kind.STRUCT, scalar("fresh", 22, "int"))),
          scalar("name", 1, "string"),
          new Column("rank", 23, List.of(), Kind.SCALAR, "int", List.of(), Constant.of(5)));

  private static final Map<String, Constant> PARTITION =
      Map.of("day", Constant.of(LocalDateTime.of(2024, 3, 5, 10, 0)));

  private byte[] parquet(int rows) throws IOException {
    return Tables.parquet(
        reading.folder,
        """
    required binary old = 1; required int32 added = 2; required float f = 3;
    optional group l (LIST) = 4 { repeated group list { optional group element = 5 {
      required int32 x = 6; required int64 y = 7; } } }
    optional group m (MAP) = 8 { repeated group key_value { required int32 key = 9;
      optional group value = 10 { required int32 gone = 11; } } }
    """,
        rows,
        options -> options,
        (row, number) -> {
          row.append("old", "ann").append("added", 9).append("f", 1.1f);
          row.addGroup("l").addGroup(0).addGroup(0).append("x", 4).append("y", 60_000_000L);
          Group entry = row.addGroup("m").addGroup(0).append("key", 7);
          entry.addGroup("value").add("gone", 1);
        });
  }

  private byte[] orc() throws IOException {
    TypeDescription schema =
        TypeDescription.fromString(
            "struct<old:binary,added:int,f:float,l:array<struct<x:int,y:bigint>>,m:map<int,struct<gone:int>>>");
    for (int id = 1; id <= schema.getMaximumId(); id++) {
      schema.findSubtype(id).setAttribute("iceberg.id", String.valueOf(id));
    }
    return Tables.orc(
        reading.folder,
        schema,
        1,
        CompressionKind.NONE,
        (columns, number) -> {
          ((BytesColumnVector) columns[0]).setVal(0, "ann".getBytes(UTF_8));
          ((DoubleColumnVector) columns[2]).vector[0] = 1.1f;
          var list = (ListColumnVector) columns[3];
          list.lengths[0] = 1;
          ((LongColumnVector) ((StructColumnVector) list.child).fields[0]).vector[0] = 4;
          ((LongColumnVector) ((StructColumnVector) list.child).fields[1]).vector[0] = 60_000_000;
          var map = (MapColumnVector) columns[4];
          map.lengths[0] = 1;
          ((LongColumnVector) map.keys).vector[0] = 7;
        });
  }

  private static byte[] avro() throws IOException {
    return Tables.avro(
        """
    {'name':'old','type':'bytes','field-id':1},{'name':'added','type':'int','field-id':2},
    {'name':'f','type':['null','float'],'field-id':3},
    {'name':'l','field-id':4,'type':{'type':'array','items':{'type':'record','name':'i','fields':[
      {'name':'x','type':'int','field-id':6},{'name':'y','type':'long','field-id':7}]}}},
    {'name':'m','field-id':8,'type':{'type':'array','logicalType':'map','items':{
      'type':'record','name':'p','fields':[{'name':'key','type':'int'},{'name':'value','type':{
        'type':'record','name':'v','fields':[{'name':'gone','type':'int','field-id':11}]}}]}}}
    """,
        Map.of(),
        """
    {'old':'ann','added':9,'f':{'float':1.1},'l':[{'x':4,'y':60000000}],
     'm':[{'key':7,'value':{'gone':1}}]}
    """);
  }

  private byte[] oneRow(String format) throws IOException {
    return switch (format) {
      case "Parquet" -> parquet(1);
      case "ORC" -> orc();
      default -> avro();
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"Parquet", "ORC", "Avro"})
  void columnsAreFoundByIdAndGivenAsTheTableHasThem(String format) throws IOException {
    Collected read = read(oneRow(format), COLUMNS, DEFAULTS);
    assertThat(read.skips).isEmpty();
    assertThat(read.fields)
        .containsExactly(
            "share=1.100000023841858",
            "day=2024-03-05T10:00:00Z",
            "items.b=00:01:00",
            "items.a=4.00",
            "name=ann",
            "rank=5");
    assertThat(read.shapes).anyMatch(keys -> keys.contains("tags1:1:7"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Parquet", "ORC", "Avro"})
  void aColumnThatOnlyTheFileLacksMayBeNamed(String format) throws IOException {
    assertThat(read(oneRow(format), COLUMNS, text("Added", "tags.7.fresh", "name")).clean())
        .containsExactly("a.txt#R1=ann");
    read(oneRow(format), COLUMNS, text("old")).refused("missing_field");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Parquet", "ORC", "Avro"})
  void columnsAreFoundByStoredNameInAnyCase(String format) throws IOException {
    var name = new Column("name", 2, List.of("OLD"), Kind.SCALAR, "string", List.of(), null);
    for (Column column : List.of(name, scalar("new", 1, "string"))) {
      var layout = new TableLayout(new TableSchema(List.of(column), false, 2), Map.of());
      assertThat(
              reading.read(reading.upload("a", oneRow(format)).inTable(layout), DEFAULTS).clean())
          .containsExactly(column.equals(name) ? "a#R1=ann" : "a#R1=");
    }
  }

  @Test
  void rowsWithNoValueKeepTheirNumbers() throws IOException {
    assertThat(read(parquet(12), List.of(scalar("added", 21, "int")), DEFAULTS).clean())
        .hasSize(12)
        .endsWith("a.txt#R12=");
  }

  @Test
  void whatIsNoTableOrHasAnotherShapeIsDamaged() throws IOException {
    read("words".getBytes(UTF_8), COLUMNS, Reading.BY_LINE).refused("damaged");
    read(parquet(1), List.of(scalar("items", 4, "int")), DEFAULTS).refused("damaged");
  }

  private Collected read(byte[] file, List<Column> columns, ReadOptions options)
      throws IOException {
    var layout = new TableLayout(new TableSchema(columns, true, 23), PARTITION);
    return reading.read(reading.upload("a.txt", file).inTable(layout), options);
  }

  private static ReadOptions text(String... fields) {
    return new ReadOptions(null, null, null, List.of(fields), "");
  }

  private static Column scalar(String name, int id, String type) {
    return new Column(name, id, List.of(name), Kind.SCALAR, type, List.of(), null);
  }

  private static Column nested(String name, int id, Kind kind, Column... children) {
    return new Column(name, id, List.of(name), kind, "", List.of(children), null);
  }
}
