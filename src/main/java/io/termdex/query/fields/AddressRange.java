package io.termdex.query.fields;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.Value;
import io.termdex.value.Form;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The IP addresses of one family between two ends. A value may have a port, as in {@code
 * 10.0.0.1:443} and {@code [::1]:443}, or a zone, as in {@code fe80::1%eth0}.
 */
public final class AddressRange implements ValueCondition {
  private static final int LONGEST_VALUE = 80;

  /** The address within a value. Its groups are the forms: IPv4, bracketed IPv6, bare IPv6. */
  private static final Pattern IN_VALUE =
      Pattern.compile(
          "([0-9.]+)(?::[0-9]+)?|\\[([0-9a-fA-F:.]+)(?:%[^\\]]+)?](?::[0-9]+)?|([0-9a-fA-F:.]+)(?:%.+)?");

  private static final Pattern SUBNET = Pattern.compile("([^/]+)/([0-9]{1,3})");

  /** An address, with 4 or 16 bytes. */
  @SuppressWarnings("ArrayRecordComponent") // Records of it are never compared.
  public record End(byte[] address, boolean isIncluded) {}

  private final @Nullable End low;
  private final @Nullable End high;
  private final int length;

  /** The range as the majors of {@link Form#ADDRESS}. */
  private final long firstOfIpv4;

  private final long lastOfIpv4;

  /** At least one end must be given, and both must be of one family. */
  public AddressRange(@Nullable End low, @Nullable End high) {
    this.low = low;
    this.high = high;
    this.length = requireNonNull(low == null ? high : low).address.length;
    firstOfIpv4 = low == null || length != Integer.BYTES ? 0 : asMajor(low, 1);
    lastOfIpv4 = length != Integer.BYTES ? -1 : high == null ? Long.MAX_VALUE : asMajor(high, -1);
  }

  public static AddressRange at(byte[] address) {
    return new AddressRange(new End(address, true), new End(address, true));
  }

  /** Returns null unless the text is just an address. One of IPv4 within IPv6 counts as IPv4. */
  public static byte @Nullable [] parse(String text) {
    // Guava would look a zone up among this machine's network interfaces.
    return !text.contains("%") && InetAddresses.isInetAddress(text)
        ? InetAddresses.forString(text).getAddress()
        : null;
  }

  /** Returns null unless the text is a subnet, such as {@code 10.0.1.0/24}. */
  public static @Nullable AddressRange ofSubnet(String text) {
    Matcher parts = SUBNET.matcher(text);
    byte[] first = parts.matches() ? parse(parts.group(1)) : null;
    if (first == null || Integer.parseInt(parts.group(2)) > first.length * Byte.SIZE) {
      return null;
    }
    byte[] last = first.clone();
    for (int bit = Integer.parseInt(parts.group(2)); bit < first.length * Byte.SIZE; bit++) {
      int mask = 0x80 >>> (bit % Byte.SIZE);
      first[bit / Byte.SIZE] &= (byte) ~mask;
      last[bit / Byte.SIZE] |= (byte) mask;
    }
    return new AddressRange(new End(first, true), new End(last, true));
  }

  /** Applies this range to the values that are addresses, and another condition to the rest. */
  public ValueCondition orElse(ValueCondition others) {
    return ValueCondition.byForm(
        Form.ADDRESS::equals,
        this,
        value -> {
          byte[] address = inValue(value);
          return address == null ? others.test(value) : holds(address);
        });
  }

  /** The values of a field that hold a digit and are no address. */
  public static Unreadable unreadableIn(String field) {
    return new Unreadable(
        field,
        "an IP address",
        ValueCondition.byForm(
            form -> form == Form.ADDRESS || form == Form.WORDS,
            ValueCondition.NEVER,
            value -> inValue(value) == null));
  }

  @Override
  public boolean test(Value value) throws IOException {
    if (value.form() == Form.ADDRESS) {
      return value.major() >= firstOfIpv4 && value.major() <= lastOfIpv4;
    }
    byte[] address = inValue(value);
    return address != null && holds(address);
  }

  @Override
  public boolean markEntries(ColumnBlock block, FixedBitSet entries) throws IOException {
    boolean areAllIpv4 = block.summary().tally().hasOnly(Form.ADDRESS);
    if (areAllIpv4) {
      block.markMajors(firstOfIpv4, lastOfIpv4, entries);
    }
    return areAllIpv4;
  }

  private static long asMajor(End end, int inward) {
    return Integer.toUnsignedLong(Ints.fromByteArray(end.address)) + (end.isIncluded ? 0 : inward);
  }

  private boolean holds(byte[] address) {
    return address.length == length
        && (low == null || isBefore(low.address, address, low.isIncluded))
        && (high == null || isBefore(address, high.address, high.isIncluded));
  }

  private static boolean isBefore(byte[] first, byte[] second, boolean orEqual) {
    return Arrays.compareUnsigned(first, second) < (orEqual ? 1 : 0);
  }

  private static byte @Nullable [] inValue(Value value) throws IOException {
    Matcher parts =
        value.length() > LONGEST_VALUE ? null : IN_VALUE.matcher(value.text().utf8ToString());
    if (parts == null || !parts.matches()) {
      return null;
    }
    return parse(ObjectUtils.firstNonNull(parts.group(1), parts.group(2), parts.group(3)));
  }
}
