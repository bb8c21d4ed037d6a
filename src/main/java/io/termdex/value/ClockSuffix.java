package io.termdex.value;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What may follow a time of day: AM or PM, the zone, and the year of C's ctime.
 *
 * @param half A for AM, or P for PM
 * @param name an abbreviation such as CET
 * @param offset in seconds, or {@link TimeStyle#LOCAL}
 * @param region such as Europe/Paris
 * @param isCritical whether RFC 9557's exclamation mark demands that the region fits the offset
 */
record ClockSuffix(
    @Nullable String half,
    int year,
    @Nullable String name,
    int offset,
    @Nullable String region,
    boolean isCritical) {

  private static final ClockSuffix NONE =
      new ClockSuffix(null, TimeStyle.NO_YEAR, null, TimeStyle.LOCAL, null, false);

  private static final Pattern SUFFIX =
      Pattern.compile(
          """
          (?:(?<=[.,]\\d{9})\\d+)?                          # digits beyond nanoseconds
          (?:\\ ?(?<half>[AaPp])\\.?[Mm]\\.?)?
          (?:\\ (?<year>\\d{4}))?
          (?:\\ ?(?:GMT|UTC)?(?<sign>[+-])(?<hours>2[0-3]|[01]?\\d(?=:|$)|[01]\\d)(?::?(?<minutes>[0-5]\\d))?)?
          (?:\\ ?(?<name>[Zz]|UT|[A-Z]{3,5})|\\ [+-]\\d{2,4})? # Go repeats an offset that has no name
          (?:\\ (?<lateYear>\\d{4}))?
          (?:\\ \\([^()]*\\))?                                # a comment of RFC 5322
          (?:(?:\\ ?\\[(?<critical>!)?|\\ (?=\\w+/))(?<region>[\\w/+:-]+)]?)?
          (?:\\[(?:!u-ca|[a-z_][\\w-]*)=[\\w-]+])*             # the tags of RFC 9557
          """,
          Pattern.COMMENTS);

  private static final Set<String> REGIONS = ZoneId.getAvailableZoneIds();
  private static final DateTimeFormatter ABBREVIATION =
      DateTimeFormatter.ofPattern("zzz", Locale.US);

  /** The hours of abbreviations that have one meaning. CST, IST and BST have several. */
  private static final Map<String, Integer> HOURS = new HashMap<>();

  static {
    for (String zone :
        List.of(
            "UT 0", "UTC 0", "GMT 0", "WET 0", "WEST 1", "CET 1", "CEST 2", "EET 2", "EEST 3",
            "HKT 8", "JST 9", "KST 9", "AEST 10", "AEDT 11", "NZST 12", "NZDT 13", "EDT -4",
            "EST -5", "MDT -6", "MST -7", "PDT -7", "PST -8")) {
      int space = zone.indexOf(' ');
      HOURS.put(zone.substring(0, space), Integer.valueOf(zone.substring(space + 1)));
    }
  }

  /** The abbreviations in the time zone database that need a request's zone to mean anything. */
  private static final Set<String> OTHER_NAMES =
      Set.of(
          ("ACDT ACST ADT AKDT AKST AST AWST BST CAT CDT CST EAT HDT HST IDT IST MEST MET MSK NDT"
                  + " NST PKT SAST SST WAT WIB WIT WITA")
              .split(" "));

  /** The suffix that is a space and a zone's abbreviation, or null if the bytes are not that. */
  static @Nullable ClockSuffix ofZoneName(byte[] bytes, int from, int to) {
    if (to - from < " CET".length() || to - from > " CEST".length() || bytes[from] != ' ') {
      return null;
    }
    // Most lines of a log have INFO or WARN here. The last letter rules those out with no lookup.
    if (bytes[to - 1] != 'T' && "CKBA".indexOf(bytes[to - 1]) < 0) {
      return null;
    }
    String name = new String(bytes, from + 1, to - from - 1, StandardCharsets.ISO_8859_1);
    return HOURS.containsKey(name) || OTHER_NAMES.contains(name)
        ? new ClockSuffix(null, TimeStyle.NO_YEAR, name, TimeStyle.LOCAL, null, false)
        : null;
  }

  /** Returns null if the rest of the text is no suffix. */
  static @Nullable ClockSuffix of(String text, int from) {
    if (from == text.length()) {
      return NONE;
    }
    Matcher parts = SUFFIX.matcher(text).region(from, text.length()).useTransparentBounds(true);
    if (!parts.matches()) {
      return null;
    }
    String year = parts.group("year") != null ? parts.group("year") : parts.group("lateYear");
    String name = parts.group("name");
    int offset = "Z".equalsIgnoreCase(name) ? 0 : TimeStyle.LOCAL;
    if (parts.group("sign") != null) {
      String minutes = parts.group("minutes");
      offset =
          3600 * Integer.parseInt(parts.group("hours"))
              + (minutes == null ? 0 : 60 * Integer.parseInt(minutes));
      offset *= parts.group("sign").equals("-") ? -1 : 1;
    }
    return new ClockSuffix(
        parts.group("half"),
        year == null ? TimeStyle.NO_YEAR : Integer.parseInt(year),
        name,
        offset,
        parts.group("region"),
        parts.group("critical") != null && parts.group("sign") != null);
  }

  /** Returns -1 for an hour such as 13 PM. */
  int hourOfDay(int hour) {
    if (half == null) {
      return hour;
    }
    return hour > 12 ? -1 : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
  }

  boolean namesZone() {
    return offset != TimeStyle.LOCAL || name != null || region != null;
  }

  /**
   * Takes a moment that was read as if in UTC to the zone that this names.
   *
   * @param stated the zone of the request, which may tell what an abbreviation means
   * @return false if the offset and a critical region contradict each other
   */
  boolean moveToItsZone(Reading moment, @Nullable ZoneId stated) {
    ZoneId zone = region != null && REGIONS.contains(region) ? ZoneId.of(region) : null;
    var local = LocalDateTime.ofEpochSecond(moment.major(), 0, ZoneOffset.UTC);
    int seconds = offset;
    if (seconds == TimeStyle.LOCAL && name != null) {
      seconds = offsetOfName(name, local, zone != null ? zone : stated);
    } else if (seconds == TimeStyle.LOCAL && zone != null) {
      seconds = zone.getRules().getOffset(local).getTotalSeconds();
    }
    if (seconds == TimeStyle.LOCAL) {
      moment.set(Form.UNDECIDED_TIME);
      return true;
    }
    moment.set(Form.MOMENT, moment.major() - seconds, moment.minor());
    return !isCritical
        || zone == null
        || zone.getRules().getOffset(Instant.ofEpochSecond(moment.major())).getTotalSeconds()
            == seconds;
  }

  private static int offsetOfName(String name, LocalDateTime local, @Nullable ZoneId zone) {
    if (zone != null) {
      ZonedDateTime time = local.atZone(zone);
      for (ZonedDateTime either : List.of(time, time.withLaterOffsetAtOverlap())) {
        if (ABBREVIATION.format(either).equals(name)) {
          return either.getOffset().getTotalSeconds();
        }
      }
    }
    Integer hours = HOURS.get(name);
    return hours == null ? TimeStyle.LOCAL : 3600 * hours;
  }
}
