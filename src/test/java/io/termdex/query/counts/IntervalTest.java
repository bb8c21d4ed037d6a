package io.termdex.query.counts;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IntervalTest {
  @ParameterizedTest
  @CsvSource({
    "5m, UTC, 1969-12-31T23:59:59Z, 1969-12-31T23:55:00Z, 1970-01-01T00:00:00Z",
    "7d, UTC, 2026-12-02T12:00:00Z, 2026-11-26T00:00:00Z, 2026-12-03T00:00:00Z",
    "hour, Asia/Kolkata, 2026-12-02T12:00:00Z, 2026-12-02T17:00:00+05:30, 2026-12-02T18:00:00+05:30",
    "YEAR, -05:00, 2027-01-01T03:00:00Z, 2026-01-01T00:00:00-05:00, 2027-01-01T00:00:00-05:00",
    "month, Europe/Berlin, 2026-09-30T22:00:00Z, 2026-10-01T00:00:00+02:00, 2026-11-01T00:00:00+01:00",
    "24h, Europe/Berlin, 2026-10-25T22:30:00Z, 2026-10-25T00:00:00+02:00, 2026-10-26T00:00:00+01:00",
    "1h, Europe/Berlin, 2026-10-25T00:30:00Z, 2026-10-25T02:00:00+02:00, 2026-10-25T02:00:00+01:00",
    "6h, Europe/Berlin, 2026-10-25T04:30:00Z, 2026-10-25T00:00:00+02:00, 2026-10-25T06:00:00+01:00",
    "6h, Europe/Berlin, 2026-03-29T03:30:00Z, 2026-03-29T00:00:00+01:00, 2026-03-29T06:00:00+02:00",
    "2h, Europe/Berlin, 2026-03-29T01:30:00Z, 2026-03-29T03:00:00+02:00, 2026-03-29T04:00:00+02:00",
    "day, America/Santiago, 2026-09-06T12:00:00Z, 2026-09-06T01:00:00-03:00, 2026-09-07T00:00:00-03:00",
    "day, Pacific/Apia, 2011-12-30T09:00:00Z, 2011-12-29T00:00:00-10:00, 2011-12-31T00:00:00+14:00"
  })
  void anIntervalFollowsTheClocksOfItsZone(
      String length, String zone, Instant time, String start, String next) {
    Interval interval = Interval.parse(length, zone);

    long found = interval.startOf(time.getEpochSecond());

    assertThat(interval.print(Instant.ofEpochSecond(found))).isEqualTo(start);
    assertThat(interval.after(found)).isEqualTo(OffsetDateTime.parse(next).toEpochSecond());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Europe/Berlin",
        "Australia/Lord_Howe",
        "America/St_Johns",
        "America/Havana",
        "Pacific/Apia"
      })
  void intervalsLeaveNoGapAroundAChangeOfTheClocks(String zone) {
    Instant change = Instant.parse("2009-01-01T00:00:00Z");
    for (int changes = 0; changes < 8; changes++) {
      change = ZoneId.of(zone).getRules().nextTransition(change).getInstant();
      for (String length : List.of("7m", "45m", "1h", "2h", "5h", "36h", "1d", "2d", "month")) {
        Interval interval = Interval.parse(length, zone);
        long start = interval.startOf(change.getEpochSecond() - 30_000);
        for (long time = change.getEpochSecond() - 30_000;
            time < change.getEpochSecond() + 30_000;
            time += 60) {
          start = time >= interval.after(start) ? interval.after(start) : start;
          assertThat(interval.startOf(time)).as("%s at %d", length, time).isEqualTo(start);
        }
      }
    }
  }
}
