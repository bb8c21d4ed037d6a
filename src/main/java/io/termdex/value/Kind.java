package io.termdex.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The type of a value or of a field, as users see it. Values sort in this order of kinds. */
public enum Kind {
  NUMBER,
  TIME,
  TEXT;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
