package io.termdex.value;

/** Reads a {@link Form#ADDRESS} straight from its bytes. */
final class Addresses {
  private Addresses() {}

  static boolean read(byte[] bytes, int from, int to, Reading into) {
    if (to - from < "0.0.0.0".length() || to - from > "255.255.255.255".length()) {
      return false;
    }
    long address = 0;
    int at = from;
    for (int part = 0; part < 4; part++) {
      if (part > 0 && (at == to || bytes[at++] != '.')) {
        return false;
      }
      int start = at;
      long value = 0;
      for (; at < to && Ascii.isDigit(bytes[at]); at++) {
        value = 10 * value + bytes[at] - '0';
      }
      if (at == start || value > 255 || (bytes[start] == '0' && at > start + 1)) {
        return false;
      }
      address = (address << 8) | value;
    }
    if (at == to) {
      into.set(Form.ADDRESS, address, 0);
    }
    return at == to;
  }
}
