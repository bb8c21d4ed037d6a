package io.termdex.value;

import java.util.Currency;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells a currency or a unit from the letters of a code, such as those of 5xx, 12a, 3rd or A4. */
public final class Units {
  /** These are units even with no space after the number, as in 3kg. Letter case matters. */
  private static final Set<String> SYMBOLS =
      Set.of(
          """
          % ‰ ° °C °F ℃ ℉ ns µs μs us ms s sec min h hr hrs d yr yrs µg mg g kg t lb lbs oz \
          nm µm mm cm m km in ft yd mi m² m³ km² m2 m3 ha ml mL cl l L gal mph km/h m/s rpm \
          kB KB MB GB TB kb mb gb KiB MiB GiB TiB Ki Mi Gi kbps Kbps Mbps Gbps kB/s KB/s MB/s \
          Hz kHz MHz GHz mV V kV mA mAh W kW MW Wh kWh MWh Pa hPa kPa bar psi dB dBm kcal ppm \
          px pt pcs 円 元 원 zł kr Kč Ft"""
              .split(" ", -1));

  /** After these, the number is not the amount: 2 million is not 2, nor is 3 Nov or 5 pm. */
  private static final Set<String> NO_UNITS =
      Set.of(
          """
          hundred thousand million millions billion billions trillion mn bn mio mrd mln tsd lakh \
          crore am pm bc ad bce ce st nd rd th jan feb mar apr may jun jul aug sep sept oct nov \
          dec january february march april june july august september october november december \
          cr dr"""
              .split(" ", -1));

  private static final Set<String> CURRENCY_CODES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  private Units() {}

  /** Whether it is a sign such as € or US$, or a code such as CHF. */
  public static boolean isCurrency(String unit) {
    return endsInCurrencySign(unit) || CURRENCY_CODES.contains(unit);
  }

  /** {@code looksLikeAmount} is true of CHF 12 and CHF-1.50, and false of TOP10 and PHP-123. */
  static boolean mayLead(String unit, boolean looksLikeAmount) {
    return endsInCurrencySign(unit) || unit.equals("%") || (looksLikeAmount && isCurrency(unit));
  }

  static boolean mayFollow(String unit, boolean isSpaced) {
    return SYMBOLS.contains(unit) || isCurrency(unit) || (isSpaced && isWord(unit));
  }

  private static boolean endsInCurrencySign(String unit) {
    int last = unit.length() - 1;
    boolean isSign = Character.getType(unit.charAt(last)) == Character.CURRENCY_SYMBOL;
    return isSign
        && (last == 0 || (last <= 3 && unit.chars().limit(last).allMatch(Character::isUpperCase)));
  }

  private static boolean isWord(String unit) {
    return unit.length() > 1
        && unit.chars().allMatch(letter -> Character.isLetter(letter) || letter == '/')
        && !NO_UNITS.contains(unit.toLowerCase(Locale.ROOT));
  }
}
