package io.termdex.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.value.Conventions.DateOrder;
import io.termdex.value.Conventions.DecimalMark;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueReaderTest {
  /** A number with its unit, a moment, a day, or else the form. */
  static String read(ValueReader reader, String text) {
    // The digits around the value show a reader that looks beyond it.
    var bytes = new BytesRef("77" + text + "77");
    bytes.offset += 2;
    bytes.length -= 4;
    var reading = new Reading();
    reader.read(bytes, reading);
    return switch (reading.form()) {
      case PLAIN_NUMBER, SPELLED_NUMBER -> {
        assertThat(ValueReader.unitOf(bytes)).as(text).isEqualTo(reading.unit());
        yield BigDecimal.valueOf(reading.major(), reading.minor()) + reading.unit();
      }
      case MOMENT -> Instant.ofEpochSecond(reading.major(), reading.minor()).toString();
      case DAY -> Instant.ofEpochSecond(reading.major()).toString().replace("T00:00:00Z", "");
      default -> reading.form().name();
    };
  }

  private static String readColumn(ValueReader stated, String first, String later) {
    List<String> values = List.of(first.split(";", -1));
    ValueReader reader = stated.forColumn(values.stream().map(BytesRef::new).toList());
    return Stream.concat(values.stream(), Stream.ofNullable(later))
        .map(value -> read(reader, value))
        .collect(Collectors.joining(";"));
  }

  private static ValueReader inZone(String zone) {
    return ValueReader.of(new Conventions(null, null, zone, null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-12-02t14:00:01z",
        "2026-12-02 15:00:01 +0100",
        "2026-12-02 14:00:01 UTC",
        "2026-12-02 14:00:01 GMT",
        "2026-12-02 15:00:01 GMT+1",
        "2026-12-02 14:00:01.000 +0000 UTC",
        "2026-12-02 17:00:01 +0300 +03",
        "2026-12-02 08:00:01 -0600 CST",
        "2026-12-02 15:00:01 CET",
        "2026-12-02T15:00:01+01:00[Europe/Paris]",
        "2026-12-02T15:00:01+01:00[!Europe/Paris][u-ca=hebrew]",
        "2026-12-02T15:00:01+01:00[+01:00]",
        "2026-12-02T14:00:01Z[!Europe/Paris]",
        "2026-12-02T14:00:01Z[u-ca=gregory]",
        "2026-12-02T15:00:01[Europe/Paris]",
        "2026-12-02 15:00:01 Europe/Paris",
        "2026-12-02T14:00:01.0000000001Z[UTC]",
        "20261202T140001Z",
        "20261202T193001+0530",
        "2026/12/2 14:00:01",
        "2026.12.02 14:00:01",
        "02.12.2026 14:00:01",
        "2.12.2026, 14:00:01",
        "02/Dec/2026:09:00:01 -0500",
        "02-DEC-2026 14:00:01,000",
        "Wed, 02 Dec 2026 14:00:01 GMT",
        "Wed, 2 Dec 2026 06:00:01 -0800 (PST)",
        "2 Dec 2026 09:00:01 EST",
        "Wed Dec  2 14:00:01 2026",
        "Wed Dec 02 14:00:01.000000 2026",
        "Wed Dec  2 15:00:01 CET 2026",
        "Wed Dec 2 15:00:01 2026 +0100",
        "Wed Dec 02 14:00:01 +0000 2026",
        "Wed Dec 02 2026 15:00:01 GMT+0100 (Central European Standard Time)",
        "Wed 2026-12-02 14:00:01 UTC",
        "Dec 2, 2026, 2:00:01\u202fPM",
        "Wednesday, December 2, 2026 at 2:00:01 p.m. UTC",
        " 2026-12-02T14:00:01Z "
      })
  void readsEachSpellingOfAMoment(String text) {
    assertThat(read(ValueReader.PLAIN, text)).isEqualTo("2026-12-02T14:00:01Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2026/12/2 | 2026-12-02
          01.12.2026 | 2026-12-01
          15/11/2026 | 2026-11-15
          11/15/2026 | 2026-11-15
          5/5/2026 | 2026-05-05
          31.12.9999 | 9999-12-31
          Sep 9, 2025 | 2025-09-09
          Sept. 9, 2025 | 2025-09-09
          9 September 2025 | 2025-09-09
          11/15/2026 12:30 AM | 2026-11-15T00:30:00Z
          2016-12-31T23:59:60Z | 2016-12-31T23:59:59Z
          02/12/2026 | UNDECIDED_TIME
          02-12-2026 14:00 | UNDECIDED_TIME
          2026-12-02 14:00:01 CST | UNDECIDED_TIME
          2026-12-02T14:00:01[Mars/Olympus] | UNDECIDED_TIME
          Dec  2 08:00:00 | UNDECIDED_TIME
          1,250.00 | 1250.00
          1.250,00 | 1250.00
          1 250,00 | 1250.00
          1\u202f250,000 | 1250.000
          1'250.5 | 1250.5
          12,50,000 | 1250000
          2,5 | 2.5
          0,250 | 0.250
          1.250 | 1.250
          1,5E-08 | 1.5E-8
          \u22125 | -5
          (1,250.00) | -1250.00
          12,50- | -12.50
          1796115600005000000 | 1796115600005000000
          1,250 | UNDECIDED_NUMBER
          1.250.100 | UNDECIDED_NUMBER
          N/A | WORDS
          """)
  void readsAValueByItselfOrLeavesItUndecided(String text, String expected) {
    assertThat(read(ValueReader.PLAIN, text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-2-30",
        "2026-12",
        "2026-12-02T24:00:00",
        "2026-12-02 13:00 PM",
        "2026-12-02 and later",
        "2026-12-02T15:00:01+02:00[!Europe/Paris]",
        "2026-12-02T14:00:01Z[!x=y]",
        "13/13/2026",
        "12/2/26",
        "Feb 30 08:00:00",
        "May 5 people came",
        "Market 12, 2026",
        "2026.1.2",
        "6.1.7601",
        "1.10.2",
        "5xx",
        "10KB",
        "$80.00",
        "(5)",
        "5-",
        "(5.0",
        "--5",
        "1,2,3",
        "1,25.0",
        "1.2,5",
        "010.0.0.1",
        "10.0.0.1:80",
        "555-1234",
        "１２５０",
        "٢٥",
        "1,000,000,000,000,000,000,000",
        "12345678-1234-1234-1234-123456789012"
      })
  void readsNothingIntoOtherText(String text) {
    assertThat(read(ValueReader.PLAIN, text)).isEqualTo("WITH_DIGIT");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          02/12/2026;15/11/2026 | 11/15/2026 | 2026-12-02;2026-11-15;WITH_DIGIT
          02/12/2026;11/15/2026 9:00 | | 2026-02-12;2026-11-15T09:00:00Z
          02/12/2026;03/04/2026 | 15/11/2026 | UNDECIDED_TIME;UNDECIDED_TIME;2026-11-15
          02/12/2026;15/11/2026;11/15/2026 | | UNDECIDED_TIME;2026-11-15;2026-11-15
          1,250;80.5 | 2,5 | 1250;80.5;WITH_DIGIT
          1.250;9,50;15 | 1.5 | 1250;9.50;15;WITH_DIGIT
          1.250;1.250.000 | 1.250.100.200 | 1250;1250000;1250100200
          1,250;980 | | UNDECIDED_NUMBER;980
          1.250;980 | | UNDECIDED_NUMBER;980
          1.250;0.980 | | 1.250;0.980
          1.250;2.375 | | 1.250;2.375
          1.250 €;2.375 € | | UNDECIDED_NUMBER;UNDECIDED_NUMBER
          1.5;2,5;1.250;1,250 | | 1.5;2.5;UNDECIDED_NUMBER;UNDECIDED_NUMBER
          $80.00;-$5;$-5;($1,250.00); $ (5.00) ; $ - ;7 | €5 | 80.00$;-5$;-5$;-1250.00$;-5.00$;WORDS;7;WITH_DIGIT
          -9,50\u00a0€;1.299,00 € | 5,00- € | -9.50€;1299.00€;-5.00€
          CHF 12.50;CHF 3 | 4 CHF | 12.50CHF;3CHF;4CHF
          99.5%;(2%);0;N/A | 0.5 | 99.5%;-2%;0;WORDS;WITH_DIGIT
          1 kg;2.5kg;3 lb | | 1kg;2.5kg;WITH_DIGIT
          1 kg;3 lb | | WITH_DIGIT;WITH_DIGIT
          3 boxes;4 boxes | | 3boxes;4boxes
          100;200;3 kg | (5) | 100;200;WITH_DIGIT;-5
          10.0.0.1;10.100.200.250 | | ADDRESS;ADDRESS
          """)
  void aColumnsFirstValuesDecideHowItIsRead(String first, String later, String expected) {
    assertThat(readColumn(ValueReader.PLAIN, first, later)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "5xx;4xx",
        "12a;14a",
        "3rd;23rd",
        "1.10.2;1.9.0",
        "A4;A3",
        "4G;5G",
        "2K;3K",
        "2 million;3 million",
        "3 Nov;4 Nov",
        "(1);(2)",
        "CAD1;CAD2"
      })
  void aColumnOfCodesStaysText(String first) {
    assertThat(readColumn(ValueReader.PLAIN, first, null)).isEqualTo("WITH_DIGIT;WITH_DIGIT");
  }

  @Test
  void optionsSettleWhatTheValuesLeaveOpen() {
    var stated = ValueReader.of(new Conventions(DateOrder.MDY, DecimalMark.COMMA, null, null));
    assertThat(readColumn(stated, "02/12/2026", "15/11/2026")).isEqualTo("2026-02-12;WITH_DIGIT");
    assertThat(readColumn(stated, "1,250;1.250", "1.5")).isEqualTo("1.250;1250;WITH_DIGIT");
    assertThat(readColumn(ValueReader.PLAIN.doubtingPoints(), "1.250", "1.5"))
        .isEqualTo("UNDECIDED_NUMBER;1.5");
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2026-07-01 12:00, 2026-07-01T10:00:00Z",
    "Europe/Berlin, 1.12.2026 12:00, 2026-12-01T11:00:00Z",
    "Europe/Berlin, 2026-07-01T12:00Z, 2026-07-01T12:00:00Z",
    "Europe/Berlin, 2026-07-01, 2026-07-01",
    "Europe/Berlin, 2026-12-02 12:00 CST, UNDECIDED_TIME",
    "America/Chicago, 2026-11-01 01:30 CDT, 2026-11-01T06:30:00Z",
    "America/Chicago, 2026-11-01 01:30 CST, 2026-11-01T07:30:00Z",
    "Asia/Shanghai, 2026-12-02 12:00 CST, 2026-12-02T04:00:00Z",
    "Asia/Kolkata, 2026-12-02 12:00 IST, 2026-12-02T06:30:00Z",
    "Europe/London, 2026-07-01 12:00 BST, 2026-07-01T11:00:00Z"
  })
  void aZoneIsThatOfTimesWhichNameNoneOrAbbreviateIt(String zone, String text, String expected) {
    assertThat(read(inZone(zone), text)).isEqualTo(expected);
  }
}
