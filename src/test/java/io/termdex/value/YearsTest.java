package io.termdex.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class YearsTest {
  private static List<String> days(Conventions conventions, String... times) {
    var years = new Years(conventions);
    ValueReader own = ValueReader.of(conventions);
    return Stream.of(times)
        .map(
            time ->
                ValueReaderTest.read(
                    years.readerFor(time.getBytes(UTF_8), 0, time.length(), own), time))
        .map(moment -> moment.replaceAll("T\\d.*", ""))
        .toList();
  }

  @Test
  void aTimeLiesInTheLatestYearThatIsNotAfterItsFile() {
    Conventions file = Conventions.NONE.forFileOf(Instant.parse("2027-01-02T12:00:00Z"));
    assertThat(
            days(
                file,
                "Dec 31 23:00:00",
                "Sat Jan 2 11:00:00",
                "Jan  4 00:00:00",
                "Feb 29 00:00:00"))
        .containsExactly("2026-12-31", "2027-01-02", "2026-01-04", "2024-02-29");
  }

  @Test
  void aLogThatIsAheadOfUtcLosesNoYear() {
    Conventions file = Conventions.NONE.forFileOf(Instant.parse("2026-12-31T20:00:00Z"));
    assertThat(days(file, "Jan  1 05:00:00")).containsExactly("2027-01-01");
  }

  @Test
  void aGivenYearRollsOverAtEachNewYear() {
    assertThat(
            days(
                new Conventions(null, null, null, 2023).forFileOf(Instant.EPOCH),
                "Dec 31 23:59:58",
                "Jan  1 00:00:01",
                "Dec 31 23:59:59",
                "Jan  1 00:00:02",
                "Jul 4, 1999",
                "Feb 29 08:00:00",
                "Feb  1 08:00:00",
                "Nov  5 08:00:00",
                "Mar  1 08:00:00"))
        .containsExactly(
            "2023-12-31",
            "2024-01-01",
            "2023-12-31",
            "2024-01-01",
            "1999-07-04",
            "2024-02-29",
            "2024-02-01",
            "2024-11-05",
            "2025-03-01");
  }

  @Test
  void withNeitherItIsUndecided() {
    assertThat(days(Conventions.NONE, "Dec  2 08:00:00")).containsExactly("UNDECIDED_TIME");
  }
}
