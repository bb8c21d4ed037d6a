import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/**
 * Writes the Delta tables that only Spark can. After each step it copies the lake to
 * OUT/HISTORY/STEP/lake, with the rows that Spark reads beside it. See delta-tables.
 */
class DeltaSpark {
  static final Path LAKE = Path.of("/tmp/lake");
  static SparkSession spark;
  static Path out;
  static String history;
  static int steps;

  public static void main(String[] args) throws IOException {
    out = Path.of(args[0]);
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "ERROR")
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.databricks.delta.snapshotPartitions", 1)
            .config("spark.databricks.delta.retentionDurationCheck.enabled", false)
            .getOrCreate();
    deletionVectors();
    mapping("name");
    mapping("id");
    checkpoints();
    cloned();
    types();
    spark.stop();
  }

  static void deletionVectors() throws IOException {
    begin("spark-vectors");
    step(
        "create",
        "CREATE TABLE $t (n INT, name STRING) USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = true, 'delta.randomizeFilePrefixes' = true)");
    step(
        "append",
        "INSERT INTO $t VALUES (1, 'ann'), (2, 'bob'), (3, 'cy'), (4, 'dee'), (5, 'eve'), (6, 'fay'), (7, 'gus')");
    step("only-deletes", "DELETE FROM $t WHERE n = 2");
    step("only-deletes", "DELETE FROM $t WHERE n IN (1, 7)");
    moveLastVectorIntoLog();
    step("only-deletes-inline");
    step("update", "UPDATE $t SET name = 'cyril' WHERE n = 3");
    step(
        "merge",
        "MERGE INTO $t t USING (VALUES (4, 'dora'), (8, 'hal') AS v(n, name)) s ON t.n = s.n WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
    step("restore", "RESTORE TABLE $t TO VERSION AS OF 2");
    step("purge-and-vacuum", "REORG TABLE $t APPLY (PURGE)", "VACUUM $t RETAIN 0 HOURS");
  }

  /** Spark reads vectors that lie in the log, but none of its statements writes one. */
  static void moveLastVectorIntoLog() throws IOException {
    var json = new ObjectMapper();
    Path log = LAKE.resolve("t/_delta_log");
    ObjectNode add = null;
    for (String line : Files.readAllLines(log.resolve("%020d.json".formatted(3)))) {
      if (json.readTree(line).get("add") instanceof ObjectNode found) {
        add = found;
      }
    }
    JsonNode remove =
        add.deepCopy().retain("path", "dataChange", "deletionVector").put("deletionTimestamp", 1);
    var vector = (ObjectNode) add.get("deletionVector");
    var stored =
        new DeletionVectorDescriptor(
            "u", vector.get("pathOrInlineDv").asText(), Optional.empty(), 0, 0);
    byte[] file = Files.readAllBytes(Path.of(stored.getAbsolutePath(LAKE + "/t")));
    int start = vector.remove("offset").asInt() + Integer.BYTES;
    byte[] bitmap = Arrays.copyOfRange(file, start, start + vector.get("sizeInBytes").asInt());
    vector.put("storageType", "i").put("pathOrInlineDv", Base85Codec.encodeBytes(bitmap));
    Files.write(
        log.resolve("%020d.json".formatted(4)),
        List.of(
            json.writeValueAsString(Map.of("remove", remove)),
            json.writeValueAsString(Map.of("add", add))));
    DeltaLog.clearCache();
  }

  static void mapping(String mode) throws IOException {
    begin("spark-mapping-" + mode);
    step(
        "create",
        "CREATE TABLE $t USING delta PARTITIONED BY (team) TBLPROPERTIES ('delta.columnMapping.mode' = '"
            + mode
            + "') AS SELECT 'ann' AS `first name`, 'old' AS note, 'red' AS team, named_struct('city', 'oslo', 'zip', 150) AS home, array(named_struct('kind', 'cat')) AS pets, map('desk', named_struct('floor', 3)) AS places");
    step(
        "rename",
        "ALTER TABLE $t RENAME COLUMN team TO squad",
        "ALTER TABLE $t RENAME COLUMN home.city TO town",
        "ALTER TABLE $t RENAME COLUMN pets.element.kind TO species");
    step("drop", "ALTER TABLE $t DROP COLUMNS (note, home.zip)");
    step(
        "add-again",
        "ALTER TABLE $t ADD COLUMN note STRING",
        "INSERT INTO $t (`first name`, squad, note) VALUES ('bob', 'blue', 'new')");
    step("restore", "RESTORE TABLE $t TO VERSION AS OF 3");
  }

  static void checkpoints() throws IOException {
    begin("spark-checkpoints");
    spark.conf().set("spark.databricks.delta.checkpoint.partSize", 2);
    step(
        "multi-part",
        "CREATE TABLE $t USING delta PARTITIONED BY (team) TBLPROPERTIES ('delta.checkpointInterval' = 1, 'delta.enableDeletionVectors' = true) AS SELECT * FROM VALUES ('ann', 'a b'), ('bob', 'a b'), ('cy', '50%:+é') AS v(name, team)",
        "DELETE FROM $t WHERE name = 'bob'");
    step(
        "v2-json",
        "ALTER TABLE $t SET TBLPROPERTIES ('delta.checkpointPolicy' = 'v2', 'delta.columnMapping.mode' = 'name')");
    spark.conf().unset("spark.databricks.delta.checkpoint.partSize");
    spark.conf().set("spark.databricks.delta.checkpointV2.topLevelFileFormat", "parquet");
    step("v2-parquet", "INSERT INTO $t VALUES ('dee', NULL)");
  }

  static void cloned() throws IOException {
    begin("spark-clone");
    step(
        "clone",
        "CREATE TABLE $source USING delta PARTITIONED BY (team) TBLPROPERTIES ('delta.enableDeletionVectors' = true) AS SELECT * FROM VALUES ('ann', 'a b%'), ('bob', 'a b%'), ('cy', 'a b%') AS v(name, team)",
        "DELETE FROM $source WHERE name = 'bob'",
        "CREATE TABLE $t SHALLOW CLONE $source");
    step("only-deletes", "DELETE FROM $t WHERE name = 'ann'");
  }

  static void types() throws IOException {
    begin("spark-types");
    step(
        "create",
        "CREATE TABLE $t USING delta PARTITIONED BY (seen, wall, bytes, price, part) TBLPROPERTIES ('delta.enableTypeWidening' = true) AS SELECT 7 AS n, 8 AS whole, 0.1F AS ratio, 1.25 AS cost, DATE '2024-02-29' AS day, parse_json('{\"tag\": \"blue\", \"sizes\": [1, 2]}') AS extra, TIMESTAMP '2024-03-31 02:30:00.123456' AS seen, TIMESTAMP_NTZ '2024-03-31 02:30:00' AS wall, CAST('abc' AS BINARY) AS bytes, 9.50 AS price, 3 AS part");
    step(
        "widen",
        "ALTER TABLE $t ALTER COLUMN n TYPE BIGINT",
        "ALTER TABLE $t ALTER COLUMN whole TYPE DECIMAL(12, 2)",
        "ALTER TABLE $t ALTER COLUMN ratio TYPE DOUBLE",
        "ALTER TABLE $t ALTER COLUMN cost TYPE DECIMAL(9, 4)",
        "ALTER TABLE $t ALTER COLUMN day TYPE TIMESTAMP_NTZ",
        "ALTER TABLE $t ALTER COLUMN part TYPE BIGINT",
        "INSERT INTO $t (n, part) VALUES (5000000000, 6000000000)");
  }

  static void begin(String name) throws IOException {
    FileUtils.deleteDirectory(LAKE.toFile());
    DeltaLog.clearCache();
    history = name;
    steps = 0;
  }

  static void step(String name, String... statements) throws IOException {
    for (String statement : statements) {
      spark.sql(withTables(statement)).collect();
    }
    Path folder = out.resolve(history).resolve("%02d-%s".formatted(steps++, name));
    FileUtils.copyDirectory(LAKE.toFile(), folder.resolve("lake").toFile());
    String rows =
        "SELECT to_json(struct(*), map('timestampFormat', \"yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX\")) FROM $t";
    Files.write(
        folder.resolve("rows.jsonl"),
        spark.sql(withTables(rows)).collectAsList().stream().map(row -> row.getString(0)).toList());
    System.out.println(folder);
  }

  static String withTables(String statement) {
    return statement.replaceAll("\\$(t|source)\\b", "delta.`" + LAKE + "/$1`");
  }
}
