package io.termdex.source.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Ids;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.text.Lines;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the {@code <DOC>} elements of a TREC file. They are loose SGML, which no XML parser takes.
 */
public final class TrecDocuments {
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

  private static final Pattern BOUNDARY = Pattern.compile("<(/?)DOC>", FLAGS);
  private static final Pattern NUMBER = Pattern.compile("<DOCNO>([^<]*+)</DOCNO>", FLAGS);
  private static final Pattern URL = Pattern.compile("<DOCHDR>\\s*+(https?://[^\\s<]++)", FLAGS);

  /** Comments, the elements that hold no text of the document, and all other tags. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "<!--.*?(?:-->|\\z)|<(DOCNO|DOCOLDNO|DOCHDR|script|style)(?:\\s[^<>]*+)?>.*?(?:</\\1\\s*+>|\\z)"
              + "|<[/!?]?[a-z][\\w:.-]*+(?:\\s[^<>]*+)?/?>",
          FLAGS);

  private static final Pattern ENTITY =
      Pattern.compile("&(?:[a-zA-Z]\\w{1,8}|#\\d{1,6}|#[xX]\\p{XDigit}{1,5});");

  /** The entities of TREC's own that stand between words. */
  private static final Map<String, String> OWN_ENTITIES =
      Map.of("&hyph;", "-", "&blank;", " ", "&apos;", "'");

  private final Lines lines;
  private final Origin origin;
  private final String idPrefix;
  private final DocumentSink sink;
  private final StringBuilder document = new StringBuilder();

  /** The line of the open {@code <DOC>}, or 0 between documents. */
  private long firstLine;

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
        append(line.substring(from, boundary.start()), lineFault);
        from = boundary.end();
        boolean opens = boundary.group(1).isEmpty();
        if (firstLine > 0) {
          finish(opens ? UnreadableException.brokenRecord("The <DOC> has no </DOC>.") : fault);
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
  }

  private void append(String text, @Nullable UnreadableException lineFault) {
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
    sink.record(origin, firstLine, id, textOf(markup).getBytes(UTF_8));
  }

  private String idOf(String markup) throws UnreadableException {
    Matcher number = NUMBER.matcher(markup);
    if (!number.find() || number.group(1).isBlank()) {
      throw UnreadableException.brokenRecord("The <DOC> has no <DOCNO>, which is its id.");
    }
    String id = idPrefix + number.group(1).strip();
    Ids.check(id);
    return id;
  }

  private static String textOf(String markup) {
    return ENTITY
        .matcher(MARKUP.matcher(markup).replaceAll(" ").strip())
        .replaceAll(
            entity ->
                Matcher.quoteReplacement(
                    OWN_ENTITIES.getOrDefault(
                        entity.group(), StringEscapeUtils.unescapeHtml4(entity.group()))));
  }
}
