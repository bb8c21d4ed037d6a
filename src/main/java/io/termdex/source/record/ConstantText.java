package io.termdex.source.record;

import io.termdex.source.document.Constant;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;

/** Prints a value of a table's metadata as the same value is printed from a file. */
final class ConstantText {
  private ConstantText() {}

  /** Prints it once, for all the rows that it is then added to. */
  static Consumer<Values> of(Constant constant, String tableType, boolean hasZone) {
    if (constant.type() == Constant.Type.NULL) {
      return Values::addNull;
    }
    List<Consumer<Values>> converted = new ArrayList<>();
    Conversion.to(tableType, constant.type() == Constant.Type.FLOAT, hasZone)
        .apply(
            scalarOf(constant.type(), hasZone),
            print(constant, hasZone),
            (type, text) -> converted.add(values -> values.add(type, text)));
    return converted.get(0);
  }

  private static Scalar scalarOf(Constant.Type type, boolean hasZone) {
    return switch (type) {
      case STRING -> Scalar.STRING;
      case NULL, BOOLEAN, INT, LONG, FLOAT, DOUBLE, DECIMAL -> Scalar.LITERAL;
      case DATE, TIME, INSTANT, UUID -> Scalar.PRINTED;
      case LOCAL_TIMESTAMP -> Scalar.ofTime(hasZone);
      case BYTES -> Scalar.BYTES;
    };
  }

  private static ByteBuffer print(Constant constant, boolean hasZone) {
    String text = constant.text();
    return switch (constant.type()) {
      case NULL, STRING, BOOLEAN, INT, LONG, DATE, UUID -> ValueText.of(text);
      case FLOAT -> ValueText.ofFloat(Float.parseFloat(text));
      case DOUBLE -> ValueText.ofDouble(Double.parseDouble(text));
      case DECIMAL -> ValueText.ofDecimal(new BigDecimal(text));
      case TIME -> ValueText.ofTimeOfDay(LocalTime.parse(text).toNanoOfDay(), ChronoUnit.NANOS);
      case INSTANT -> ValueText.ofTime(Instant.parse(text), /* isLocal= */ false);
      case LOCAL_TIMESTAMP ->
          ValueText.ofTime(LocalDateTime.parse(text).toInstant(ZoneOffset.UTC), hasZone);
      case BYTES -> ByteBuffer.wrap(Base64.getDecoder().decode(text));
    };
  }
}
