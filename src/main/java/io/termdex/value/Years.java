package io.termdex.value;

import java.time.Instant;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Finds the year of each time in one file that names none, such as syslog's {@code Dec 2 08:00:00}.
 * If the request gives the year of the first, this must see all of them in order. Otherwise each
 * lies in the year before the file's own time, whatever the others are.
 */
public final class Years {
  /** Times with no year are first read in a leap year, so that 29 February exists. */
  static final int LEAP_YEAR = 2000;

  private static final long YEAR_SECONDS = 366L * TimeStyle.DAY_SECONDS;

  /** A time that goes back by more than this has in fact gone on into the next year. */
  private static final long LONGEST_STEP_BACK = 92L * TimeStyle.DAY_SECONDS;

  /** Lines of late December may come this late, after some of January. */
  private static final long LONGEST_DELAY = 7L * TimeStyle.DAY_SECONDS;

  private final @Nullable Instant fileTime;
  private final BytesRef value = new BytesRef();
  private final Reading reading = new Reading();
  private int year;

  /** The last time as a second of the leap year, or 0 before the first. */
  private long last;

  /** The reader that came with the last time. The next two are that reader with a year added. */
  private @Nullable ValueReader undated;

  private ValueReader inLeapYear = ValueReader.PLAIN;
  private ValueReader dated = ValueReader.PLAIN;

  public Years(Conventions conventions) {
    fileTime = conventions.fileTime();
    year = conventions.year() == null ? TimeStyle.NO_YEAR : conventions.year();
  }

  /** Returns the column's own reader, or for a time with no year one that knows the year. */
  public ValueReader readerFor(byte[] utf8, int from, int to, ValueReader own) {
    return WrittenTimes.startsWithMonth(utf8, from, to) || LogTimes.startsAsGlog(utf8, from, to)
        ? withYear(utf8, from, to, own)
        : own;
  }

  private ValueReader withYear(byte[] utf8, int from, int to, ValueReader own) {
    value.bytes = utf8;
    value.offset = from;
    value.length = to - from;
    own.read(value, reading);
    if (reading.form() != Form.UNDECIDED_TIME) {
      return own;
    }
    if (!own.equals(undated)) {
      undated = own;
      inLeapYear = own.inYear(LEAP_YEAR);
      dated =
          year != TimeStyle.NO_YEAR
              ? own.inYear(year)
              : fileTime != null ? own.notAfter(fileTime) : own;
    }
    if (year != TimeStyle.NO_YEAR) {
      followNewYear();
    }
    return dated;
  }

  private void followNewYear() {
    inLeapYear.read(value, reading);
    if (reading.form() == Form.MOMENT) {
      long step = last == 0 ? 0 : reading.major() - last;
      last = reading.major();
      if (step < -LONGEST_STEP_BACK || step > YEAR_SECONDS - LONGEST_DELAY) {
        year -= Long.signum(step);
        dated = dated.inYear(year);
      }
    }
  }
}
