package io.termdex.source.extract.tika;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.sax.ContentHandlerDecorator;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Rejoins the words that a PDF breaks at the end of a line. A PDF does not say whether such a
 * hyphen belongs to the word, so that is judged from the word's shape and from the text up to the
 * page's end.
 */
final class LineEndHyphens extends ContentHandlerDecorator {
  private static final String WORD_START = "(?<![\\p{L}\\p{M}\\p{N}-])";
  private static final String WORD = "[\\p{L}\\p{M}\\p{N}][\\p{L}\\p{M}\\p{N}-]{0,60}";
  private static final Pattern BROKEN =
      Pattern.compile(
          WORD_START
              + "("
              + WORD
              + ")([-\u2010\u00AD]) *\\R\\s*(?!(?:and|und|oder)\\b)(?=("
              + WORD
              + "))");
  private static final Pattern COMPOUND = Pattern.compile(WORD_START + "\\p{L}++-\\p{L}++");

  /** Typesetters leave at least two letters on each line, and do not break a compound again. */
  private static final Pattern SYLLABLES =
      Pattern.compile("(?!(?i:self|well)-)\\p{L}[\\p{Ll}\\p{M}]+-[\\p{Ll}\\p{M}]{2,}");

  private static final int MAX_COMPOUNDS = 100_000;

  private final Metadata metadata;
  private final StringBuilder page = new StringBuilder();
  private final Set<String> compounds = new HashSet<>();

  LineEndHyphens(ContentHandler handler, Metadata metadata) {
    super(handler);
    this.metadata = metadata;
  }

  private boolean isPdf() {
    return Headings.typeOf(metadata).equals("application/pdf");
  }

  @Override
  public void startElement(String uri, String name, String qualifiedName, Attributes attributes)
      throws SAXException {
    if (passes(name)) {
      super.startElement(uri, name, qualifiedName, attributes);
    }
  }

  @Override
  public void endElement(String uri, String name, String qualifiedName) throws SAXException {
    if (passes(name)) {
      super.endElement(uri, name, qualifiedName);
    }
  }

  /**
   * Returns whether to pass an element on, after writing the text gathered before it. PDFBox only
   * guesses at paragraphs, so their tags become line endings instead.
   */
  private boolean passes(String element) throws SAXException {
    if (element.equals("p") && isPdf()) {
      page.append('\n');
      return false;
    }
    if (!page.isEmpty()) {
      COMPOUND
          .matcher(page)
          .results()
          .limit(MAX_COMPOUNDS - compounds.size())
          .forEach(compound -> compounds.add(compound.group().toLowerCase(Locale.ROOT)));
      String text = BROKEN.matcher(page).replaceAll(this::firstHalf).replaceAll("\n{2,}", "\n");
      page.setLength(0);
      super.characters(text.toCharArray(), 0, text.length());
    }
    return true;
  }

  private String firstHalf(MatchResult broken) {
    String word = broken.group(1) + "-" + broken.group(3);
    boolean hyphenWasAdded =
        broken.group(2).equals("\u00AD")
            || (SYLLABLES.matcher(word).matches()
                && !compounds.contains(word.toLowerCase(Locale.ROOT)));
    return hyphenWasAdded ? broken.group(1) : broken.group(1) + "-";
  }

  @Override
  public void characters(char[] characters, int start, int length) throws SAXException {
    if (isPdf()) {
      page.append(characters, start, length);
    } else {
      super.characters(characters, start, length);
    }
  }

  @Override
  public void ignorableWhitespace(char[] characters, int start, int length) throws SAXException {
    characters(characters, start, length);
  }
}
