package io.termdex.benchmark.versions;

import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** A Delta Lake table with a checkpoint. Its log is written here, as Kernel writes no vectors. */
final class DeltaOfFiles implements VersionedTable {
  private static final String PROTOCOL =
      """
      {"protocol":{"minReaderVersion":3,"minWriterVersion":7,\
      "readerFeatures":["deletionVectors"],"writerFeatures":["deletionVectors"]}}""";
  private static final String METADATA =
      """
      {"metaData":{"id":"%s","format":{"provider":"parquet","options":{}},"partitionColumns":[],\
      "configuration":{"delta.enableDeletionVectors":"true"},"schemaString":"%s"}}""";
  private static final String SCHEMA =
      """
      {"type":"struct","fields":[{"name":"id","type":"long","nullable":false,"metadata":{}},\
      {"name":"name","type":"string","nullable":true,"metadata":{}},\
      {"name":"city","type":"string","nullable":true,"metadata":{}}]}""";
  private static final String ADD =
      """
      {"add":{"path":"%s","partitionValues":{},"size":%s,"modificationTime":0,"dataChange":true,\
      "stats":"{\\"numRecords\\":%s}","deletionVector":%s}}""";
  private static final String REMOVE =
      """
      {"remove":{"path":"%s","dataChange":true}}""";
  private static final String VECTOR =
      """
      {"storageType":"p","pathOrInlineDv":"%s","offset":1,"sizeInBytes":%s,"cardinality":%s}""";
  private static final int VECTOR_FILE_FORMAT = 1;
  private static final int PORTABLE_BITMAP = 1681511377;

  private final Path folder;
  private final int rowsOfEach;
  private int nextVersion;

  DeltaOfFiles(Path folder, List<Path> dataFiles, int rowsOfEach) throws IOException {
    this.folder = folder;
    this.rowsOfEach = rowsOfEach;
    List<String> actions = new ArrayList<>();
    actions.add(PROTOCOL);
    actions.add(METADATA.formatted(UUID.randomUUID(), SCHEMA.replace("\"", "\\\"")));
    for (Path file : dataFiles) {
      actions.add(add(file, "null"));
    }
    commit(actions);
    Engine engine = DefaultEngine.create(new Configuration());
    Table.forPath(engine, folder.toString()).checkpoint(engine, 0);
  }

  @Override
  public void deleteFirstRows(Path dataFile, int rows) throws IOException {
    commit(List.of(REMOVE.formatted(folder.relativize(dataFile)), add(dataFile, newVector(rows))));
  }

  private String add(Path file, String vector) throws IOException {
    return ADD.formatted(folder.relativize(file), Files.size(file), rowsOfEach, vector);
  }

  /** Writes a file that deletes the first rows, and returns what the log says of it. */
  private String newVector(int rows) throws IOException {
    byte[] bitmap = bitmapOfFirst(rows);
    var checksum = new CRC32();
    checksum.update(bitmap);
    Path file = folder.resolve("deletion_vector_" + UUID.randomUUID() + ".bin");
    try (var out = new DataOutputStream(Files.newOutputStream(file))) {
      out.writeByte(VECTOR_FILE_FORMAT);
      out.writeInt(bitmap.length);
      out.write(bitmap);
      out.writeInt((int) checksum.getValue());
    }
    return VECTOR.formatted(file.toUri(), bitmap.length, rows);
  }

  private static byte[] bitmapOfFirst(int rows) throws IOException {
    var positions = new Roaring64NavigableMap();
    positions.addRange(0, rows);
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(bytes)) {
      out.writeInt(Integer.reverseBytes(PORTABLE_BITMAP));
      positions.serializePortable(out);
    }
    return bytes.toByteArray();
  }

  private void commit(List<String> actions) throws IOException {
    Path log = Files.createDirectories(folder.resolve("_delta_log"));
    Files.write(log.resolve("%020d.json".formatted(nextVersion++)), actions);
  }
}
