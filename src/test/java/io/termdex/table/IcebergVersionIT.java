package io.termdex.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.termdex.memory.MemoryBudget;
import io.termdex.source.Listers;
import io.termdex.source.document.Constant;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import io.termdex.source.fs.TableVersion;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergVersionIT {
  private static final Configuration HADOOP = new Configuration();

  @TempDir Path home;
  private Path folder;
  private Path hint;
  private AllowedFiles files;

  @BeforeEach
  void allowOneFolder() throws IOException {
    Path lake = Files.createDirectory(home.resolve("lake")).toRealPath();
    folder = lake.resolve("our people");
    hint = folder.resolve("metadata/version-hint.text");
    files =
        Listers.of(HADOOP, List.of(lake.toString()), home.resolve("data").toUri()).allowedFiles();
  }

  @ParameterizedTest
  @CsvSource({"2,PARQUET", "2,ORC", "2,AVRO", "3,PARQUET", "3,ORC", "3,AVRO"})
  void leavesOutTheRowsThatIcebergsReaderDoes(int version, FileFormat format) throws IOException {
    IcebergTable people = create(version);
    people.writeAs(format);
    people.append(people.row(1L, "ann"), people.row(2L, "bob"), people.row(3L, null));
    people.append(people.row(4L, "dee"), people.row(5L, "eve"), people.row(6L, "ann"));
    people.deleteByPosition(row -> row.get(0).equals(2L));
    assertRowsOf(people, 5);
    people.deleteByEquality("name", List.of("ann"), people.row(7L, "ann"));
    assertRowsOf(people, 4);
    people.deleteByPosition(row -> row.get(0).equals(4L));
    people.deleteByEquality("id", List.of(5L));
    people.deleteByEquality("name", Arrays.asList((String) null));
    assertRowsOf(people, 1);
    people.compact();
    assertRowsOf(people, 1);
    assertThat(MemoryBudget.readerBytesInUse()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void agreesWithIcebergsReaderThroughARandomHistory(int version) throws IOException {
    var random = new Random(version);
    var history = new IcebergHistory(folder.toString(), version, random);
    var steps = Arrays.stream(IcebergHistory.Step.values()).filter(history::allows).toList();
    for (int i = 0; i < 20; i++) {
      history.take(steps.get(random.nextInt(steps.size())));
      assertRowsOf(history.rows, history.rows.rows().size());
    }
  }

  @Test
  void anEqualityDeleteOutlivesItsColumn() throws IOException {
    IcebergTable people = create(2);
    people.append(people.row(1L, "ann"), people.row(2L, "bob"));
    people.deleteByEquality("name", List.of("ann"));
    people.table().updateSchema().deleteColumn("name").commit();
    people.table().updateSchema().addColumn("name", Types.StringType.get()).commit();

    assertThat(deleted(open())).containsExactly(0L);
  }

  /** The two texts have the same hash code. */
  @Test
  void deletesByANestedKey() throws IOException {
    IcebergTable people = create(2);
    var address = Types.StructType.of(Types.NestedField.optional(1, "zip", Types.StringType.get()));
    people.table().updateSchema().addColumn("home", address).commit();
    Record blank = GenericRecord.create(people.table().schema().findType("home").asStructType());
    people.append(
        people.row(1L, "", "", blank.copy("zip", "Aa")),
        people.row(2L, "", "", blank.copy("zip", "C#")),
        people.row(3L, "", "", blank.copy("zip", "BB")));
    people.deleteByEquality("home.zip", List.of("Aa", "BB"));

    assertThat(deleted(open())).containsExactly(0L, 2L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsASharedDeleteFileOnce(boolean byEquality) throws IOException {
    IcebergTable people = create(2);
    for (int i = 0; i < 3; i++) {
      people.append(people.row(1L, "ann"), people.row(2L, "bob"));
    }
    if (byEquality) {
      people.deleteByEquality("name", List.of("bob"));
    } else {
      Map<String, List<Long>> positions = new HashMap<>();
      people.files().forEach(file -> positions.put(file.file().location(), List.of(1L)));
      var deletes = people.positionDeletes(people.files().get(0), positions);
      people.table().newRowDelta().addDeletes(deletes).commit();
    }
    Path shared = Path.of(people.files().get(0).deletes().get(0).location());
    List<Long> deleted = new ArrayList<>();

    open()
        .eachFile(
            file -> {
              file.deletedRows().each(deleted::add);
              Files.deleteIfExists(shared);
            });

    assertThat(deleted).containsExactly(1L, 1L, 1L);
  }

  @Test
  void takesEqualityDeletesInTurnsOrRefusesThem() throws IOException {
    IcebergTable people = create(2);
    people.append(LongStream.range(0, 400).mapToObj(people::row).toArray(Record[]::new));
    for (long from = 0; from < 300; from += 100) {
      people.deleteByEquality("id", LongStream.range(from, from + 110).boxed().toList());
    }
    var metadata = ((HasTableOperations) people.table()).operations().current();

    assertThat(deleted(new IcebergVersion(metadata, files, 60_000)))
        .isEqualTo(LongStream.range(0, 310).boxed().toList());
    assertRefused(() -> deleted(new IcebergVersion(metadata, files, 9_000)), "Compact the table");
  }

  @Test
  void givesIdentityPartitionsAsConstants() throws IOException {
    var instant = Instant.parse("2024-03-05T10:00:00.000001Z");
    var local = LocalDateTime.parse("1969-03-05T10:00:00");
    Map<Type, Object> values = new LinkedHashMap<>();
    values.put(Types.StringType.get(), "a/b %20");
    values.put(Types.BooleanType.get(), true);
    values.put(Types.IntegerType.get(), 7);
    values.put(Types.DoubleType.get(), 1.5);
    values.put(Types.DecimalType.of(9, 2), new BigDecimal("1.50"));
    values.put(Types.DateType.get(), LocalDate.parse("1500-01-02"));
    values.put(Types.TimeType.get(), LocalTime.parse("10:11:12"));
    values.put(Types.TimestampType.withZone(), instant.atOffset(ZoneOffset.UTC));
    values.put(Types.TimestampType.withoutZone(), local);
    values.put(Types.TimestampNanoType.withZone(), instant.atOffset(ZoneOffset.UTC));
    values.put(Types.UUIDType.get(), new UUID(1, 2));
    values.put(Types.BinaryType.get(), ByteBuffer.wrap(new byte[] {1, 2}));
    values.put(Types.FixedType.ofLength(2), new byte[] {1, 2});
    values.put(Types.LongType.get(), null);
    List<Types.NestedField> columns = new ArrayList<>();
    Map<String, Constant> expected = new HashMap<>();
    values.forEach(
        (type, value) -> {
          String name = "c" + columns.size();
          columns.add(Types.NestedField.optional(columns.size() + 1, name, type));
          Object plain = value instanceof ByteBuffer ? new byte[] {1, 2} : value;
          expected.put(name, Constant.of(value instanceof OffsetDateTime ? instant : plain));
        });
    var table = IcebergTable.create(folder.toString(), HADOOP, 3, new Schema(columns));
    var spec = table.table().updateSpec();
    expected.keySet().forEach(spec::addField);
    spec.commit();
    table.writeAs(FileFormat.AVRO);
    table.append(table.row(values.values().toArray()));

    assertThat(constants()).containsExactly(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void eachFileKeepsThePartitioningThatItWasWrittenWith(int version) throws IOException {
    IcebergTable people = create(version);
    people.append(people.row(1L, "ann", "oslo"));
    people.table().updateSpec().addField("city").addField(Expressions.bucket("id", 4)).commit();
    people.append(people.row(2L, "bob", "rome"));
    people.table().updateSpec().removeField("city").addField("name").commit();
    people.append(people.row(3L, "cy", "bern"));
    people.table().updateSchema().renameColumn("name", "who").commit();

    assertThat(constants())
        .containsExactlyInAnyOrder(
            Map.of(), Map.of("city", Constant.of("rome")), Map.of("who", Constant.of("cy")));
    assertRowsOf(people, 3);
  }

  @Test
  void aColumnThatOnceMadeThePartitionsMayBeDropped() throws IOException {
    IcebergTable people = create(2);
    people.table().updateSpec().addField("city").commit();
    people.append(people.row(2L, "bob", "rome"));
    people.table().updateSpec().removeField("city").commit();
    people.table().updateSchema().deleteColumn("city").commit();

    assertThat(constants()).containsExactly(Map.of());
  }

  @Test
  void givesTheNewestColumnsThoughNoSnapshotHasThem() throws IOException {
    IcebergTable people = create(3);
    people.append(people.row(1L, "ann", "oslo"));
    TableVersion before = open();
    people.table().updateSchema().renameColumn("name", "who").deleteColumn("city").commit();
    people
        .table()
        .updateSchema()
        .addColumn("city", Types.StringType.get(), Literal.of("rome"))
        .addColumn("born", Types.DateType.get(), Literal.of(1))
        .addColumn("tags", Types.ListType.ofOptional(1, Types.DecimalType.of(9, 2)))
        .commit();
    TableVersion after = open();

    assertThat(after.number()).isEqualTo(before.number());
    assertThat(after.id()).isNotEqualTo(before.id());
    assertThat(after.schema().highestId()).isEqualTo(7);
    assertThat(after.schema().columns())
        .extracting("name", "id", "type", "ifMissing")
        .containsExactly(
            tuple("id", 1, "long", null),
            tuple("who", 2, "string", null),
            tuple("city", 4, "string", Constant.of("rome")),
            tuple("born", 5, "date", Constant.of(LocalDate.parse("1970-01-02"))),
            tuple("tags", 6, "", null));
    assertThat(after.schema().columns().get(4).children())
        .extracting("id", "type")
        .containsExactly(tuple(7, "decimal(9, 2)"));
  }

  @Test
  void findsTheColumnsOfMigratedFilesByTheirMappedNames() throws IOException {
    IcebergTable people = create(2);
    String unmapped = open().id();
    String mapping = NameMappingParser.toJson(MappingUtil.create(people.table().schema()));
    people.table().updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    assertThat(open().id()).isNotEqualTo(unmapped);
    var stored =
        SchemaBuilder.record("r").fields().requiredLong("id").requiredString("name").endRecord();
    Path old = folder.resolve("old.avro");
    try (var writer = new DataFileWriter<>(new GenericDatumWriter<GenericData.Record>(stored))) {
      writer.create(stored, old.toFile());
      for (String name : List.of("ann", "bob")) {
        writer.append(new GenericRecordBuilder(stored).set("id", 1L).set("name", name).build());
      }
    }
    people.table().newAppend().appendFile(entry(people, old).withRecordCount(2).build()).commit();
    people.table().updateSchema().renameColumn("name", "who").commit();
    people.deleteByEquality("who", List.of("bob"));

    TableSchema schema = open().schema();
    assertThat(schema.highestId()).isEqualTo(Integer.MAX_VALUE);
    assertThat(schema.columns().get(1).storedNames()).containsExactly("name", "who");
    assertThat(deleted(open())).containsExactly(1L);
  }

  @Test
  void theIdFollowsTheRows() throws IOException {
    IcebergTable people = create(2);
    TableVersion empty = open();
    assertThat(empty.number()).isEqualTo(-1);
    assertThat(empty.location()).isEqualTo(files.idOf(folder.toString()));
    assertRowsOf(people, 0);

    people.append(people.row(1L), people.row(2L));
    TableVersion first = open();
    people.table().updateProperties().set("owner", "ann").commit();
    assertThat(open().id()).isEqualTo(first.id()).isNotEqualTo(empty.id());

    people.deleteByPosition(row -> true);
    assertThat(open().id()).isNotEqualTo(first.id());
    people.table().manageSnapshots().rollbackTo(first.number()).commit();
    assertThat(open().id()).isEqualTo(first.id());
    assertRowsOf(people, 2);

    PathUtils.deleteDirectory(folder);
    create(2);
    assertThat(open().id()).isNotEqualTo(empty.id());
  }

  @Test
  void openingReadsOnlyTheNewestMetadata() throws IOException {
    IcebergTable people = create(2);
    people.append(people.row(1L));
    try (var all = Files.list(hint.getParent())) {
      for (Path file : all.toList()) {
        if (!file.equals(hint) && !file.endsWith("v2.metadata.json")) {
          Files.delete(file);
        }
      }
    }
    TableVersion version = open();

    assertThat(version.id()).isNotEmpty();
    assertThat(version.schema().columns()).hasSize(3);
    assertRefused(() -> deleted(version), "a file that is gone");
  }

  @Test
  void followsCommitsThatTheHintLagsBehind() throws IOException {
    IcebergTable people = create(2);
    people.append(people.row(1L));
    people.table().updateProperties().set(TableProperties.METADATA_COMPRESSION, "gzip").commit();
    people.append(people.row(2L));
    Files.writeString(hint, "1\n");
    Files.copy(hint.resolveSibling("v1.metadata.json"), hint.resolveSibling("v9.metadata.json"));

    assertRowsOf(people, 2);
    assertThat(people.metadataFile()).endsWith("v4.gz.metadata.json");
    assertThat(IcebergVersion.ofMetadataFile(people.metadataFile(), files).id())
        .isEqualTo(open().id());
  }

  @Test
  void aHintMayNameTheFile() throws IOException {
    create(2);
    Files.move(hint.resolveSibling("v1.metadata.json"), hint.resolveSibling("00-a.metadata.json"));

    for (String name : List.of("00-a", "00-a.metadata.json")) {
      Files.writeString(hint, name);
      assertThat(open().number()).isEqualTo(-1);
    }
  }

  @Test
  void neverGuessesTheCurrentSnapshot() throws IOException {
    create(2);
    for (String text : List.of("", "7", "../v1", "99999999999999999999")) {
      Files.writeString(hint, text);
      assertRefused(this::open, "iceberg://CATALOG/db/table");
    }
    Files.delete(hint);
    assertRefused(this::open, "has no metadata/version-hint.text");
  }

  @Test
  void tellsOtherToolsMetadataFromADamagedTable() throws IOException {
    create(2);
    Path file = folder.resolve("doc.pdf.metadata.json");
    for (String text :
        List.of(
            "", "[1]", "words", "{\"format-version\": 1, \"a\": {\"table-uuid\": 1}}", "{\"a")) {
      Files.writeString(file, text);
      assertThat(IcebergVersion.ofMetadataFile(file.toString(), files)).as(text).isNull();
    }
    String whole = Files.readString(hint.resolveSibling("v1.metadata.json"));
    Files.writeString(file, whole.substring(0, whole.length() / 2));
    assertRefused(() -> IcebergVersion.ofMetadataFile(file.toString(), files), "truncated");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"format-version\":3 | \"format-version\":4 | versions 1 to 3",
        "\"format-version\":3 | \"format-version\":9 | version 9",
        "\"properties\":{ | \"properties\":{\"encryption.key-id\":\"k\", | encrypted",
        "\"long\" | \"quaternion\" | quaternion"
      })
  void refusesWhatItCannotRead(String usual, String unusual, String cause) throws IOException {
    IcebergTable.create("file:" + folder, HADOOP, 3);
    Path file = hint.resolveSibling("v1.metadata.json");
    Files.writeString(file, Files.readString(file).replace(usual, unusual));

    assertRefused(this::open, cause);
  }

  @Test
  void refusesMetadataThatIsTooLarge() {
    String file = create(2).metadataFile();

    assertRefused(() -> new IcebergMetadataFiles(files).read(file, 100), "Expire old snapshots");
  }

  @Test
  void refusesAnEncryptedFile() throws IOException {
    IcebergTable people = create(2);
    DataFile file =
        entry(people, hint)
            .withEncryptionKeyMetadata(ByteBuffer.wrap(new byte[] {1}))
            .withRecordCount(1)
            .build();
    people.table().newAppend().appendFile(file).commit();

    assertRefused(() -> deleted(open()), "encrypted");
  }

  @ParameterizedTest
  @CsvSource({"2, manifest", "2, positions", "3, positions", "2, keys", "2, data"})
  void readsNoFileOutsideTheAllowedPaths(int version, String what) throws IOException {
    IcebergTable people = create(version);
    people.append(people.row(1L));
    String outside = home.resolve("outside").toString();
    if (what.equals("manifest")) {
      Path list = Path.of(people.table().currentSnapshot().manifestListLocation());
      Files.move(list, Path.of(outside));
      Path file = Path.of(people.metadataFile());
      Files.writeString(file, Files.readString(file).replace(list.toString(), outside));
    } else {
      people.table().updateProperties().set(TableProperties.WRITE_DATA_LOCATION, outside).commit();
      if (what.equals("data")) {
        people.append(people.row(1L));
        people.table().updateProperties().remove(TableProperties.WRITE_DATA_LOCATION).commit();
      }
      if (what.equals("positions")) {
        people.deleteByPosition(row -> true);
      } else {
        people.deleteByEquality("id", List.of(1L));
      }
    }

    assertRefused(() -> deleted(open()), "may not be read");
  }

  private IcebergTable create(int version) {
    return IcebergTable.create(folder.toString(), HADOOP, version);
  }

  private TableVersion open() throws IOException {
    return IcebergVersion.ofFolder(folder.toString(), files);
  }

  private static DataFiles.Builder entry(IcebergTable table, Path file) throws IOException {
    return DataFiles.builder(table.table().spec())
        .withPath(file.toString())
        .withFormat(FileFormat.AVRO)
        .withFileSizeInBytes(Files.size(file));
  }

  private List<Map<String, Constant>> constants() throws IOException {
    List<Map<String, Constant>> constants = new ArrayList<>();
    open().eachFile(file -> constants.add(file.constants()));
    return constants;
  }

  private static List<Long> deleted(TableVersion version) throws IOException {
    List<Long> positions = new ArrayList<>();
    version.eachFile(file -> file.deletedRows().each(positions::add));
    return positions;
  }

  private void assertRowsOf(IcebergTable table, int count) throws IOException {
    Map<String, Long> sizes = new HashMap<>();
    for (FileScanTask file : table.files()) {
      sizes.put(file.file().location(), file.file().recordCount());
    }
    Set<String> live = new TreeSet<>();
    open()
        .eachFile(
            file -> {
              String name = file.location();
              LongStream.range(0, sizes.get(name)).forEach(at -> live.add(name + at));
              file.deletedRows().each(at -> live.remove(name + at));
            });
    assertThat(live)
        .hasSize(count)
        .containsExactlyInAnyOrderElementsOf(
            table.rows().stream().map(row -> row.file() + row.position()).toList());
  }

  private static void assertRefused(ThrowingCallable work, String cause) {
    assertThatThrownBy(work).isInstanceOf(UnreadableException.class).hasMessageContaining(cause);
  }
}
