package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/**
 * How an index turns text into terms: an analyzer, at the version that the index was created with.
 *
 * <p>Version 2 keeps the values of a record apart, and passes over terminal colour codes except
 * under {@code whitespace}. Under {@code standard} it also indexes punctuation, and has the rules
 * that {@link Folding} and {@link CharacterKind} mark as version 2.
 */
public record Analysis(AnalyzerName name, int version) {
  public static final int NEWEST_VERSION = 2;
  public static final Analysis STANDARD = new Analysis(AnalyzerName.STANDARD, NEWEST_VERSION);
  public static final Analysis WHITESPACE = new Analysis(AnalyzerName.WHITESPACE, NEWEST_VERSION);
  public static final Analysis ENGLISH = new Analysis(AnalyzerName.ENGLISH, NEWEST_VERSION);

  /** A new scanner that hands over one token at a time, for one thread. */
  public TokenScanner scanner(TokenScanner.TokenSink sink) {
    return batchScanner(new SingleTokens(sink));
  }

  /** A new scanner, for one thread. */
  public TokenScanner batchScanner(TokenScanner.BatchSink sink) {
    return switch (name) {
      case STANDARD, FOLDING -> new StandardScanner(this, sink);
      case WHITESPACE -> new WhitespaceScanner(this, sink);
      default -> new LanguageScanner(this, sink);
    };
  }

  /**
   * The tokens of a short text, such as a query. Unlike a scanner, this also gives those too long
   * to be indexed.
   */
  public List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    split(text, tokens::add);
    return tokens;
  }

  /**
   * The tokens of one stored chunk. Their offsets are those in {@link ValueBreaks#decode its text}.
   */
  public List<Token> tokens(byte[] chunk) {
    List<Token> tokens = new ArrayList<>();
    for (int from = 0, to, characters = 0, positions = 0; from <= chunk.length; from = to + 1) {
      to = Bytes.indexOf(chunk, from, chunk.length, TokenScanner.VALUE_BREAK);
      String value = new String(chunk, from, to - from, UTF_8);
      int firstPosition = positions;
      int offset = characters;
      positions +=
          ValueBreaks.POSITIONS
              + split(
                  value,
                  token ->
                      tokens.add(
                          token.at(
                              firstPosition + token.position(),
                              offset + token.start(),
                              offset + token.end())));
      characters += value.length() + 1;
    }
    return tokens;
  }

  /** Whether the index knows the punctuation between tokens. */
  public boolean indexesSeparators() {
    return (name == AnalyzerName.STANDARD || name == AnalyzerName.FOLDING) && isPastVersion1();
  }

  /** Whether terms are stems. Analyzing a stem again may give another term, or none. */
  public boolean stems() {
    return switch (name) {
      case STANDARD, WHITESPACE, FOLDING -> false;
      default -> true;
    };
  }

  public boolean isPastVersion1() {
    return version > 1;
  }

  boolean dropsTerminalCodes() {
    return name != AnalyzerName.WHITESPACE && isPastVersion1();
  }

  /** Returns how many positions the text takes. */
  @CanIgnoreReturnValue
  private int split(String text, Consumer<Token> tokens) {
    if (!dropsTerminalCodes() || text.indexOf(TerminalCodes.ESCAPE) < 0) {
      return splitAsItIs(text, tokens);
    }
    TerminalCodes.Stripped stripped = TerminalCodes.strip(text);
    return splitAsItIs(stripped.text(), token -> tokens.accept(stripped.inOriginal(token)));
  }

  private int splitAsItIs(String text, Consumer<Token> tokens) {
    return switch (name) {
      case STANDARD, FOLDING -> new StandardSplitter(this, tokens).split(text);
      case WHITESPACE -> split(WhitespaceScanner.PLAIN_TWIN, text, tokens);
      default -> split(Language.of(name), text, tokens);
    };
  }

  private static int split(Analyzer analyzer, String text, Consumer<Token> tokens) {
    try (TokenStream stream = analyzer.tokenStream("", text)) {
      var term = stream.addAttribute(CharTermAttribute.class);
      var increment = stream.addAttribute(PositionIncrementAttribute.class);
      var offsets = stream.addAttribute(OffsetAttribute.class);
      stream.reset();
      int position = -1;
      while (stream.incrementToken()) {
        position += increment.getPositionIncrement();
        tokens.accept(
            new Token(
                term.toString(), position, offsets.startOffset(), offsets.endOffset(), "", ""));
      }
      stream.end();
      return position + 1 + increment.getPositionIncrement();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
