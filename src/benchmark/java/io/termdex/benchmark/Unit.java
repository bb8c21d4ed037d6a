package io.termdex.benchmark;

import java.util.Locale;

/** What a document is. */
enum Unit {
  FILE,
  LINE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
