package io.termdex.benchmark.versions;

import io.termdex.table.IcebergTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;

/** An Iceberg table of format 2, which deletes by position. */
final class IcebergOfFiles implements VersionedTable {
  private final IcebergTable writer;
  private final FileScanTask anyFile;

  IcebergOfFiles(Path folder, List<Path> dataFiles, int rowsOfEach) throws IOException {
    writer = IcebergTable.create(folder.toString(), new Configuration(), 2);
    AppendFiles append = writer.table().newAppend();
    for (Path file : dataFiles) {
      append.appendFile(
          DataFiles.builder(writer.table().spec())
              .withPath(file.toString())
              .withFileSizeInBytes(Files.size(file))
              .withRecordCount(rowsOfEach)
              .build());
    }
    append.commit();
    anyFile = writer.files().get(0);
  }

  @Override
  public void deleteFirstRows(Path dataFile, int rows) throws IOException {
    List<Long> positions = LongStream.range(0, rows).boxed().toList();
    DeleteFile deletes = writer.positionDeletes(anyFile, Map.of(dataFile.toString(), positions));
    writer.table().newRowDelta().addDeletes(deletes).commit();
  }
}
