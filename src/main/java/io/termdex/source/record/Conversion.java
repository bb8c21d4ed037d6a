package io.termdex.source.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;

/**
 * Prints a scalar of a data file as its table's type is printed. The file may have no word for that
 * type, or be from before the column was widened.
 */
@FunctionalInterface
public interface Conversion {
  Conversion NONE = (type, text, target) -> target.accept(type, text);

  void apply(Scalar type, ByteBuffer text, BiConsumer<Scalar, ByteBuffer> target);

  @SuppressWarnings("ReferenceEquality")
  default BiConsumer<Scalar, ByteBuffer> before(BiConsumer<Scalar, ByteBuffer> target) {
    return this == NONE ? target : (type, text) -> apply(type, text, target);
  }

  /** {@code tableType} is spelled as Iceberg does. */
  static Conversion to(String tableType, boolean isStoredAsFloat, boolean hasZone) {
    if (tableType.startsWith("decimal")) {
      return toDecimal(Integer.parseInt(tableType.replaceAll(".*,|\\D", "")));
    }
    if (tableType.startsWith("timestamp")) {
      return toTimestamp(
          tableType.endsWith("_ns") ? ChronoUnit.NANOS : ChronoUnit.MICROS,
          hasZone && !tableType.startsWith("timestamptz"));
    }
    return switch (tableType) {
      case "string" ->
          (type, text, target) -> target.accept(type == Scalar.BYTES ? Scalar.STRING : type, text);
      case "uuid" ->
          (type, text, target) -> {
            boolean isPacked = type == Scalar.BYTES && text.remaining() == ValueText.UUID_BYTES;
            target.accept(
                isPacked ? Scalar.PRINTED : type, isPacked ? ValueText.ofUuid(text) : text);
          };
      case "date" -> ofCount(days -> ValueText.of(LocalDate.ofEpochDay(days)));
      case "time" -> ofCount(micros -> ValueText.ofTimeOfDay(micros, ChronoUnit.MICROS));
      case "double" -> toDouble(isStoredAsFloat);
      default -> NONE;
    };
  }

  private static Conversion ofCount(LongFunction<ByteBuffer> print) {
    return (type, text, target) -> {
      if (type == Scalar.LITERAL) {
        target.accept(Scalar.PRINTED, print.apply(Long.parseLong(string(text))));
      } else {
        target.accept(type, text);
      }
    };
  }

  private static Conversion toDouble(boolean isStoredAsFloat) {
    return (type, text, target) -> {
      if (type != Scalar.LITERAL || (!isStoredAsFloat && lastIndexOf('.', text) >= 0)) {
        target.accept(type, text);
      } else {
        String number = string(text);
        double value = isStoredAsFloat ? Float.parseFloat(number) : Double.parseDouble(number);
        target.accept(type, ValueText.ofDouble(value));
      }
    };
  }

  private static Conversion toDecimal(int scale) {
    return (type, text, target) -> {
      int point = lastIndexOf('.', text);
      int stored = point < 0 ? 0 : text.limit() - point - 1;
      target.accept(
          type,
          type == Scalar.LITERAL && stored < scale
              ? ValueText.ofDecimal(new BigDecimal(string(text)).setScale(scale))
              : text);
    };
  }

  private static Conversion toTimestamp(ChronoUnit unit, boolean isLocal) {
    Scalar printed = Scalar.ofTime(isLocal);
    String end = isLocal ? "" : "Z";
    return (type, text, target) -> {
      if (type == Scalar.LITERAL) {
        Instant time = Instant.EPOCH.plus(Long.parseLong(string(text)), unit);
        target.accept(printed, ValueText.ofTime(time, isLocal));
      } else if (lastIndexOf(':', text) < 0) {
        target.accept(printed, ValueText.of(string(text) + "T00:00:00" + end));
      } else if ((text.get(text.limit() - 1) == 'Z') == isLocal) {
        target.accept(printed, ValueText.of(string(text).replace("Z", "") + end));
      } else {
        target.accept(printed, text);
      }
    };
  }

  private static int lastIndexOf(char wanted, ByteBuffer text) {
    for (int at = text.limit() - 1; at >= text.position(); at--) {
      if (text.get(at) == wanted) {
        return at;
      }
    }
    return -1;
  }

  private static String string(ByteBuffer text) {
    return UTF_8.decode(text.duplicate()).toString();
  }
}
