package io.termdex.source.extract.tika;

import java.io.IOException;
import java.io.Writer;
import java.util.Set;
import org.jsoup.nodes.Entities;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Writes the text of SAX events. Every element but HTML's inline ones separates words, so that the
 * cells of a table stay apart and a bold first letter stays with its word.
 */
final class PlainText extends DefaultHandler {
  private static final Set<String> INLINE =
      Set.of(
          "a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "i",
          "ins", "kbd", "mark", "nobr", "s", "samp", "small", "span", "strike", "strong", "sub",
          "sup", "tt", "u", "var", "wbr", "acronym", "data", "time", "ruby", "rb");

  /** The last three hold the readings of ruby, which would stand in the middle of their word. */
  private static final Set<String> HIDDEN = Set.of("head", "script", "style", "rt", "rp", "rtc");

  private final Writer output;
  private final boolean html;
  private final long maxCharacters;
  private long written;
  private int hiddenDepth;
  private boolean atLineStart = true;
  private boolean atSuperscriptStart;
  private boolean inMark;
  private @Nullable IOException outputFailure;

  PlainText(Writer output, boolean html, long maxCharacters) {
    this.output = output;
    this.html = html;
    this.maxCharacters = maxCharacters;
  }

  @Override
  public void startElement(String uri, String name, String qualifiedName, Attributes attributes)
      throws SAXException {
    if (atSuperscriptStart && name.equals("a")) {
      startMark();
    }
    atSuperscriptStart |= html && name.equals("sup");
    boundary(name, 1);
  }

  @Override
  public void endElement(String uri, String name, String qualifiedName) throws SAXException {
    if (name.equals("sup")) {
      atSuperscriptStart = false;
      if (inMark) {
        inMark = false;
        write(" ");
      }
    }
    boundary(name, -1);
  }

  /**
   * Sets a superscript apart as a word of its own. That is for a footnote's mark, which is a link
   * or starts with no letter, and not for the "st" of "1st".
   */
  private void startMark() throws SAXException {
    atSuperscriptStart = false;
    inMark = true;
    write(" ");
  }

  private void boundary(String element, int step) throws SAXException {
    if (html && HIDDEN.contains(element)) {
      hiddenDepth += step;
    } else if (!atLineStart && !(html && INLINE.contains(element))) {
      write("\n");
    }
  }

  @Override
  public void ignorableWhitespace(char[] characters, int start, int length) throws SAXException {
    characters(characters, start, length);
  }

  /**
   * External DTDs are never fetched. The common ones define HTML's entities, so those are resolved
   * here.
   */
  @Override
  public void skippedEntity(String name) throws SAXException {
    write(Entities.isNamedEntity(name) ? Entities.getByName(name) : " ");
  }

  private void write(String text) throws SAXException {
    characters(text.toCharArray(), 0, text.length());
  }

  @Override
  public void characters(char[] characters, int start, int length) throws SAXException {
    if (atSuperscriptStart && length > 0) {
      atSuperscriptStart = false;
      if (!Character.isLetter(characters[start])) {
        startMark();
      }
    }
    int end = start + length;
    int from = start;
    while (atLineStart && from < end && Character.isWhitespace(characters[from])) {
      from++;
    }
    if (hiddenDepth > 0 || from == end) {
      return;
    }
    written += end - from;
    if (isTooLong()) {
      throw new SAXException("Too much text");
    }
    try {
      output.write(characters, from, end - from);
      atLineStart = characters[end - 1] == '\n';
    } catch (IOException e) {
      outputFailure = e;
      throw new SAXException(e);
    }
  }

  boolean isEmpty() {
    return written == 0;
  }

  boolean isTooLong() {
    return written > maxCharacters;
  }

  /** Throws any failure to write the text, which the parser may have wrapped or swallowed. */
  void rethrowOutputFailure() throws IOException {
    if (outputFailure != null) {
      throw outputFailure;
    }
  }
}
