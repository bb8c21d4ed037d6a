package io.termdex.source.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Ids;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code <DOC>} elements of a TREC file. They are loose SGML, which no XML parser takes.
 */
public final class TrecDocuments {
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

  private static final Pattern BOUNDARY =
      Pattern.compile("<(/?)DOC\\s*+((?<=\\s)(?:\"[^\"]*+\"|[^<>])++)?>", FLAGS);
  private static final Pattern ID =
      Pattern.compile("(?:^|\\s)(?:id|docno)\\s*+=\\s*+(\"[^\"]*+|'[^']*+|\\S*+)", FLAGS);
  private static final Pattern NUMBER = Pattern.compile("<DOCNO>([^<]*+)</DOCNO>", FLAGS);
  private static final Pattern URL = Pattern.compile("<DOCHDR>\\s*+(https?://[^\\s<]++)", FLAGS);

  private final Lines lines;
  private final Origin origin;
  private final String idPrefix;
  private final DocumentSink sink;
  private final StringBuilder document = new StringBuilder();

  /** The line of the open {@code <DOC>}, or 0 between documents. */
  private long firstLine;

  /** The attributes in the tag of the open {@code <DOC>}. */
  private String attributes = "";

  /** The first line with words since the last document, or 0 if there is none. */
  private long strayLine;

  private @Nullable UnreadableException fault;

  public TrecDocuments(Lines lines, Origin origin, String idPrefix, DocumentSink sink) {
    this.lines = lines;
    this.origin = origin;
    this.idPrefix = idPrefix;
    this.sink = sink;
  }

  public void read() throws IOException {
    boolean found = false;
    while (lines.next()) {
      String line = lines.text();
      UnreadableException lineFault = lines.fault();
      if (firstLine == 0 && line.isEmpty() && lineFault != null) {
        sink.skip(lineFault.toSkip(origin, lines.number())); // It may have held whole documents.
      }
      int from = 0;
      Matcher boundary = BOUNDARY.matcher(line);
      while (boundary.find()) {
        if (firstLine > 0 && boundary.group(2) != null && boundary.start() > 0) {
          continue; // A page's own markup may have such a tag.
        }
        append(line.substring(from, boundary.start()), lineFault);
        from = boundary.end();
        boolean opens = boundary.group(1).isEmpty();
        if (firstLine > 0) {
          finish(opens ? UnreadableException.brokenRecord("The <DOC> has no </DOC>.") : fault);
        }
        if (opens) {
          reportStrayText();
          attributes = Objects.requireNonNullElse(boundary.group(2), "");
        }
        firstLine = opens ? lines.number() : 0;
        found |= opens;
      }
      append(line.substring(from) + "\n", lineFault);
    }
    if (firstLine > 0) {
      throw UnreadableException.damaged("the <DOC> of line " + firstLine + " does not end");
    }
    if (!found && lines.number() > 0) {
      throw new UnreadableException(
          "not_records",
          "The file is named .trec but has no <DOC>. Add it with unit=file or unit=line.");
    }
    reportStrayText();
  }

  private void reportStrayText() throws IOException {
    if (strayLine > 0) {
      sink.skip(
          UnreadableException.brokenRecord("The text from here on is in no <DOC>.")
              .toSkip(origin, strayLine));
      strayLine = 0;
    }
  }

  private void append(String text, @Nullable UnreadableException lineFault) {
    if (firstLine == 0
        && strayLine == 0
        && !text.isBlank()
        && TrecText.of(text).codePoints().anyMatch(Character::isLetterOrDigit)) {
      strayLine = lines.number();
    }
    if (firstLine == 0 || fault != null) {
      return;
    }
    if (lineFault != null) {
      fault = lineFault;
    } else if (text.length() > lines.maxBytes() - document.length()) {
      fault = ReadLimits.recordTooLong(lines.maxBytes());
    } else {
      document.append(text);
    }
  }

  private void finish(@Nullable UnreadableException cause) throws IOException {
    String markup = document.toString();
    document.setLength(0);
    fault = null;
    String id;
    try {
      if (cause != null) {
        throw cause;
      }
      id = idOf(markup);
    } catch (UnreadableException e) {
      sink.skip(e.toSkip(origin, firstLine));
      return;
    }
    Matcher url = URL.matcher(markup);
    if (url.find()) {
      byte[] value = url.group(1).getBytes(UTF_8);
      sink.field("url", value);
    }
    sink.record(origin, firstLine, id, TrecText.of(markup).getBytes(UTF_8));
  }

  private String idOf(String markup) throws UnreadableException {
    Matcher number = NUMBER.matcher(markup);
    String name = number.find() ? number.group(1) : "";
    Matcher attribute = ID.matcher(attributes);
    if (name.isBlank() && attribute.find()) {
      name = attribute.group(1).replaceFirst("^[\"']", "");
    }
    if (name.isBlank()) {
      throw UnreadableException.brokenRecord("The <DOC> has neither a <DOCNO> nor an id.");
    }
    String id = idPrefix + name.strip();
    Ids.check(id);
    return id;
  }
}
