package io.termdex.source.lake;

import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.lz4.Lz4Compressor;
import io.termdex.source.Collected;
import io.termdex.source.Reading;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.apache.orc.CompressionKind;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogicalTypesTest {
  /** A VARIANT's metadata that names the keys a and b. */
  private static final Binary KEYS = hex("01020001026162");

  private static final Binary WORD_HI = hex("096869");

  /** The first of January of the year 1 in the Julian calendar, in days since 1970. */
  private static final int JULIAN_YEAR_1 = -719_164;

  private final Reading reading = new Reading();

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @ParameterizedTest
  @CsvSource({
    "04, true",
    "0cff, -1",
    "100001, 256",
    "1400000100, 65536",
    "180100000000000000, 1",
    "1c000000000000f83f, 1.5",
    "200296000000, 1.50",
    "24019600000000000000, 15.0",
    "280096000000000000000000000000000000, 150",
    "2c01000000, 1970-01-02",
    "3040420f0000000000, 1970-01-01T00:00:01Z",
    "3440420f0000000000, 1970-01-01T00:00:01Z",
    "380000c03f, 1.5",
    "3c020000006869, hi",
    "40020000006869, hi",
    "4440420f0000000000, 00:00:01",
    "440060d71d14000000, 24:00:00",
    "480100000000000000, 1970-01-01T00:00:00.000000001Z",
    "4c0100000000000000, 1970-01-01T00:00:00.000000001Z",
    "50000102030405060708090a0b0c0d0e0f, 00010203-0405-0607-0809-0a0b0c0d0e0f"
  })
  void aVariantOfEachTypeIsPrintedAsAColumnOfThatType(String value, String text)
      throws IOException {
    Collected read =
        parquet(
            "required group v (VARIANT(1)) { required binary metadata; required binary value; }",
            Map.of(),
            1,
            (row, number) -> row.addGroup(0).append("metadata", KEYS).add("value", hex(value)));
    assertThat(read.fields).containsExactly("v=" + text);
  }

  @Test
  void aShreddedVariantIsPutTogetherAndOneOfAnUnknownTypeCostsItsRow() throws IOException {
    Collected read =
        parquet(
            """
    optional group v (VARIANT(1)) { required binary metadata; optional binary value;
      optional group typed_value { required group a { optional binary value;
        optional group typed_value (LIST) { repeated group list { required group element {
          optional binary value; optional int32 typed_value (DATE); } } } } } }
    """,
            Map.of(),
            4,
            (row, number) -> {
              Group variant = row.addGroup(0).append("metadata", KEYS);
              switch (number) {
                case 0 -> variant.add("value", hex("fc"));
                case 1 -> {
                  variant.add("value", hex("0201010003096869"));
                  Group list = variant.addGroup(2).addGroup("a").addGroup(1);
                  list.addGroup(0).addGroup(0).add("typed_value", 1);
                  list.addGroup(0).addGroup(0).add("value", WORD_HI);
                }
                case 2 -> variant.add("value", WORD_HI);
                default -> {}
              }
            });
    assertThat(read.skipped()).containsExactly("a#R1: broken_record");
    assertThat(read.fields).containsExactly("v.a=1970-01-02", "v.a=hi", "v.b=hi", "v=hi");
    assertThat(read.documents).hasSize(3);
  }

  @Test
  void variantsAreKnownInSparksParquetAndInOrcAndAvro() throws IOException {
    Collected spark =
        parquet(
            "required group v { required binary value; required binary metadata; }",
            Map.of("org.apache.spark.sql.parquet.row.metadata", "{\"type\":\"variant\"}"),
            1,
            (row, number) -> row.addGroup(0).append("value", WORD_HI).add("metadata", KEYS));
    assertThat(spark.fields).containsExactly("v=hi");

    var schema = TypeDescription.fromString("struct<v:struct<metadata:binary,value:binary>>");
    schema.findSubtype(1).setAttribute("iceberg.struct-type", "VARIANT");
    byte[] orc =
        Tables.orc(
            reading.folder,
            schema,
            2,
            CompressionKind.NONE,
            (columns, number) -> {
              var variant = (StructColumnVector) columns[0];
              ((BytesColumnVector) variant.fields[0]).setVal(0, KEYS.getBytes());
              ((BytesColumnVector) variant.fields[1]).setVal(0, WORD_HI.getBytes());
            });
    assertThat(fieldsOf(orc)).containsExactly("v=hi", "v=hi");

    byte[] avro =
        Tables.avro(
            """
    {'name':'v','type':{'type':'record','name':'v','logicalType':'variant','fields':[
      {'name':'metadata','type':'bytes'},{'name':'value','type':'bytes'}]}}
    """,
            Map.of(),
            "{'v':{'metadata':'\\u0001\\u0000\\u0000','value':'\\thi'}}");
    assertThat(fieldsOf(avro)).containsExactly("v=hi");
  }

  @Test
  void jsonIsDecodedUnlessItIsNoneAndBsonIsASkip() throws IOException {
    List<String> cells = List.of("{\"a\":[\"caf\\u00e9\",1]}", "{\"a\":", "1 2", "3");
    Collected read =
        parquet(
            "required binary j (JSON); optional binary b (BSON);",
            Map.of(),
            cells.size(),
            (row, number) -> {
              row.add("j", cells.get(number));
              if (number == 3) {
                row.add("b", hex("0500000000"));
              }
            });
    assertThat(read.fields).containsExactly("j.a=café", "j.a=1", "j={\"a\":", "j=1 2");
    assertThat(read.skipped()).containsExactly("a#R4: unsupported_format");
  }

  @Test
  void intervalsAndDecimalsWithTheirOwnScaleHaveValues() throws IOException {
    Collected read =
        parquet(
            "required fixed_len_byte_array(12) i (INTERVAL);",
            Map.of(),
            2,
            (row, number) ->
                row.add(0, hex(number == 0 ? "0e00000002000000ac0d0000" : "00".repeat(12))));
    assertThat(read.fields).containsExactly("i=P14M2DT3.5S", "i=PT0S");

    String fields =
        """
    {'name':'i','type':{'type':'fixed','name':'i','size':12,'logicalType':'duration'}},
    {'name':'d','type':{'type':'bytes','logicalType':'big-decimal'}}
    """;
    String start = "{'i':'\\u0001" + "\\u0000".repeat(11) + "','d':'\\u0002";
    assertThat(fieldsOf(Tables.avro(fields, Map.of(), start + "\\u000f\\u0004'}")))
        .containsExactly("i=P1M", "d=0.15");
    reading
        .read("a", Tables.avro(fields, Map.of(), start + "'}"), DEFAULTS)
        .refused("broken_record");
  }

  @ParameterizedTest
  @CsvSource({
    "2.4.8, other, 0001-01-01, 0001-01-01",
    "3.0.1, other, 0000-12-30, 0001-01-01",
    "3.5.0, other, 0000-12-30, 0000-12-30",
    "3.5.0, legacyDateTime, 0001-01-01, 0000-12-30",
    "3.5.0, legacyINT96, 0000-12-30, 0001-01-01"
  })
  void oldDatesAreThoseThatSparkMeant(String version, String flag, String day, String int96Day)
      throws IOException {
    var metadata = Map.of("org.apache.spark.version", version, "org.apache.spark." + flag, "");
    long millis = JULIAN_YEAR_1 * 86_400_000L + 500;
    String time = "t=" + day + "T00:00:00.500Z";
    Collected read =
        parquet(
            "required int32 d (DATE); required int64 t (TIMESTAMP(MILLIS,true)); required int96 o;",
            metadata,
            1,
            (row, number) ->
                row.append("d", JULIAN_YEAR_1)
                    .append("t", millis)
                    .add("o", new NanoTime(2_440_588 + JULIAN_YEAR_1, 0)));
    assertThat(read.fields).containsExactly("d=" + day, time, "o=" + int96Day + "T00:00:00Z");

    byte[] avro =
        Tables.avro(
            """
    {'name':'d','type':{'type':'int','logicalType':'date'}},
    {'name':'t','type':{'type':'long','logicalType':'timestamp-millis'}}
    """,
            metadata,
            "{'d':" + JULIAN_YEAR_1 + ",'t':" + millis + "}");
    assertThat(fieldsOf(avro)).containsExactly("d=" + day, time);
  }

  @ParameterizedTest
  @CsvSource({"iceberg.id, 0000-12-30", "other, 0001-01-01"})
  void orcDaysAreJulianOnlyIfTheWriterCountsSo(String attribute, LocalDate day) throws IOException {
    var schema = TypeDescription.fromString("struct<d:date>");
    schema.findSubtype(1).setAttribute(attribute, "1");
    byte[] orc =
        Tables.orc(
            reading.folder,
            schema,
            1,
            CompressionKind.NONE,
            (columns, number) -> ((LongColumnVector) columns[0]).vector[0] = JULIAN_YEAR_1);
    assertThat(fieldsOf(orc)).containsExactly("d=" + day);
  }

  @Test
  void anLz4PageNeedsNoFrame() throws IOException {
    byte[] page = "again and ".repeat(20).getBytes(UTF_8);
    byte[] packed = new byte[2 * page.length];
    int length = new Lz4Compressor().compress(page, 0, page.length, packed, 0, packed.length);
    BytesInput unpacked =
        new ParquetCodecs()
            .getDecompressor(CompressionCodecName.LZ4)
            .decompress(BytesInput.from(Arrays.copyOf(packed, length)), page.length);
    assertThat(unpacked.toInputStream().readNBytes(page.length)).isEqualTo(page);
  }

  private Collected parquet(
      String columns, Map<String, String> metadata, int rows, ObjIntConsumer<Group> fill)
      throws IOException {
    byte[] file =
        Tables.parquet(
            reading.folder, columns, rows, options -> options.withExtraMetaData(metadata), fill);
    return reading.read("a", file, DEFAULTS);
  }

  private List<String> fieldsOf(byte[] file) throws IOException {
    Collected read = reading.read("a", file, DEFAULTS);
    assertThat(read.skips).isEmpty();
    return read.fields;
  }

  private static Binary hex(String digits) {
    return Binary.fromConstantByteArray(HexFormat.of().parseHex(digits));
  }
}
