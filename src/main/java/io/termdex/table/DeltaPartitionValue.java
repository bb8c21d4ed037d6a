package io.termdex.table;

import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructField;
import io.termdex.source.document.Constant;
import io.termdex.source.document.UnreadableException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a partition's value from the text that Delta's log has for it. Kernel's own conversion
 * depends on the JVM's time zone and charset, and fails on an empty text.
 */
final class DeltaPartitionValue {
  /** The time is missing where a column of dates was widened. */
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX]")
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, ZoneOffset.UTC.getTotalSeconds())
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private DeltaPartitionValue() {}

  /** By Delta's protocol an empty text is null, whatever the type. */
  static Constant of(StructField column, @Nullable String text) throws UnreadableException {
    try {
      return Constant.of(text == null || text.isEmpty() ? null : parse(column.getDataType(), text));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw UnreadableException.ofTable(
          "The table's log gives the partition column %s the value \"%s\", which is no %s."
              .formatted(column.getName(), text, column.getDataType()));
    }
  }

  private static Object parse(DataType type, String text) {
    if (type instanceof DecimalType decimal) {
      return new BigDecimal(text).setScale(decimal.getScale(), RoundingMode.HALF_UP);
    }
    return switch (DeltaColumns.spelling(type)) {
      case "string" -> text;
      case "binary" -> text.getBytes(StandardCharsets.UTF_8);
      case "boolean" -> BooleanUtils.toBoolean(text.toLowerCase(Locale.ROOT), "true", "false");
      case "int" -> Integer.valueOf(text);
      case "long" -> Long.valueOf(text);
      case "float" -> Float.valueOf(withJavasInfinity(text));
      case "double" -> Double.valueOf(withJavasInfinity(text));
      case "date" -> LocalDate.parse(text);
      case "timestamp" -> timestamp(text).toLocalDateTime();
      case "timestamptz" -> timestamp(text).toInstant();
      default -> throw new IllegalArgumentException("No table is partitioned by " + type);
    };
  }

  /** Rust writes {@code inf}. */
  private static String withJavasInfinity(String number) {
    return number.endsWith("inf") ? number.replace("inf", "Infinity") : number;
  }

  private static OffsetDateTime timestamp(String text) {
    return OffsetDateTime.parse(text.replace(' ', 'T'), TIMESTAMP);
  }
}
