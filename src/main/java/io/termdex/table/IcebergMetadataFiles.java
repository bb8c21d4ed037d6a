package io.termdex.table;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.AllowedFiles;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/** Finds and reads the file that describes an Iceberg table, where no catalog does. */
final class IcebergMetadataFiles {
  private static final String HINT = "version-hint.text";
  private static final int LONGEST_HINT = 256;
  private static final int PARSED_BYTES_PER_BYTE = 6;
  private static final List<String> ENDINGS =
      List.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz");

  /** A table's metadata has all of these, or at least two in the oldest format. */
  private static final Set<String> TELLING_KEYS =
      Set.of("format-version", "table-uuid", "last-column-id");

  private final AllowedFiles files;

  IcebergMetadataFiles(AllowedFiles files) {
    this.files = files;
  }

  /** The current metadata file of the table in a folder. */
  String currentIn(String table) throws IOException {
    String folder = table.replaceFirst("/*$", "/metadata/");
    String hint;
    try (InputStream in = files.open(folder + HINT)) {
      hint = new String(in.readNBytes(LONGEST_HINT), StandardCharsets.UTF_8).strip();
    } catch (FileNotFoundException e) {
      throw untold("It has no metadata/" + HINT);
    }
    String current = null;
    if (hint.matches("[0-9]{1,18}")) {
      current = lastCommitted(folder, Long.parseLong(hint));
    } else if (hint.matches("[\\w-][\\w.-]*")) {
      // Some writers put the file's name into the hint, with or without its ending.
      current = withEnding(folder + hint.replaceFirst("\\.metadata\\.json(\\.gz)?$", ""));
    }
    if (current == null) {
      throw untold("Its metadata/" + HINT + " names no metadata file that exists");
    }
    return current;
  }

  /**
   * The newest of the files v1, v2, v3 that follow the hinted one without a gap. A writer commits
   * by giving a finished file the next such name, and only then rewrites the hint, so the hint may
   * lag.
   */
  private @Nullable String lastCommitted(String folder, long hinted) throws IOException {
    String last = withEnding(folder + "v" + hinted);
    for (long version = hinted + 1; ; version++) {
      String next = withEnding(folder + "v" + version);
      if (next == null) {
        return last;
      }
      last = next;
    }
  }

  private @Nullable String withEnding(String stem) {
    var io = new IcebergFileIo(files);
    return ENDINGS.stream()
        .map(ending -> stem + ending)
        .filter(name -> io.newInputFile(name).exists())
        .findFirst()
        .orElse(null);
  }

  private static UnreadableException untold(String why) {
    return UnreadableException.ofTable(
        "This Iceberg table does not tell which snapshot is current. "
            + why
            + ", and the file with the highest number may be a commit that failed. Name the current"
            + " .metadata.json file, or the table in its catalog, as iceberg://CATALOG/db/table.");
  }

  /** Other tools name their files {@code .metadata.json} too, and those may be of any size. */
  boolean describesTable(String file) throws IOException {
    try (InputStream stored = new BufferedInputStream(files.open(file));
        JsonParser json = JsonUtil.factory().createParser(unpacked(stored))) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      var missing = new HashSet<>(TELLING_KEYS);
      while (missing.size() > 1 && json.nextToken() == JsonToken.FIELD_NAME) {
        missing.remove(json.currentName());
        json.nextToken();
        json.skipChildren();
      }
      return missing.size() <= 1;
    } catch (JacksonException | CharConversionException | ZipException | EOFException e) {
      return false;
    }
  }

  TableMetadata read(String file) throws IOException {
    return read(file, MemoryBudget.mostForReading() / PARSED_BYTES_PER_BYTE);
  }

  TableMetadata read(String file, long longest) throws IOException {
    try (InputStream stored = new BufferedInputStream(files.open(file));
        InputStream text =
            BoundedInputStream.builder()
                .setInputStream(unpacked(stored))
                .setMaxCount(longest)
                .setOnMaxCount(
                    (most, count) -> {
                      throw UnreadableException.ofTable(
                          "The table's metadata file does not fit in memory: "
                              + file
                              + ". Expire old snapshots, or raise -Xmx.");
                    })
                .get()) {
      JsonNode json = JsonUtil.mapper().readTree(text);
      return TableMetadataParser.fromJson(file, json);
    } catch (JacksonException | CharConversionException | ZipException | EOFException e) {
      throw UnreadableException.ofTable(
          "The table's metadata file is truncated or damaged: " + file + ".");
    }
  }

  private static InputStream unpacked(InputStream stored) throws IOException {
    stored.mark(2);
    byte[] head = stored.readNBytes(2);
    stored.reset();
    return GzipCompressorInputStream.matches(head, head.length)
        ? new GZIPInputStream(stored)
        : stored;
  }
}
