package io.termdex.source;

import io.termdex.source.archive.Compression;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.record.JsonSample;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Nuls;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How a {@link Format} is recognized: by a file's extension, its first bytes or the request. */
@FunctionalInterface
interface FormatRule {
  FormatRule ANY = (extension, bytes, options) -> true;
  FormatRule BINARY = (extension, bytes, options) -> bytes.headHasNul();
  FormatRule RECORDS_REQUESTED = (extension, bytes, options) -> options.asksForRecords();
  FormatRule NO_UNIT =
      (extension, bytes, options) -> options.unit() == null && !options.asksForRecords();
  FormatRule JSON_START = (extension, bytes, options) -> JsonSample.startsAsJson(bytes);
  FormatRule JSON_LINES = (extension, bytes, options) -> JsonSample.recordCount(bytes) > 1;
  FormatRule TAR_HEADER =
      (extension, bytes, options) ->
          bytes.headAt(257) == 'u'
              && Stream.of("ustar\0", "ustar  \0")
                  .anyMatch(magic -> bytes.headAsLatin1().startsWith(magic, 257));

  /**
   * A zip with no extension. Office files, books and Java archives are zips too, so one that starts
   * with their typical entries does not match.
   */
  FormatRule NAMELESS_ZIP =
      named("")
          .and(bytesStart("PK\3\4"))
          .and(
              (extension, bytes, options) ->
                  Stream.of("[Content_Types].xml", "_rels/", "docProps/", "mimetype", "META-INF/")
                      .noneMatch(bytes.headAsLatin1()::contains));

  FormatRule LEADING_NULS = bytesStart("\0".repeat(Nuls.PADDING_RUN));

  boolean matches(String extension, FileBytes bytes, ReadOptions options) throws IOException;

  static FormatRule signed(Compression compression) {
    return (extension, bytes, options) -> compression.starts(bytes);
  }

  /** Matches any of these extensions, which are separated by spaces. */
  static FormatRule named(String extensions) {
    Set<String> known = Set.of(extensions.split(" "));
    return (extension, bytes, options) -> known.contains(extension);
  }

  /** Matches these first bytes, each written as one character. */
  static FormatRule bytesStart(String magic) {
    byte[] start = magic.getBytes(StandardCharsets.ISO_8859_1);
    return (extension, bytes, options) -> bytes.startsWith(start);
  }

  /** Matches text that starts with any of these ASCII words, which are separated by spaces. */
  static FormatRule textStarts(String words) {
    List<String> starts = List.of(words.split(" "));
    return (extension, bytes, options) -> {
      String text = Encoding.headAsText(bytes).stripLeading();
      return starts.stream().anyMatch(text::startsWith);
    };
  }

  static FormatRule unit(Unit unit) {
    return (extension, bytes, options) -> options.unit() == unit;
  }

  default FormatRule and(FormatRule other) {
    return (extension, bytes, options) ->
        matches(extension, bytes, options) && other.matches(extension, bytes, options);
  }

  default FormatRule or(FormatRule other) {
    return (extension, bytes, options) ->
        matches(extension, bytes, options) || other.matches(extension, bytes, options);
  }
}
