package io.termdex.source.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.ReadLimits;
import io.termdex.source.record.TableRow;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads back the rows that the parsing JVM's {@code SheetWriter} wrote, sheet after sheet. */
public final class SheetRows implements Closeable {
  private final DataInputStream in;
  private final List<String> sheetNames;
  private final int maxRowBytes;
  private boolean hasSheetEnded;

  SheetRows(Path file, List<String> sheetNames, int maxRowBytes) throws IOException {
    in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
    this.sheetNames = sheetNames;
    this.maxRowBytes = maxRowBytes;
  }

  /** The names of the sheets that have rows. */
  public List<String> sheetNames() {
    return sheetNames;
  }

  /** The next row of this sheet, or null at its end. */
  public @Nullable TableRow next() throws IOException {
    int number = hasSheetEnded ? 0 : in.readInt();
    if (number == 0) {
      hasSheetEnded = true;
      return null;
    }
    List<String> cells = new ArrayList<>();
    long bytes = 0;
    for (int left = in.readInt(); left > 0; left--) {
      int length = in.readInt();
      bytes += length;
      if (bytes > maxRowBytes) {
        in.skipNBytes(length);
      } else {
        cells.add(new String(in.readNBytes(length), UTF_8));
      }
    }
    return bytes > maxRowBytes
        ? new TableRow(number, List.of(), ReadLimits.recordTooLong(maxRowBytes))
        : new TableRow(number, cells, null);
  }

  /** Passes over what is left of this sheet. */
  public void nextSheet() throws IOException {
    while (!hasSheetEnded) {
      var unused = next();
    }
    hasSheetEnded = false;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
