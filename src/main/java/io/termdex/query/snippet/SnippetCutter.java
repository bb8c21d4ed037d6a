package io.termdex.query.snippet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.query.postings.Span;
import io.termdex.query.view.Address;
import io.termdex.query.view.View;
import io.termdex.segment.text.StoredText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts snippets out of documents' stored text. For one thread. */
public final class SnippetCutter {
  private static final int CONTEXT_CHARACTERS = 80;
  private static final int MATCH_CHARACTERS = 400;
  private static final int MOST_BYTES_PER_CHARACTER = 4;
  private static final Pattern CUT_FIRST_WORD = Pattern.compile("^(\\S{0,20}\\s|\\p{Cs})");
  private static final Pattern CUT_LAST_WORD = Pattern.compile("(\\s\\S{0,20}|\\p{Cs})\\z");

  private final MatchLocator locator;

  public SnippetCutter(View view) {
    locator = new MatchLocator(view);
  }

  /** Cuts the snippets of many documents, which is quickest if the map is in index order. */
  public Map<Address, List<Snippet>> cut(Map<Address, List<Span>> matches) throws IOException {
    Map<Address, List<Snippet>> snippets = new HashMap<>();
    for (Map.Entry<Address, List<Span>> each : matches.entrySet()) {
      snippets.put(each.getKey(), cut(each.getKey(), each.getValue()));
    }
    return snippets;
  }

  /** Returns one snippet for each match. */
  public List<Snippet> cut(Address document, List<Span> matches) throws IOException {
    List<Snippet> snippets = new ArrayList<>();
    for (Span match : matches) {
      MatchLocator.Location place = locator.locate(document, match);
      String before = before(place.text(), place.start(), CONTEXT_CHARACTERS);
      String after = after(place.text(), place.end(), CONTEXT_CHARACTERS);
      snippets.add(
          new Snippet(
              before,
              matched(place),
              after,
              place.line(),
              isShorter(before, place.start()),
              isShorter(after, place.text().length() - place.end())));
    }
    return snippets;
  }

  /** A phrase with slop can match words that are far apart, so a long match loses its middle. */
  private static String matched(MatchLocator.Location place) throws IOException {
    StoredText text = place.text();
    String start =
        text.read(place.start(), Math.min(place.end(), place.start() + bytesFor(MATCH_CHARACTERS)));
    return start.length() <= MATCH_CHARACTERS
        ? start
        : after(text, place.start(), MATCH_CHARACTERS / 2)
            + " … "
            + before(text, place.end(), MATCH_CHARACTERS / 2);
  }

  private static String before(StoredText text, long offset, int most) throws IOException {
    String found = text.read(offset - bytesFor(most), offset);
    return found.length() <= most
        ? found
        : CUT_FIRST_WORD.matcher(found.substring(found.length() - most - 1)).replaceFirst("");
  }

  private static String after(StoredText text, long offset, int most) throws IOException {
    String found = text.read(offset, offset + bytesFor(most));
    return found.length() <= most
        ? found
        : CUT_LAST_WORD.matcher(found.substring(0, most + 1)).replaceFirst("");
  }

  private static @Nullable Boolean isShorter(String shown, long bytes) {
    return shown.getBytes(UTF_8).length < bytes ? true : null;
  }

  /** Enough to tell whether the text goes on past this many characters. */
  private static int bytesFor(int characters) {
    return MOST_BYTES_PER_CHARACTER * (characters + 1);
  }
}
