package io.termdex.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Cuts a file that is neither compressed nor an archive into documents. */
final class FileParser implements Closeable {
  private static final int SAMPLE_BYTES = 1 << 16;

  private final ReadLimits limits;
  private final Path scratch;
  private final Utf8Text text = new Utf8Text();
  private final Lines lines = new Lines();
  private final int recordBytes;
  private final Extractor extractor;

  FileParser(Configuration conf, ReadLimits limits, Path scratch) {
    this.limits = limits;
    this.scratch = scratch;
    this.recordBytes =
        (int) Math.min(limits.lineBytes(), Runtime.getRuntime().maxMemory() / Records.HEAP_SHARE);
    this.extractor = new Extractor(conf, limits, scratch);
  }

  /** Returns the number of lines, if the file is read by lines. */
  long parse(FoundFile file, Format format, Content content, ReadOptions options, DocumentSink sink)
      throws IOException {
    if (format == Format.RICH) {
      extractor.extract(file, format, content, sink);
      return 0;
    }
    // Windows zips names in its own code page whatever the files hold, so a charset that the name
    // called for says little about the text.
    boolean isFallback =
        options.charsetIsFallback() || options.detectsCharset() || file.legacyName();
    boolean markup = format == Format.HTML || Format.isMarkup(file.extension());
    Encoding encoding = Encoding.stated(content, markup, options.statedCharset());
    if (isFallback && (encoding == null || encoding.markBytes() == 0)) {
      Encoding usual =
          Objects.requireNonNullElse(Encoding.stated(content, markup, null), Encoding.STRICT_UTF_8);
      try (Spool copy = Spool.of(content, scratch);
          InputStream bytes = copy.open()) {
        Content again = Content.of(bytes, new byte[Content.HEAD_BYTES]);
        OptionalLong doubtfulAt = firstDoubt(usual, copy, again);
        Encoding found = usual;
        if (doubtfulAt.isPresent()) {
          Charset other = charsetOfOddLines(format, usual, copy, again, options);
          if (other != null) {
            InputStream mixed = new MixedLines(again, other, maxLineBytes(format));
            return parseText(file, format, mixed, usual, options, sink);
          }
          found = new Encoding(charsetOfWhole(copy, doubtfulAt.getAsLong(), options), 0, true);
        }
        found.refuseBinary(again);
        return parseText(file, format, again, found, options, sink);
      }
    }
    encoding = Objects.requireNonNullElse(encoding, Encoding.STRICT_UTF_8);
    encoding.refuseBinary(content);
    return parseText(file, format, content, encoding, options, sink);
  }

  /** The offset from which the file may not be in its usual encoding. */
  private OptionalLong firstDoubt(Encoding usual, Spool copy, Content content) throws IOException {
    if (usual.isStrictUtf8() && mayPassForUtf8(content)) {
      return OptionalLong.of(0);
    }
    try (InputStream bytes = copy.open()) {
      text.whole(bytes, usual).transferTo(OutputStream.nullOutputStream());
      return OptionalLong.empty();
    } catch (UnreadableException e) {
      return OptionalLong.of(text.offset());
    }
  }

  /** UTF-16 and ISO-2022 can be valid UTF-8 too. */
  private static boolean mayPassForUtf8(Content content) {
    String head = content.headAsLatin1();
    return head.contains("\0") || head.contains("\033$");
  }

  /** Null unless the file is read by lines, and those that are valid UTF-8 are meant as that. */
  private @Nullable Charset charsetOfOddLines(
      Format format, Encoding usual, Spool copy, Content content, ReadOptions options)
      throws IOException {
    if (!format.isReadByLines() || !usual.isStrictUtf8() || mayPassForUtf8(content)) {
      return null;
    }
    try (InputStream bytes = copy.open()) {
      MixedLines.Census census = MixedLines.census(bytes, maxLineBytes(format), SAMPLE_BYTES);
      Charset stated = options.statedCharset();
      if (census.invalid() == 0) {
        return UTF_8; // The fault lies in a line that is too long anyway.
      }
      if (!census.findsUtf8(stated)) {
        return null;
      }
      return stated != null ? stated : detectCharset(census.sample().toByteArray());
    }
  }

  private Charset charsetOfWhole(Spool copy, long doubtfulAt, ReadOptions options)
      throws IOException {
    Charset stated = options.statedCharset();
    if (stated != null) {
      return stated;
    }
    try (InputStream bytes = copy.open()) {
      bytes.skipNBytes(doubtfulAt < Content.HEAD_BYTES ? 0 : doubtfulAt - Content.HEAD_BYTES / 8);
      return detectCharset(bytes.readNBytes(SAMPLE_BYTES));
    }
  }

  private int maxLineBytes(Format format) {
    return format == Format.LINES ? limits.lineBytes() : recordBytes;
  }

  Charset detectCharset(byte[] sample) throws IOException {
    return extractor.detectCharset(sample);
  }

  long parseText(
      FoundFile file,
      Format format,
      InputStream bytes,
      Encoding encoding,
      ReadOptions options,
      DocumentSink sink)
      throws IOException {
    Origin origin = file.origin();
    switch (format) {
      case TEXT -> sink.file(origin, text.whole(bytes, encoding));
      case HTML, XML -> extractor.extract(file, format, text.whole(bytes, encoding), sink);
      default -> {
        InputStream utf8 = text.unchecked(bytes, encoding);
        if (format == Format.UNNAMED_RECORDS) {
          Content peeked = Content.of(utf8, new byte[Content.HEAD_BYTES]);
          format = recordFormatOf(new String(peeked.head(), UTF_8).strip());
          utf8 = peeked;
        }
        lines.over(utf8, encoding.charset(), maxLineBytes(format));
        readLines(file, format, options, sink);
        return lines.number();
      }
    }
    return 0;
  }

  private static Format recordFormatOf(String head) throws UnreadableException {
    if (head.isEmpty() || head.startsWith("{")) {
      return Format.JSON_LINES;
    }
    if (!head.startsWith("[") && head.lines().findFirst().orElseThrow().contains("\t")) {
      return Format.TABLE;
    }
    throw new UnreadableException(
        "not_records",
        "Records were asked for, but the file is not JSON Lines (one object a line) and is not"
            + " named .csv or .tsv. Convert or rename it, or add it without the record options.");
  }

  private void readLines(FoundFile file, Format format, ReadOptions options, DocumentSink sink)
      throws IOException {
    Origin origin = file.origin();
    if (format == Format.TABLE) {
      char usual = file.extension().equals("csv") ? ',' : '\t';
      Table.read(new TableRows(lines, recordBytes), usual, origin, options, sink);
      return;
    }
    var records = new Records(origin, options, sink);
    while (lines.next()) {
      UnreadableException fault = lines.fault();
      if (fault != null) {
        sink.skip(fault.toSkip(origin, lines.number()));
      } else if (format == Format.LINES) {
        sink.line(origin, lines.number(), lines.bytes(), lines.from(), lines.to());
      } else {
        records.add(lines.number(), () -> JsonLine.parse(lines.bytes(), lines.from(), lines.to()));
      }
    }
  }

  @Override
  public void close() {
    extractor.close();
  }
}
