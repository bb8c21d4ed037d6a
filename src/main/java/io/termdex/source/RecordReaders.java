package io.termdex.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.log.LogNames;
import io.termdex.source.record.HiveRows;
import io.termdex.source.record.JsonRecords;
import io.termdex.source.record.JsonSample;
import io.termdex.source.record.JsonText;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/** The readers for JSON and tables. */
final class RecordReaders {
  static final String JSON_EXTENSIONS = "json ipynb";

  private static final int JSON_BYTES_IN_MEMORY = 1 << 20;

  /** The end of a log's name, also after a rotation, as in a.log.1 and a.jsonl-20261202. */
  private static final Pattern OF_A_LOG =
      Pattern.compile("(?i)\\.(log|jsonl|ndjson)([-._][-\\d]+)?\\z");

  static final TextFormatReader JSON_LINES =
      new LineReader(
          RecordReaders::jsonLines,
          (file, options) -> mayBeLog(file, options) ? "log of JSON" : "JSON Lines");

  /** Reads records from a file whose name does not say which kind it holds. */
  static final TextFormatReader BY_CONTENT =
      new TextFormatReader() {
        @Override
        public long read(
            UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
            throws IOException {
          return byContent(file, bytes, encoding, context);
        }

        @Override
        public @Nullable Slices slicesOf(SourceFile source, Encoding encoding) throws IOException {
          FileBytes text =
              FileBytes.of(
                  source.bytes().range(encoding.markBytes(), source.length()),
                  new byte[FileBytes.HEAD_BYTES]);
          CsvReader table = tableByContent(source.file(), text, source.options());
          if (table != null) {
            return table.slicesOf(source, encoding);
          }
          return startsAsJsonLines(text) ? JSON_LINES.slicesOf(source, encoding) : null;
        }
      };

  /**
   * Reads JSON as one document. A job's output or a log is a record even if it has just one line.
   */
  static final FormatReader JSON =
      new FormatReader() {
        @Override
        public long read(UnpackedFile file, FileBytes bytes, ReadContext context)
            throws IOException {
          return readerOf(file, bytes).read(file, bytes, context);
        }

        @Override
        public @Nullable Slices slicesOf(SourceFile source) throws IOException {
          return readerOf(source.file(), source.start()).slicesOf(source);
        }

        @Override
        public InputStream bytesOf(SourceFile source) throws IOException {
          return readerOf(source.file(), source.start()).bytesOf(source);
        }

        private static FormatReader readerOf(UnpackedFile file, FileBytes bytes)
            throws IOException {
          boolean isRecord =
              (file.isJobOutput() || OF_A_LOG.matcher(file.name()).find())
                  && JsonSample.recordCount(bytes) == 1;
          return TextFormatReader.decoding(isRecord ? JSON_LINES : RecordReaders::jsonDocument);
        }
      };

  private RecordReaders() {}

  /** Where nobody said that the file holds records, it may be a log with plain lines among them. */
  private static boolean mayBeLog(UnpackedFile file, ReadOptions options) {
    return !DocumentReader.isNamedAsRecords(file.name(), options);
  }

  private static long jsonLines(
      UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    return jsonLinesOfUtf8(file, context.text().unchecked(bytes, encoding), encoding, context);
  }

  private static long jsonLinesOfUtf8(
      UnpackedFile file, InputStream utf8, Encoding encoding, ReadContext context)
      throws IOException {
    Lines lines = recordLines(utf8, encoding, context);
    context.noteReadAs(file, Format.JSON_LINES.label());
    boolean mayBeLog = mayBeLog(file, context.options());
    // In a log, "id" names a request or a user, and many events share it.
    boolean isNamedAsLog =
        mayBeLog && LogNames.isOfLog(file.name()) && !file.extension().equals("json");
    ReadOptions options = isNamedAsLog ? context.options().withoutIdsUnasked() : context.options();
    JsonRecords.readLines(lines, mayBeLog, file.origin(), options, context.sink());
    return lines.number();
  }

  /** Reads the file twice, because one that turns out not to be JSON is taken as it stands. */
  private static long jsonDocument(
      UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    var copy =
        DeferredFileOutputStream.builder()
            .setThreshold(JSON_BYTES_IN_MEMORY)
            .setDirectory(context.scratch())
            .setPrefix("json")
            .get();
    try {
      try (copy) {
        context.text().whole(bytes, encoding).transferTo(copy);
      }
      // A retry may want the skip of the syntax, which is found again along with its file.
      context.wanted().removeInside(file.origin().file());
      int maxBytes = context.limits().recordBytes();
      try (InputStream trial = copy.toInputStream();
          InputStream text = copy.toInputStream()) {
        String error = JsonText.syntaxError(trial, maxBytes);
        if (error == null) {
          try (var values = new JsonText(text, maxBytes)) {
            context.sink().file(file.origin(), values);
          }
        } else {
          context.sink().file(file.origin(), text);
          reportReadAsText(file, error, context);
        }
      }
    } finally {
      if (copy.getPath() != null) {
        Files.deleteIfExists(copy.getPath());
      }
    }
    return 0;
  }

  /** Only a file that is named as JSON gets a skip. A log may start like JSON and be sound. */
  private static void reportReadAsText(UnpackedFile file, String error, ReadContext context)
      throws IOException {
    context.noteReadAs(file, Format.TEXT.label());
    if (List.of(JSON_EXTENSIONS.split(" ")).contains(file.extension())) {
      Origin origin = file.origin();
      String detail =
          "The JSON cannot be parsed (%s), so the file is indexed as plain text, with its escapes as they stand. Mend it, or add it with unit=file if that is meant."
              .formatted(error);
      context
          .sink()
          .skip(
              new Skip(
                  new Origin(origin.source(), origin.idOfEntry("syntax")), 0, "damaged", detail));
    }
  }

  private static long byContent(
      UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    ReadOptions options = context.options();
    FileBytes utf8 =
        FileBytes.of(context.text().unchecked(bytes, encoding), new byte[FileBytes.HEAD_BYTES]);
    CsvReader table = tableByContent(file, utf8, options);
    if (table != null) {
      return table.readUtf8(file, utf8, encoding, context);
    }
    if (startsAsJsonLines(utf8)) {
      return jsonLinesOfUtf8(file, utf8, encoding, context);
    }
    if (isJson(file, utf8)) {
      return JsonRecords.readValues(
          utf8, context.limits().recordBytes(), file.origin(), options, context.sink());
    }
    throw new UnreadableException(
        "not_records",
        "Records were asked for, but the file is not JSON and is not named .csv or .tsv. If it is a table, give header=true or header=false. Otherwise add it without the record options.");
  }

  /** Null if the file is not taken for a table. */
  private static @Nullable CsvReader tableByContent(
      UnpackedFile file, FileBytes utf8, ReadOptions options) throws IOException {
    if (startsAsJsonLines(utf8) || isJson(file, utf8)) {
      return null;
    }
    if (firstLine(utf8).contains("\t")) {
      return new CsvReader('\t');
    }
    return options.describesTable() || file.isJobOutput() ? new CsvReader(',') : null;
  }

  private static boolean startsAsJsonLines(FileBytes utf8) {
    String line = firstLine(utf8);
    return line.isEmpty() || (line.startsWith("{") && !JsonSample.spansLines(line));
  }

  private static boolean isJson(UnpackedFile file, FileBytes utf8) throws IOException {
    return JsonSample.startsAsJson(utf8) || file.extension().equals("json");
  }

  private static String firstLine(FileBytes utf8) {
    return new String(utf8.head(), UTF_8).strip().lines().findFirst().orElse("");
  }

  static long hiveText(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    Lines lines = recordLines(context.text().unchecked(bytes, encoding), encoding, context);
    HiveRows.read(lines, file.origin(), context.options(), context.sink());
    return lines.number();
  }

  static Lines recordLines(InputStream utf8, Encoding encoding, ReadContext context) {
    context.lines().over(utf8, encoding.charset(), context.limits().recordBytes());
    return context.lines();
  }
}
