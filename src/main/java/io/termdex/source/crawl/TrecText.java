package io.termdex.source.crawl;

import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Takes the markup out of a TREC document. */
final class TrecText {
  private static final String COMMENT = "<!--";

  /** A comment's start, either end of a CDATA section, or a tag with its name. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?i)<!--|<!\\[CDATA\\[|]]>|<(?:[/!?][a-z][\\w:.-]*+|([a-z][\\w:.-]*+))(?:\\s[^<>]*+)?/?>");

  /** What ends each of the parts that hold no text of the document. */
  private static final Map<String, Pattern> ENDS =
      Map.of(
          COMMENT,
          Pattern.compile("--!?>"),
          "docno",
          endTag("docno"),
          "docoldno",
          endTag("docoldno"),
          "dochdr",
          endTag("dochdr"),
          "script",
          endTag("script"),
          "style",
          endTag("style"));

  private static final Pattern ENTITY =
      Pattern.compile("&(?:[a-zA-Z]\\w{1,8};|#0*(\\d{1,7})(?!\\d);?|#[xX]0*(\\p{XDigit}{1,6});?)");

  /** Entities that TREC's collections use and HTML 4 lacks. */
  private static final Map<String, String> OWN_ENTITIES =
      Map.of("&hyph;", "-", "&blank;", " ", "&apos;", "'");

  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private TrecText() {}

  private static Pattern endTag(String name) {
    return Pattern.compile("(?i)</" + name + "(?:\\s[^<>]*+)?>");
  }

  /**
   * Returns the document's text. A comment or script that is never closed counts as text, since
   * there is no telling where it should end.
   */
  static String of(String markup) {
    var text = new StringBuilder();
    // Looking for a missing end again and again would take quadratic time.
    Set<String> endless = new HashSet<>();
    Matcher tag = MARKUP.matcher(markup);
    int from = 0;
    while (tag.find(from)) {
      text.append(markup, from, tag.start()).append(' ');
      from = tag.end();
      String part = hiddenPartOpenedBy(tag);
      Pattern ending = part == null || endless.contains(part) ? null : ENDS.get(part);
      if (ending != null) {
        Matcher end = ending.matcher(markup);
        // The dashes that start a comment can also end it: <!-->.
        if (end.find(COMMENT.equals(part) ? from - 2 : from)) {
          from = end.end();
        } else {
          endless.add(part);
        }
      }
    }
    text.append(markup, from, markup.length());
    return ENTITY
        .matcher(text.toString().strip())
        .replaceAll(entity -> Matcher.quoteReplacement(meaningOf(entity)));
  }

  private static @Nullable String hiddenPartOpenedBy(MatchResult tag) {
    if (tag.group(1) == null) {
      return tag.group().equals(COMMENT) ? COMMENT : null;
    }
    return tag.group().endsWith("/>") ? null : tag.group(1).toLowerCase(Locale.ROOT);
  }

  private static String meaningOf(MatchResult entity) {
    if (entity.group(1) != null) {
      return character(Integer.parseInt(entity.group(1)));
    }
    return entity.group(2) != null
        ? character(Integer.parseInt(entity.group(2), 16))
        : OWN_ENTITIES.getOrDefault(
            entity.group(), StringEscapeUtils.unescapeHtml4(entity.group()));
  }

  /** As in HTML, the numbers from 128 to 159 are those of Windows. */
  private static String character(int number) {
    if (number >= 0x80 && number <= 0x9f) {
      return new String(new byte[] {(byte) number}, WINDOWS);
    }
    boolean exists =
        number > 0
            && Character.isValidCodePoint(number)
            && Character.getType(number) != Character.SURROGATE;
    return exists ? Character.toString(number) : "\uFFFD";
  }
}
