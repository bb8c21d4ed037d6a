package io.termdex.source.lake;

import io.termdex.source.record.WriterCalendar;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/**
 * Where a file's writer departs from the format.
 *
 * @param hasUnmarkedVariants Spark 4.0 names this type only in its own copy of the schema
 */
record ParquetWriterHabits(
    WriterCalendar calendar, WriterCalendar int96Calendar, boolean hasUnmarkedVariants) {

  static ParquetWriterHabits of(FileMetaData file) {
    Map<String, String> metadata = file.getKeyValueMetaData();
    String sparkSchema =
        Objects.requireNonNullElse(metadata.get("org.apache.spark.sql.parquet.row.metadata"), "");
    return new ParquetWriterHabits(
        WriterCalendar.of(metadata),
        WriterCalendar.ofInt96(metadata),
        sparkSchema.contains(":\"variant\""));
  }
}
