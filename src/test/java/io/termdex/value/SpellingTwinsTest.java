package io.termdex.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import io.termdex.value.Conventions.DecimalMark;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

/** Holds the readers that work on bytes to the JDK's own classes. */
class SpellingTwinsTest {
  private static final int ROUNDS = 20_000;
  private static final List<String> LOG_LAYOUTS =
      List.of(
          "uuuu-MM-dd'T'HH:mm:ssXXX",
          "uuuu-MM-dd HH:mm:ss xx",
          "uuuu/MM/dd HH:mm:ssX",
          "dd/MMM/uuuu:HH:mm:ss xx",
          "dd-MMM-uuuu HH:mm:ss xx");

  private final Random random = new Random(7);
  private final Reading reading = new Reading();

  private String textOf(String alphabet, int longest) {
    var text = new StringBuilder();
    random
        .ints(1 + random.nextInt(longest), 0, alphabet.length())
        .forEach(at -> text.append(alphabet.charAt(at)));
    return text.toString();
  }

  /** Changes or drops one character in half of the texts. */
  private String damaged(String text) {
    int at = random.nextInt(2 * text.length());
    return at >= text.length()
        ? text
        : text.substring(0, at)
            + textOf("0123456789-+:. x", 1).repeat(random.nextInt(2))
            + text.substring(at + 1);
  }

  private OffsetDateTime anyTime() {
    return Instant.ofEpochSecond(
            random.nextLong(-5_000_000_000L, 5_000_000_000L),
            1_000_000L * random.nextInt(1000) + random.nextInt(2))
        .atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-24, 29)));
  }

  @Test
  void numbersAreReadAsBigDecimalReadsThem() {
    for (int round = 0; round < ROUNDS; round++) {
      String text =
          switch (round % 3) {
            case 0 -> textOf("00019.-+eE", 7);
            case 1 -> damaged(textOf("0123456789", 22));
            default -> damaged("922337203685477580" + random.nextInt(10));
          };
      var bytes = new BytesRef(text);
      boolean isNumber = text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,9})?");
      assertThat(!text.isEmpty() && ProgramNumbers.read(bytes.bytes, 0, bytes.length, reading))
          .as(text)
          .isEqualTo(isNumber);
      if (isNumber) {
        ValueReader.PLAIN.read(bytes, reading);
        var number = new BigDecimal(text);
        if (number.unscaledValue().abs().bitLength() > 63) {
          assertThat(reading.form()).as(text).isEqualTo(Form.WIDE_NUMBER);
        } else {
          assertThat(BigDecimal.valueOf(reading.major(), reading.minor()))
              .as(text)
              .isEqualTo(number);
          assertThat(reading.form() == Form.PLAIN_NUMBER)
              .as(text)
              .isEqualTo(Math.abs(number.scale()) < 64 && number.toPlainString().equals(text));
        }
      }
    }
  }

  @Test
  void amountsAreReadAsEachCountryFormatsThem() {
    for (String country :
        List.of("en-US", "en-GB", "de-DE", "fr-FR", "de-CH", "pt-BR", "sv-SE", "nl-NL", "pl-PL")) {
      var format = (DecimalFormat) NumberFormat.getCurrencyInstance(Locale.forLanguageTag(country));
      List<BigDecimal> amounts =
          random
              .longs(200)
              .mapToObj(bits -> BigDecimal.valueOf(bits >> random.nextInt(20, 63), 2))
              .toList();
      List<BytesRef> texts = amounts.stream().map(format::format).map(BytesRef::new).toList();
      ValueReader reader = ValueReader.ofColumn(texts.subList(0, 20));
      for (int row = 0; row < texts.size(); row++) {
        reader.read(texts.get(row), reading);
        assertThat(BigDecimal.valueOf(reading.major(), reading.minor()))
            .as(texts.get(row).utf8ToString())
            .isEqualTo(amounts.get(row));
      }
    }
  }

  @Test
  void addressesAreReadAsGuavaReadsThem() {
    for (int round = 0; round < ROUNDS; round++) {
      String text =
          damaged(
              InetAddresses.fromInteger(random.nextInt() >>> random.nextInt(16)).getHostAddress());
      ValueReader.PLAIN.read(new BytesRef(text), reading);
      assertThat(reading.form() == Form.ADDRESS)
          .as(text)
          .isEqualTo(InetAddresses.isInetAddress(text));
      if (reading.form() == Form.ADDRESS) {
        assertThat(reading.major())
            .isEqualTo(
                Integer.toUnsignedLong(
                    InetAddresses.coerceToInteger(InetAddresses.forString(text))));
      }
    }
  }

  @Test
  void isoTimesAreReadAsJavaTimeReadsThem() {
    for (int round = 0; round < ROUNDS; round++) {
      String text = damaged(anyTime().toString());
      try {
        String expected = OffsetDateTime.parse(text).toInstant().toString();
        assertThat(ValueReaderTest.read(ValueReader.PLAIN, text)).as(text).isEqualTo(expected);
      } catch (DateTimeException noTime) {
        assertQuickAgreesWithWritten(text, TimeStyle.of(Conventions.NONE));
      }
    }
  }

  @Test
  void theTimesOfLogsAreReadQuicklyAndAsTheFormattersReadThem() {
    TimeStyle style = TimeStyle.of(new Conventions(null, null, "Europe/Berlin", null)).inYear(2024);
    for (String layout : LOG_LAYOUTS) {
      DateTimeFormatter formatter = DateTimeFormatter.ofPattern(layout, Locale.US);
      for (int round = 0; round < ROUNDS / 10; round++) {
        OffsetDateTime time = anyTime().truncatedTo(ChronoUnit.SECONDS);
        var bytes = new BytesRef(formatter.format(time));
        assertThat(LogTimes.read(bytes.bytes, 0, bytes.length, style, reading)).isTrue();
        assertThat(reading.major()).isEqualTo(time.toEpochSecond());
        assertQuickAgreesWithWritten(damaged(formatter.format(time)), style);
      }
    }
    DateTimeFormatter syslog = DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US);
    for (int round = 0; round < ROUNDS / 10; round++) {
      assertQuickAgreesWithWritten(damaged(syslog.format(anyTime())), style);
    }
  }

  private void assertQuickAgreesWithWritten(String text, TimeStyle style) {
    var bytes = new BytesRef(text);
    // Only the quick reader takes 12:30.5 for half a second after 12:30, as 2.0.0 did.
    if (LogTimes.read(bytes.bytes, 0, bytes.length, style, reading)
        && !text.matches(".{7,12}\\d\\d:\\d\\d\\..*")) {
      var twin = new Reading();
      assertThat(WrittenTimes.read(bytes.bytes, 0, bytes.length, style, twin)).as(text).isTrue();
      assertThat(List.of(reading.form(), reading.major(), reading.minor()))
          .as(text)
          .isEqualTo(List.of(twin.form(), twin.major(), twin.minor()));
    }
  }

  @Test
  void anyTextIsReadWithoutAFaultAndHasADigitUnlessItIsWords() {
    List<String> pieces =
        List.of(
            "1",
            "12",
            "2026",
            "250",
            ".",
            ",",
            " ",
            "-",
            "/",
            ":",
            "(",
            ")",
            "$",
            "€",
            "😀",
            "\u00a0",
            "Dec",
            "Wed",
            "T",
            "e",
            "kg",
            "+",
            "plain words");
    ValueReader stated =
        ValueReader.of(new Conventions(null, DecimalMark.COMMA, "Asia/Tokyo", null));
    for (int round = 0; round < 5 * ROUNDS; round++) {
      var text = new StringBuilder();
      random.ints(random.nextInt(10), 0, pieces.size()).forEach(at -> text.append(pieces.get(at)));
      var bytes = new BytesRef(text.toString().getBytes(UTF_8));
      (round % 2 == 0 ? stated : ValueReader.PLAIN).forColumn(List.of(bytes)).read(bytes, reading);
      assertThat(reading.form() == Form.WORDS)
          .as("%s", text)
          .isEqualTo(text.chars().noneMatch(Character::isDigit));
    }
  }
}
