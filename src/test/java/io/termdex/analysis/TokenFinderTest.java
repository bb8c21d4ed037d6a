package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TokenFinderTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            " ",
            " ",
            "\n",
            "\r\n",
            "\r",
            "|",
            "the",
            "l'été",
            "Straße",
            "C++",
            "a.b",
            "索引",
            "。",
            "도서",
            "\u0301",
            "\u001b[1 q",
            "😀",
            "x".repeat(100))
        .list()
        .ofMinSize(50)
        .ofMaxSize(300)
        .map(parts -> String.join("", parts));
  }

  @Property(tries = 150, seed = "1")
  void eachTokenIsWhereThePlainAnalyzerFindsItInTheWholeChunk(
      @ForAll("texts") String text, @ForAll AnalyzerName name) throws IOException {
    byte[] chunk = text.getBytes(UTF_8);
    for (int at = 0; at < chunk.length; at++) {
      chunk[at] = chunk[at] == '|' ? TokenScanner.VALUE_BREAK : chunk[at];
    }
    String shown = ValueBreaks.decode(chunk);
    Analysis analysis = new Analysis(name, Analysis.NEWEST_VERSION);
    TokenFinder finder = new TokenFinder(analysis);
    finder.enter(chunk);
    LineFinder lines = new LineFinder(analysis);
    lines.enter(chunk);

    for (Token token : analysis.tokens(chunk)) {
      String before = shown.substring(0, token.start());
      assertThat(finder.find(token.position()))
          .extracting(
              TokenFinder.Offsets::start, TokenFinder.Offsets::end, TokenFinder.Offsets::line)
          .containsExactly(
              before.getBytes(UTF_8).length,
              shown.substring(0, token.end()).getBytes(UTF_8).length,
              (before + "x").lines().count());
      lines.advance(token.position());
      assertThat(lines.line()).isEqualTo((before + "x").lines().count());
      int lineStart = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
      assertThat(lines.start()).isEqualTo(before.substring(0, lineStart).getBytes(UTF_8).length);
    }
  }
}
