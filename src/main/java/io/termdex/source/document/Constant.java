package io.termdex.source.document;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Base64;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value that a table's metadata gives to all the rows of a data file, such as a partition's.
 *
 * @param text as the value's Java class prints and parses it; Base64 for bytes
 */
public record Constant(Type type, String text) {
  /** The Java class of the value. */
  public enum Type {
    NULL(Void.class),
    STRING(String.class),
    BOOLEAN(Boolean.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    DECIMAL(BigDecimal.class),
    DATE(LocalDate.class),
    TIME(LocalTime.class),
    INSTANT(Instant.class),
    LOCAL_TIMESTAMP(LocalDateTime.class),
    UUID(UUID.class),
    BYTES(byte[].class);

    private final Class<?> javaClass;

    Type(Class<?> javaClass) {
      this.javaClass = javaClass;
    }
  }

  /** Takes null, or a value of a class that {@link Type} lists. */
  public static Constant of(@Nullable Object value) {
    if (value == null) {
      return new Constant(Type.NULL, "");
    }
    for (Type type : Type.values()) {
      if (type.javaClass.isInstance(value)) {
        return new Constant(
            type,
            value instanceof byte[] bytes
                ? Base64.getEncoder().encodeToString(bytes)
                : value.toString());
      }
    }
    throw new IllegalArgumentException("No column holds a " + value.getClass().getName());
  }
}
