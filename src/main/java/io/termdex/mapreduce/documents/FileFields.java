package io.termdex.mapreduce.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.segment.fields.FieldsWriter;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields that all documents of the file being read have: its name, its folder, its time and the
 * {@code key=value} folders above it.
 */
final class FileFields {
  private static final Pattern PARTITION_FOLDER = Pattern.compile("(?:^|(?<=/))([^/=]+)=([^/]+)/");
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

  private final List<FieldsWriter.SharedValue> values = new ArrayList<>();

  private boolean isInTable;
  private long modifiedAt;
  private FieldsWriter.@Nullable SharedValue modified;

  /**
   * Sets the time of the files that follow. Neighbouring files often have the same time, which is
   * then formatted only once.
   *
   * @param millis 0 for a file that was not read from a path
   */
  void setModifiedAt(long millis) {
    if (millis != modifiedAt) {
      modifiedAt = millis;
      modified =
          millis == 0
              ? null
              : new FieldsWriter.SharedValue(
                  "file.modified", Instant.ofEpochMilli(millis).toString());
    }
  }

  /**
   * For a file of a Delta or Iceberg table, {@code key=value} folders give no fields, since the
   * table's metadata has the partition values.
   */
  void setInTable(boolean isInTable) {
    this.isInTable = isInTable;
  }

  void startFile(String file) {
    values.clear();
    int slash = file.lastIndexOf('/');
    add("file.name", file.substring(slash + 1));
    if (modified != null) {
      values.add(modified);
      addFolder(file, slash);
    }
    if (!isInTable && file.indexOf('=') >= 0) {
      for (Matcher folder = PARTITION_FOLDER.matcher(file); folder.find(); ) {
        if (!folder.group(2).equals(HIVE_NULL)) {
          add(unescaped(folder.group(1)), unescaped(folder.group(2)));
        }
      }
    }
  }

  /** A record's own value wins over a folder's, and an inner folder over an outer one. */
  void addTo(FieldsWriter document) {
    for (int index = values.size() - 1; index >= 0; index--) {
      document.addIfAbsent(values.get(index));
    }
  }

  /** The folder of {@code logs.zip!/a.log} is the archive. A file in the root has none. */
  private void addFolder(String file, int slash) {
    int start = file.lastIndexOf('/', slash - 1) + 1;
    if (start > 0 && start < slash) {
      add("file.folder", file.substring(start, file.charAt(slash - 1) == '!' ? slash - 1 : slash));
    }
  }

  private void add(String name, String value) {
    values.add(new FieldsWriter.SharedValue(name, value));
  }

  /** Hive and Spark percent-encode characters such as the colon. */
  private static String unescaped(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }
}
