package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Holds each scanner to its plain analyzer. */
class TokenScannerTest {
  @Property(tries = 1500, seed = "1")
  void shortTexts(@ForAll Analysis analysis, @ForAll long seed) throws IOException {
    Random random = new Random(seed);
    check(analysis, RandomText.of(random, random.nextInt(40)), random.nextBoolean());
  }

  @Property(tries = 45, seed = "2", shrinking = ShrinkingMode.OFF)
  void textsOfManyChunks(@ForAll Analysis analysis, @ForAll long seed) throws IOException {
    Random random = new Random(seed);
    check(analysis, RandomText.of(random, 25_000), random.nextBoolean());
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
    for (Analysis analysis : Analysis.values()) {
      check(analysis, text.toString(), true);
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
    }
    check(Analysis.STANDARD, "中," + " ".repeat(100_000) + "国", true);
  }

  private static void check(Analysis analysis, String text, boolean streamed) throws IOException {
    List<String> scanned = new ArrayList<>();
    List<String> byChunk = new ArrayList<>();
    StringBuilder joined = new StringBuilder();
    TokenScanner scanner =
        analysis.scanner(
            (bytes, offset, length, position) -> {
              assertThat(offset + length + TokenScanner.PADDING).isLessThanOrEqualTo(bytes.length);
              scanned.add(position + ":" + new String(bytes, offset, length, UTF_8));
            });
    TokenScanner.ChunkSink chunks =
        (bytes, from, to, firstPosition) -> {
          String chunk = new String(bytes, from, to - from, UTF_8);
          joined.append(chunk);
          byChunk.addAll(indexed(analysis.tokens(chunk), firstPosition));
        };
    byte[] utf8 = text.getBytes(UTF_8);
    if (streamed) {
      scanner.scan(new ByteArrayInputStream(utf8), chunks);
    } else {
      scanner.scan(utf8, 0, utf8.length, chunks);
    }

    List<Token> plain = analysis.tokens(text);
    assertSame(scanned, indexed(plain, 0));
    assertSame(byChunk, scanned);
    assertThat(joined.toString().equals(text)).as("the chunks are the text").isTrue();
    assertThat(scanner.tokenCount()).isEqualTo(scanned.size());
    assertThat(scanner.longTokenCount()).isEqualTo(plain.size() - scanned.size());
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
}
