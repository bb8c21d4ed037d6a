package io.termdex.query.rows;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Makes records that are hard to give back, spelled as {@code /rows} spells them. */
public final class RandomJson {
  private static final List<String> KEYS =
      List.of(
          "a",
          "b",
          "A",
          "a.b",
          "a.",
          "",
          " ",
          "é",
          "1:2",
          "q\"",
          "\0",
          "\0marks",
          "file.name",
          "k".repeat(130),
          "n".repeat(300));
  private static final List<String> STRINGS =
      List.of(
          "",
          "1",
          "1.50",
          "true",
          "null",
          " x ",
          "東京 😀",
          "two\nlines\r\t",
          "\"\\/",
          "\0\7",
          "=1+1",
          "2026-12-02 09:00:00.50",
          "10.0.0.1",
          "a sentence that is longer than a short value, by far");
  private static final List<String> LITERALS =
      List.of(
          "null",
          "true",
          "false",
          "0",
          "-0",
          "1",
          "1.0",
          "1.50",
          "-7E+2",
          "3.2e-120",
          "123456789012345678901234567890.5",
          "9223372036854775808");

  private final Random random;

  public RandomJson(long seed) {
    random = new Random(seed);
  }

  /** An object's members, without its braces. */
  public List<String> members(int depth) {
    return Stream.generate(() -> quoted(pick(KEYS)) + ":" + value(depth))
        .limit(random.nextInt(5))
        .toList();
  }

  String string() {
    return pick(STRINGS);
  }

  static String quoted(String text) {
    return JsonMapper.shared().writeValueAsString(text);
  }

  private String value(int depth) {
    return switch (random.nextInt(depth < 4 ? 6 : 4)) {
      case 0, 1 -> quoted(string());
      case 2, 3 -> pick(LITERALS);
      case 4 -> "{" + String.join(",", members(depth + 1)) + "}";
      default ->
          Stream.generate(() -> value(depth + 1))
              .limit(random.nextInt(4))
              .collect(Collectors.joining(",", "[", "]"));
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
