package io.termdex.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.index.manifest.ImportLog;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import io.termdex.storage.checksum.Json;
import io.termdex.value.Conventions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads the import log's entries for one request's options. The hashes are stored, so
 * they must never change.
 */
public final class Fingerprints {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private static final int LONGEST_DETAIL = 2000;

  private final long ofOptions;

  public Fingerprints(ReadOptions options) {
    // Stored format: a new option may join this list only when it is not at its default.
    List<@Nullable Object> values =
        new ArrayList<>(
            Arrays.asList(
                options.unit(),
                options.charset(),
                options.idField(),
                options.textFields(),
                options.idPrefix()));
    if (options.describesTable()) {
      values.add(Arrays.asList(options.header(), options.columns()));
    }
    if (options.pattern() != null) {
      values.add(options.pattern());
    }
    if (options.delimiter() != null) {
      values.add(Arrays.asList("delimiter", options.statedDelimiter()));
    }
    if (options.headerLine() != null) {
      values.add(Arrays.asList("headerLine", options.headerLine()));
    }
    Conventions conventions = options.conventions();
    if (!conventions.equals(Conventions.NONE)) {
      values.add(
          Arrays.asList(
              conventions.dateOrder(),
              conventions.decimal(),
              conventions.zone(),
              conventions.year()));
    }
    ofOptions = MurmurHash3.hash128x64(Json.MAPPER.writeValueAsBytes(values))[0] * ODD;
  }

  /** Hashes a file's length and time, which a rename leaves alone. */
  static long stamp(InputFile file) {
    return file.length() * ODD + file.modifiedAt();
  }

  /**
   * An entry's stamp. Version 1.0.0 stored none, but it follows from the fingerprint if the file
   * was read with these options.
   */
  long stamp(ImportLog.Entry entry) {
    return entry.stamp() == ImportLog.Entry.NO_STAMP
        ? entry.fingerprint() - ofOptions
        : entry.stamp();
  }

  /** The entry of a file that has been read. */
  public ImportLog.Entry read(InputFile file, @Nullable Checkpoint checkpoint) {
    return entry(file, ImportLog.State.WHOLE, checkpoint, null);
  }

  /** The entry of a file that cannot be read until it changes. */
  public ImportLog.Entry refused(InputFile file, Skip cause) {
    var refusal =
        new ImportLog.Refusal(cause.code(), StringUtils.abbreviate(cause.detail(), LONGEST_DETAIL));
    return entry(file, ImportLog.State.REFUSED, null, refusal);
  }

  private ImportLog.Entry entry(
      InputFile file,
      ImportLog.State state,
      @Nullable Checkpoint checkpoint,
      ImportLog.@Nullable Refusal refusal) {
    return new ImportLog.Entry(
        file.source(),
        ofOptions + stamp(file),
        stamp(file),
        state,
        file.modifiedAt(),
        file.tag(),
        ImportLog.Displaced.NO,
        checkpoint,
        refusal,
        null);
  }

  static long hash(String text) {
    return MurmurHash3.hash128x64(text.getBytes(UTF_8))[0];
  }

  boolean hasStampOf(InputFile file, ImportLog.Entry entry) {
    return stamp(entry) == stamp(file);
  }

  boolean hasSameOptions(ImportLog.Entry entry) {
    return entry.fingerprint() - entry.stamp() == ofOptions;
  }

  /**
   * Whether the index holds all of a file that had this length and time, read with these options.
   */
  public boolean isUnchanged(InputFile file, ImportLog.Entry entry) {
    return (entry.state() == ImportLog.State.WHOLE || entry.state() == ImportLog.State.OVERWRITTEN)
        && matches(file, entry);
  }

  /** Whether a mirror has tried this very file, and could not read it. */
  boolean wasRefused(InputFile file, ImportLog.Entry entry) {
    return entry.state() == ImportLog.State.REFUSED
        && matches(file, entry)
        && entry.hasTag(file.tag());
  }

  private boolean matches(InputFile file, ImportLog.Entry entry) {
    return entry.fingerprint() == ofOptions + stamp(file);
  }
}
