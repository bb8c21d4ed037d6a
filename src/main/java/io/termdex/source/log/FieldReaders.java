package io.termdex.source.log;

import io.termdex.source.document.ReadOptions;
import io.termdex.value.ValueReader;
import io.termdex.value.Years;

/** Chooses the reader for each value of one log, in the order of its lines. */
final class FieldReaders {
  private final ValueReader times;
  private final ValueReader others;
  private final Years timeYears;
  private final Years otherYears;

  FieldReaders(ValueReader times, ReadOptions options) {
    this.times = times;
    others = options.valueReader();
    // A date in a message must not move the log on into another year.
    timeYears = new Years(options.conventions());
    otherYears = new Years(options.conventions());
  }

  ValueReader readerFor(String name, byte[] utf8, int from, int to) {
    return name.equals(LineFields.TIME)
        ? timeYears.readerFor(utf8, from, to, times)
        : otherYears.readerFor(utf8, from, to, others);
  }
}
