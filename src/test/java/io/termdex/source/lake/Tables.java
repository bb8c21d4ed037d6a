package io.termdex.source.lake;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes small tables, with ten rows in each row group or stripe. */
public final class Tables {
  private static final int GROUP_ROWS = 10;

  private Tables() {}

  public static byte[] parquet(
      Path folder,
      String columns,
      int rows,
      UnaryOperator<ExampleParquetWriter.Builder> options,
      ObjIntConsumer<Group> fill)
      throws IOException {
    Path file = Files.createTempDirectory(folder, "table").resolve("a");
    MessageType schema = MessageTypeParser.parseMessageType("message row {" + columns + "}");
    try (ParquetWriter<Group> writer =
        options
            .apply(
                ExampleParquetWriter.builder(new LocalOutputFile(file))
                    .withConf(new Configuration(false))
                    .withType(schema)
                    .withRowGroupRowCountLimit(GROUP_ROWS))
            .build()) {
      for (int row = 0; row < rows; row++) {
        Group group = new SimpleGroup(schema);
        fill.accept(group, row);
        writer.write(group);
      }
    }
    return Files.readAllBytes(file);
  }

  /** Writes one row, which is given in Avro's JSON. Single quotes stand for double ones. */
  static byte[] avro(String fields, Map<String, String> metadata, String row) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"'));
    var bytes = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      metadata.forEach(writer::setMeta);
      writer.create(schema, bytes);
      writer.append(
          new GenericDatumReader<>(schema)
              .read(null, DecoderFactory.get().jsonDecoder(schema, row.replace('\'', '"'))));
    }
    return bytes.toByteArray();
  }

  public static byte[] orc(
      Path folder,
      String columns,
      int rows,
      CompressionKind codec,
      ObjIntConsumer<ColumnVector[]> fill)
      throws IOException {
    return orc(folder, TypeDescription.fromString("struct<" + columns + ">"), rows, codec, fill);
  }

  static byte[] orc(
      Path folder,
      TypeDescription schema,
      int rows,
      CompressionKind codec,
      ObjIntConsumer<ColumnVector[]> fill)
      throws IOException {
    Path file = Files.createTempDirectory(folder, "table").resolve("a");
    var conf = new Configuration(false);
    try (var disk = new RawLocalFileSystem()) {
      disk.initialize(file.toUri(), conf);
      try (Writer writer =
          OrcFile.createWriter(
              new org.apache.hadoop.fs.Path(file.toUri()),
              OrcFile.writerOptions(conf)
                  .fileSystem(disk)
                  .setSchema(schema)
                  .compress(codec)
                  .useUTCTimestamp(true))) {
        for (int row = 0; row < rows; row++) {
          VectorizedRowBatch batch = schema.createRowBatch(2);
          fill.accept(batch.cols, row);
          batch.size = 1;
          writer.addRowBatch(batch);
          if (row % GROUP_ROWS == GROUP_ROWS - 1) {
            writer.writeIntermediateFooter();
          }
        }
      }
    }
    return Files.readAllBytes(file);
  }
}
