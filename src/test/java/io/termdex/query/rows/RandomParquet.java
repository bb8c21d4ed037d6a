package io.termdex.query.rows;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;

/** Makes random columns of Parquet, and for each value the JSON that it stands for. */
final class RandomParquet {
  /**
   * @param declaration in Parquet's syntax, with a place for the name
   * @param filler adds a value to a group's field, and returns it as JSON
   */
  record Type(String declaration, BiFunction<Group, String, String> filler) {
    String declare(String repetition, String name) {
      return repetition + " " + declaration.replace("@", name);
    }
  }

  private final Random random;
  private final RandomJson json;

  RandomParquet(long seed) {
    random = new Random(seed);
    json = new RandomJson(seed);
  }

  /** The declaration is that of the fields alone, and the filler takes the group itself. */
  Type fields(int count, int depth) {
    StringBuilder declaration = new StringBuilder();
    List<Function<Group, String>> members = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String name = "f" + i;
      Type type = type(depth);
      boolean isRepeated = random.nextInt(5) == 0;
      declaration.append(type.declare(isRepeated ? "repeated" : "optional", name));
      members.add(
          group ->
              "\"%s\":%s"
                  .formatted(
                      name,
                      isRepeated
                          ? several("[", "]", item -> type.filler.apply(group, name))
                          : orNull(type, group, name)));
    }
    return new Type(
        declaration.toString(),
        (group, unused) ->
            members.stream().map(member -> member.apply(group)).collect(Collectors.joining(",")));
  }

  private Type type(int depth) {
    return switch (random.nextInt(depth < 3 ? 12 : 7)) {
      case 0 ->
          new Type(
              "binary @ (STRING);",
              (group, name) -> {
                String value = json.string();
                group.add(name, value);
                return RandomJson.quoted(value);
              });
      case 1 -> ofLongs("", value -> "" + value);
      case 2 -> ofLongs("(DECIMAL(18,2))", value -> BigDecimal.valueOf(value, 2).toPlainString());
      case 3 ->
          ofLongs(
              "(TIMESTAMP(MICROS,true))",
              value -> "\"" + Instant.EPOCH.plus(value, ChronoUnit.MICROS) + "\"");
      case 4 ->
          new Type(
              "boolean @;",
              (group, name) -> {
                boolean value = random.nextBoolean();
                group.add(name, value);
                return "" + value;
              });
      case 5 ->
          new Type(
              "double @;",
              (group, name) -> {
                double value = random.nextInt(8) == 0 ? Double.NaN : random.nextInt(999) / -8.0;
                group.add(name, value);
                return Double.isNaN(value) ? "\"NaN\"" : "" + value;
              });
      case 6 ->
          new Type(
              "binary @;",
              (group, name) -> {
                byte[] value = {0, (byte) random.nextInt(), (byte) random.nextInt()};
                group.add(name, Binary.fromConstantByteArray(value));
                return "\"" + Base64.getEncoder().encodeToString(value) + "\"";
              });
      case 7, 8 -> list(type(depth + 1));
      case 9 -> map(type(depth + 1));
      default -> struct(fields(1 + random.nextInt(3), depth + 1));
    };
  }

  private Type ofLongs(String meaning, LongFunction<String> spelling) {
    return new Type(
        "int64 @ " + meaning + ";",
        (group, name) -> {
          long value = random.nextLong() >> random.nextInt(4, 64);
          group.add(name, value);
          return spelling.apply(value);
        });
  }

  private static Type struct(Type fields) {
    return new Type(
        "group @ {" + fields.declaration + "}",
        (group, name) -> "{" + fields.filler.apply(group.addGroup(name), name) + "}");
  }

  private Type list(Type element) {
    return new Type(
        "group @ (LIST) { repeated group list {" + element.declare("optional", "element") + "}}",
        (group, name) -> {
          Group list = group.addGroup(name);
          return several("[", "]", item -> orNull(element, list.addGroup("list"), "element"));
        });
  }

  private Type map(Type value) {
    return new Type(
        "group @ (MAP) { repeated group key_value { required int32 key; %s }}"
            .formatted(value.declare("optional", "value")),
        (group, name) -> {
          Group map = group.addGroup(name);
          return several(
              "{",
              "}",
              key ->
                  "\"%d\":%s"
                      .formatted(
                          key,
                          orNull(value, map.addGroup("key_value").append("key", key), "value")));
        });
  }

  private String orNull(Type type, Group group, String name) {
    return random.nextInt(4) == 0 ? "null" : type.filler.apply(group, name);
  }

  private String several(String open, String close, IntFunction<String> item) {
    return IntStream.range(0, random.nextInt(3))
        .mapToObj(item)
        .collect(Collectors.joining(",", open, close));
  }
}
