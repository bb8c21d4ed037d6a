package io.termdex.value;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import io.termdex.RefusedException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about how its files write numbers and times. Where an option is null, the
 * values themselves decide.
 *
 * @param zone the zone of times that name none, which is otherwise UTC
 * @param year the year of a file's first time that names none
 * @param fileTime when the file that is being read was modified or uploaded. It is never stored
 */
public record Conventions(
    @Nullable DateOrder dateOrder,
    @Nullable DecimalMark decimal,
    @Nullable String zone,
    @Nullable Integer year,
    @JsonIgnore @Nullable Instant fileTime) {

  public static final Conventions NONE = new Conventions(null, null, null, null);

  /** Whether 02/12/2026 starts with its day or its month. */
  public enum DateOrder {
    DMY,
    MDY;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What stands before a number's fraction. The other mark may then group its thousands. */
  public enum DecimalMark {
    POINT,
    COMMA;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Conventions(
      @Nullable DateOrder dateOrder,
      @Nullable DecimalMark decimal,
      @Nullable String zone,
      @Nullable Integer year) {
    this(dateOrder, decimal, zone, year, null);
  }

  public Conventions forFileOf(Instant time) {
    return new Conventions(dateOrder, decimal, zone, year, time);
  }

  public void validate() {
    try {
      if (zone != null) {
        ZoneId.of(zone);
      }
    } catch (DateTimeException e) {
      throw RefusedException.invalid(
          "invalid_parameter",
          "There is no zone named '"
              + zone
              + "'. Give a name such as Europe/Berlin or UTC, or an offset such as -05:00. In a URL, write + as %2B.");
    }
    if (year != null && (year < 1000 || year > 9999)) {
      throw RefusedException.invalid(
          "invalid_parameter", "'year' must have four digits, as in year=2025.");
    }
  }
}
