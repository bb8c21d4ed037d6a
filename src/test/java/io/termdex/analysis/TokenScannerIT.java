package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Holds each scanner to its plain analyzer. */
class TokenScannerIT {
  private static final List<Analysis> ALL =
      Stream.concat(
              Stream.of(AnalyzerName.STANDARD, AnalyzerName.WHITESPACE, AnalyzerName.ENGLISH)
                  .flatMap(name -> Stream.of(new Analysis(name, 1), new Analysis(name, 2))),
              Stream.of(AnalyzerName.FOLDING, AnalyzerName.FRENCH, AnalyzerName.PERSIAN)
                  .map(name -> new Analysis(name, 2)))
          .toList();

  /** Stands for a break between values in the texts here. */
  private static final char BREAK = '\u0002';

  @Provide
  Arbitrary<Analysis> analyses() {
    return Arbitraries.of(ALL);
  }

  @Property(tries = 1500, seed = "1")
  void shortTexts(@ForAll("analyses") Analysis analysis, @ForAll long seed) throws IOException {
    Random random = new Random(seed);
    check(
        analysis,
        RandomText.of(random, random.nextInt(40)).replace('@', BREAK),
        random.nextBoolean());
  }

  @Property(tries = 45, seed = "2", shrinking = ShrinkingMode.OFF)
  void textsOfManyChunks(@ForAll("analyses") Analysis analysis, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    check(analysis, RandomText.of(random, 25_000).replace('@', BREAK), random.nextBoolean());
  }

  @Example
  void everyAsciiCharacterInEveryPlaceOfAWord() throws IOException {
    StringBuilder text = new StringBuilder();
    for (char character = 0; character < 128; character++) {
      for (int before = 0; before < 9; before++) {
        text.append("Q".repeat(before))
            .append(character)
            .append("中")
            .append(character)
            .append("国 ");
      }
    }
    for (Analysis analysis : ALL) {
      check(analysis, text.toString(), true);
    }
  }

  /** All that ASCII's rules for words and joiners depend on, in more tokens than a batch holds. */
  @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
  void shortWordsWithAnyPunctuation(@ForAll("analyses") Analysis analysis, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    String usual = "aaBs17 ._':,;+#";
    StringBuilder text = new StringBuilder();
    while (text.length() < 12 * TokenBatch.CAPACITY) {
      int dice = random.nextInt(400);
      if (dice == 0) {
        text.append(RandomText.of(random, 2));
      } else {
        text.append(dice < 60 ? (char) random.nextInt(128) : usual.charAt(dice % usual.length()));
      }
    }
    check(analysis, text.toString(), random.nextBoolean());
  }

  @Example
  void aSeparatorAtAnyPlaceNearTheEndOfABatch() throws IOException {
    for (int before = TokenBatch.CAPACITY - 4; before <= TokenBatch.CAPACITY + 1; before++) {
      check(Analysis.STANDARD, "a.".repeat(before) + "c++b----É->d#", false);
    }
    check(Analysis.STANDARD, ("É".repeat(120) + "-".repeat(200)).repeat(100), false);
  }

  @Example
  void everyCharacterAmongOthers() throws IOException {
    Random random = new Random(4);
    StringBuilder text = new StringBuilder();
    for (int character = 0x80; character <= 0x10400; character++) {
      if (Character.getType(character) != Character.SURROGATE) {
        text.append("中aé，가i ".charAt(random.nextInt(7))).appendCodePoint(character);
      }
    }
    for (Analysis analysis : ALL) {
      if (analysis.name() != AnalyzerName.WHITESPACE && !analysis.stems()) {
        check(analysis, text.toString(), true);
      }
    }
  }

  @Example
  void terminalCodesOfEveryLength() throws IOException {
    for (int parameters = 55; parameters < 62; parameters++) {
      for (int signs = 0; signs < 6; signs++) {
        String code = "\033[" + "1".repeat(parameters) + "!".repeat(signs);
        check(Analysis.STANDARD, "a" + code + "m" + code + "mb\033" + code, false);
      }
    }
  }

  @Example
  void everyIdeographAndItsNeighbours() throws IOException {
    StringBuilder text = new StringBuilder();
    IntStream.range(0x4D00, 0xA100).forEach(text::appendCodePoint);
    check(Analysis.STANDARD, text.toString(), true);
  }

  @Example
  void aGapSurvivesACutAtAnyPlace() throws IOException {
    for (int before = TokenScanner.CHUNK_BYTES - 16; before < TokenScanner.CHUNK_BYTES; before++) {
      check(Analysis.STANDARD, " ".repeat(before) + "其中，国家\r\n人", true);
      check(Analysis.STANDARD, " ".repeat(before) + "c++ a->b ER\033[1;31mROR", true);
    }
    check(Analysis.STANDARD, "中," + " ".repeat(100_000) + "国", true);
  }

  private static void check(Analysis analysis, String text, boolean streamed) throws IOException {
    List<String> scanned = new ArrayList<>();
    List<String> byChunk = new ArrayList<>();
    StringBuilder joined = new StringBuilder();
    List<String> separators = new ArrayList<>();
    SingleTokens single =
        new SingleTokens(
            new TokenScanner.TokenSink() {
              @Override
              public void token(byte[] bytes, int offset, int length, int position) {
                scanned.add(describe(bytes, offset, length, position));
              }

              @Override
              public void separator(byte[] bytes, int offset, int length, int position) {
                separators.add(describe(bytes, offset, length, position));
              }
            });
    TokenScanner scanner =
        analysis.batchScanner(
            batch -> {
              checkContract(batch);
              single.tokens(batch);
            });
    TokenScanner.ChunkSink chunks =
        (bytes, from, to, firstPosition) -> {
          byte[] chunk = Arrays.copyOfRange(bytes, from, to);
          joined.append(ValueBreaks.decode(chunk));
          byChunk.addAll(indexed(analysis.tokens(chunk), firstPosition));
        };
    byte[] utf8 = text.getBytes(UTF_8);
    for (int at = 0; at < utf8.length; at++) {
      utf8[at] = utf8[at] == BREAK ? TokenScanner.VALUE_BREAK : utf8[at];
    }
    String shown = text.replace(BREAK, '\n');
    List<Token> plain = analysis.version() == 1 ? analysis.tokens(shown) : analysis.tokens(utf8);
    if (streamed) {
      scanner.scan(new ByteArrayInputStream(utf8), chunks);
    } else {
      scanner.scan(utf8, 0, utf8.length, chunks);
    }

    assertSame(scanned, indexed(plain, 0));
    assertSame(separators, separatorsOf(plain));
    assertSame(byChunk, scanned);
    assertThat(joined.toString().equals(shown)).as("the chunks are the text").isTrue();
    assertThat(scanner.tokenCount()).isEqualTo(scanned.size());
    assertThat(scanner.longTokenCount()).isEqualTo(plain.size() - scanned.size());
  }

  /** A batch is in order, and spells out no joiner that has a code. */
  private static void checkContract(TokenBatch batch) {
    assertThat(batch.size).isBetween(1, TokenBatch.CAPACITY);
    assertThat(Arrays.copyOf(batch.positions, batch.size)).isSorted();
    for (int index = 0; index < batch.size; index++) {
      if (batch.joiners[index] == TokenBatch.SEPARATOR) {
        int start = batch.starts[index];
        assertThat(Joiners.code(batch.bytes, start, batch.ends[index] - start))
            .isEqualTo(Joiners.NONE);
      }
    }
  }

  private static List<String> indexed(List<Token> tokens, int firstPosition) {
    return tokens.stream()
        .filter(token -> !token.isTooLong())
        .map(token -> (firstPosition + token.position()) + ":" + token.term())
        .toList();
  }

  /** Shows the first difference, rather than two lists of thousands. */
  private static void assertSame(List<String> actual, List<String> expected) {
    for (int index = 0; index < Math.min(actual.size(), expected.size()); index++) {
      if (!actual.get(index).equals(expected.get(index))) {
        assertThat(actual.get(index)).isEqualTo(expected.get(index));
      }
    }
    assertThat(actual.size()).isEqualTo(expected.size());
  }

  private static String describe(byte[] bytes, int offset, int length, int position) {
    assertThat(offset + length + TokenScanner.PADDING).isLessThanOrEqualTo(bytes.length);
    return position + ":" + new String(bytes, offset, length, UTF_8);
  }

  private static List<String> separatorsOf(List<Token> tokens) {
    List<String> separators = new ArrayList<>();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (!token.isTooLong() && !token.joiner().isEmpty() && !tokens.get(index - 1).isTooLong()) {
        separators.add(token.position() + ":" + token.joiner());
      }
      if (!token.isTooLong() && !token.suffix().isEmpty()) {
        separators.add(token.position() + ":" + Token.suffixTerm(token.suffix()));
      }
    }
    return separators;
  }
}
