package io.termdex.value;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;

/** Finds the English names of months or of weekdays, by their first three letters in any case. */
final class CalendarNames {
  static final CalendarNames MONTHS = new CalendarNames(Month.values());
  static final CalendarNames WEEKDAYS = new CalendarNames(DayOfWeek.values());

  private final String[] names;
  private final int[] keys;

  private CalendarNames(Enum<?>[] constants) {
    names = Arrays.stream(constants).map(Enum::name).toArray(String[]::new);
    keys =
        Arrays.stream(names)
            .mapToInt(name -> key(name.charAt(0), name.charAt(1), name.charAt(2)))
            .toArray();
  }

  /** The number, from 1, of the name whose three letters are at this place, or -1. */
  int numberAt(byte[] bytes, int at) {
    int key = key(bytes[at], bytes[at + 1], bytes[at + 2]);
    for (int index = 0; index < keys.length; index++) {
      if (keys[index] == key) {
        return index + 1;
      }
    }
    return -1;
  }

  /** Where a name such as Sep, Sept or September ends, or {@code from} if none starts there. */
  int endOfName(byte[] bytes, int from, int to) {
    int number = to - from < 3 ? -1 : numberAt(bytes, from);
    if (number < 0) {
      return from;
    }
    String name = names[number - 1];
    int at = from;
    for (; at < to && Ascii.isLetter(bytes[at]); at++) {
      if (at - from == name.length()
          || Ascii.lowerCase(bytes[at]) != Ascii.lowerCase(name.charAt(at - from))) {
        return from;
      }
    }
    return at;
  }

  private static int key(int first, int second, int third) {
    return (Ascii.lowerCase(first) << 16) | (Ascii.lowerCase(second) << 8) | Ascii.lowerCase(third);
  }
}
